package standing

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/rating"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// A node has the effects of a game wired as the server's are. Its clock stands still until a test moves it.
type node struct {
	*Service
	t       testing.TB
	play    *play.Service
	elapsed *atomic.Int64
}

func (n node) check(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

func (n node) start(db *store.Store) node {
	db.Now = func() time.Time { return time.UnixMilli(1_800_000_000_000).Add(time.Duration(n.elapsed.Load())) }
	hub := nodetest.Hub(n.t, db)
	n.Service, n.play = New(db, hub), play.New(db, hub, workers.NewPool(1), nodetest.Log(n.t))
	n.play.OnBegin(n.Begin)
	n.play.OnFinish(n.Finish)
	n.play.OnFinish(explorer.New(db).Count)
	n.t.Cleanup(n.play.Close)
	return n
}

// onEachSite runs a test on SQLite, where a and b are the same node, and on two nodes of PostgreSQL.
func onEachSite(t *testing.T, test func(t *testing.T, a, b node)) {
	t.Run("SQLite", func(t *testing.T) {
		n := node{t: t, elapsed: new(atomic.Int64)}.start(nodetest.SQLite(t, t.TempDir()))
		test(t, n, n)
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		url, n := pgtest.Database(t), node{t: t, elapsed: new(atomic.Int64)}
		test(t, n.start(nodetest.Postgres(t, url)), n.start(nodetest.Postgres(t, url)))
	})
}

var (
	ratedBlitz = game.Terms{Source: game.FromLobby, Rated: true, Clock: game.Clock{Initial: 5 * time.Minute}}
	blitz      = store.Category{Variant: "ultimate", Speed: game.Blitz}
)

func id(name string) string { return store.AccountPrefix + name }

func (n node) signUp(names ...string) {
	for _, name := range names {
		n.check(n.store.AddAccount(n.t.Context(), store.Account{Player: id(name), Username: name}))
	}
}

func (n node) begin(first, second string, terms game.Terms, moves string) (g store.Game) {
	m := play.Match{Variant: variant.Default(), Moves: moves, Terms: terms, Seats: [2]game.Seat{
		{Player: id(first), Name: first, Account: true}, {Player: id(second), Name: second, Account: true},
	}}
	n.check(n.store.Transact(n.t.Context(), func(tx *store.Tx) (err error) {
		g, err = n.play.Begin(n.t.Context(), tx, m)
		return err
	}))
	return g
}

func (n node) end(g store.Game, result engine.Outcome, how game.Termination) store.Game {
	g, err := n.play.Rule(n.t.Context(), g.ID, result, how)
	n.check(err)
	return g
}

func (n node) beat(winner, loser string) store.Game {
	return n.end(n.begin(winner, loser, ratedBlitz, ""), engine.FirstWins, game.Resignation)
}

func (n node) profile(name, bookmark string) Profile {
	n.t.Helper()
	a, err := n.store.AccountOf(n.t.Context(), id(name))
	n.check(err)
	p, err := n.Profile(n.t.Context(), a, blitz, bookmark)
	n.check(err)
	return p
}

func (n node) ratingOf(name string) rating.Rating {
	r, err := n.store.RatingOf(n.t.Context(), id(name), blitz.Variant, blitz.Speed)
	n.check(err)
	return r
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestARatedGameMovesBothRatings(t *testing.T) {
	onEachSite(t, func(t *testing.T, a, b node) {
		a.signUp("ann", "bob")
		g := a.begin("ann", "bob", ratedBlitz, "")
		want(t, "a newcomer's seat", g.Ratings[0], store.SeatRating{Value: 1500, Provisional: true})
		b.end(g, engine.SecondWins, game.Resignation)
		g, err := a.store.Load(t.Context(), g.ID)
		a.check(err)
		want(t, "the changes", [2]int{g.Ratings[0].Change, g.Ratings[1].Change}, [2]int{-162, 162})
		want(t, "the winner", a.ratingOf("bob"), rating.Initial().After(rating.Result{Opponent: rating.Initial(), Score: 1}))

		for _, c := range []store.Category{{Variant: "ultimate", Speed: game.Rapid}, {Variant: "gomoku", Speed: game.Blitz}} {
			r, err := a.store.RatingOf(t.Context(), id("bob"), c.Variant, c.Speed)
			a.check(err)
			want(t, "another category", r, rating.Initial())
		}
		a.end(a.begin("ann", "bob", ratedBlitz, ""), engine.Draw, game.Agreement)
		ann := a.profile("ann", "").Ratings[0]
		want(t, "results", [3]int{ann.Wins, ann.Draws, ann.Losses}, [3]int{0, 1, 1})
		want(t, "a draw with a stronger player gains", ann.Now.Points() > 1338, true)
	})
}

func TestOnlyAResultThatWasPlayedForIsRated(t *testing.T) {
	onEachSite(t, func(t *testing.T, a, _ node) {
		a.signUp("ann", "bob")
		casual := ratedBlitz
		casual.Rated = false
		a.end(a.begin("ann", "bob", casual, ""), engine.FirstWins, game.Resignation)
		a.end(a.begin("ann", "bob", ratedBlitz, ""), engine.Ongoing, game.Aborted)
		a.end(a.begin("ann", "bob", ratedBlitz, ""), engine.FirstWins, game.Ruling)
		a.end(a.begin("ann", "bob", ratedBlitz, ""), engine.FirstWins, game.Absence)
		want(t, "the rating", a.ratingOf("ann"), rating.Initial())
		want(t, "games listed, without the aborted one", len(a.profile("ann", "").Games), 3)

		g := a.begin("ann", "bob", ratedBlitz, "")
		for ply, move := range []string{"5-5", "5-1"} {
			_, err := a.play.Act(t.Context(), play.Request{ID: g.ID, Player: g.Seats[ply].Player, Version: fmt.Sprint(ply)}, play.Move(move))
			a.check(err)
		}
		a.end(g, engine.FirstWins, game.Absence)
		want(t, "after a win by walking out", a.ratingOf("ann").Points(), 1662)
	})
}

// Every pair plays both ways round, so that seat order would lock the ratings in opposite
// orders, and both nodes try to end every game.
func TestGamesEndingTogetherEachCountOnce(t *testing.T) {
	onEachSite(t, func(t *testing.T, a, b node) {
		names, random := []string{"ann", "bob", "cy"}, rand.New(rand.NewPCG(1, 2))
		a.signUp(names...)
		var games []store.Game
		for i := range 24 {
			opening := []string{"5-5 5-1 1-5", "5-5 5-9 9-5", "1-1 1-5"}[random.IntN(3)]
			games = append(games, a.begin(names[i%3], names[(i+1+i/3%2)%3], ratedBlitz, opening))
		}
		var racers sync.WaitGroup
		for _, g := range games {
			for i, n := range []node{a, b} {
				racers.Go(func() {
					if _, err := n.play.Rule(t.Context(), g.ID, engine.Side(i).Wins(), game.Resignation); err != nil && refusal.Code(err) != "game-over" {
						t.Error(err)
					}
				})
			}
		}
		racers.Wait()

		for _, name := range names {
			p, value, seen := a.profile(name, ""), 1500.0, map[string]bool{}
			for _, step := range p.Steps {
				value += step.Change
				want(t, "a step starts where the last ended", math.Abs(step.Value-value) < 1e-6, true)
				seen[step.Game] = true
			}
			want(t, "steps, games among them, and results", [3]int{len(p.Steps), len(seen), p.Ratings[0].Games()}, [3]int{16, 16, 16})
			want(t, "the rating is the last step's", p.Ratings[0].Rating.Value, p.Steps[len(p.Steps)-1].Value)
		}
	})
}

func (n node) leaders(speed game.Speed) string {
	return n.league(store.League{Category: store.Category{Variant: "ultimate", Speed: speed}})
}

func (n node) league(league store.League) string {
	board, err := n.Leaderboard(n.t.Context(), league)
	n.check(err)
	var names [2][]string
	for _, r := range board.Rankings {
		for i, leaders := range [][]store.Leader{r.Ranked, r.Unranked} {
			for _, l := range leaders {
				names[i] = append(names[i], l.Username)
			}
		}
	}
	return fmt.Sprint(names)
}

func TestARankIsEarnedAndLapses(t *testing.T) {
	onEachSite(t, func(t *testing.T, a, _ node) {
		a.signUp("ann", "bob", "cy", "di")
		want(t, "a new site", a.leaders(""), "[[] []]")
		for range 10 {
			a.beat("ann", "bob")
			a.beat("bob", "ann")
		}
		a.beat("cy", "di")
		want(t, "ranked and unranked", a.leaders(""), "[[bob ann] [cy di]]")
		want(t, "another speed", a.leaders(game.Daily), "[[] []]")
		want(t, "ranks", [2]int{a.profile("ann", "").Ratings[0].Rank, a.profile("cy", "").Ratings[0].Rank}, [2]int{2, 0})

		a.check(a.store.SetClosed(t.Context(), id("bob"), true))
		want(t, "without a closed account", a.leaders(game.Blitz), "[[ann] [cy di]]")
		want(t, "the rank that it held", a.profile("ann", "").Ratings[0].Rank, 1)

		active := a.ratingOf("ann")
		a.elapsed.Add(int64(400 * 24 * time.Hour))
		idle := a.ratingOf("ann")
		want(t, "idle, and provisional again", idle.Value == active.Value && idle.Provisional(), true)
		want(t, "after a year away", a.leaders(game.Blitz), "[[] [cy ann di]]")
		opponent := a.ratingOf("cy")
		a.beat("ann", "cy")
		want(t, "the next game starts from the greater doubt", a.ratingOf("ann"), idle.After(rating.Result{Opponent: opponent, Score: 1}))
	})
}

func TestBotsAreRankedApart(t *testing.T) {
	onEachSite(t, func(t *testing.T, a, _ node) {
		a.signUp("ann", "ada")
		a.check(a.store.Transact(t.Context(), func(tx *store.Tx) error { return tx.Rename(t.Context(), id("ada"), "ada[bot]") }))
		for range 10 {
			a.beat("ann", "ada")
			a.beat("ada", "ann")
		}
		want(t, "people", a.leaders(""), "[[ann] []]")
		want(t, "bots", a.league(store.League{Category: blitz, Bots: true}), "[[ada[bot]] []]")
		want(t, "ranks", [2]int{a.profile("ann", "").Ratings[0].Rank, a.profile("ada", "").Ratings[0].Rank}, [2]int{1, 1})
	})
}

func TestOnlyPublicGamesAreListed(t *testing.T) {
	onEachSite(t, func(t *testing.T, a, b node) {
		a.signUp("ann", "bob")
		for _, terms := range []game.Terms{{Source: game.FromLink, Rated: true, Clock: ratedBlitz.Clock}, {Source: game.FromRoom}} {
			a.begin("ann", "bob", terms, "")
			a.end(a.begin("ann", "bob", terms, ""), engine.Draw, game.Agreement)
		}
		daily := a.begin("ann", "bob", game.Terms{Source: game.FromChallenge, Rated: true, Clock: game.Clock{Days: 3}}, "")
		quick, finished := a.begin("bob", "ann", game.Terms{Source: game.FromLobby, Clock: ratedBlitz.Clock}, ""), a.beat("ann", "bob")

		programme, err := b.Programme(t.Context())
		b.check(err)
		profile := b.profile("bob", "")
		for _, lists := range [][2][]store.Game{{programme.Playing, programme.Recent}, {profile.Playing, profile.Games}} {
			want(t, "in progress", fmt.Sprint(Playing(lists[0]).Topics()), fmt.Sprint([]string{quick.ID, daily.ID}))
			want(t, "finished", fmt.Sprint(Playing(lists[1]).Topics()), fmt.Sprint([]string{finished.ID}))
		}
	})
}

// The clock stands still, so every game has the same time.
func TestALongCareerIsPagedAndSampled(t *testing.T) {
	onEachSite(t, func(t *testing.T, a, _ node) {
		a.signUp("ann", "bob")
		for range 23 {
			a.beat("ann", "bob")
		}
		seen, pages := map[string]bool{}, 1
		for p := a.profile("ann", "not a bookmark"); ; pages++ {
			for _, g := range p.Games {
				seen[g.ID] = true
			}
			if p.Older == "" {
				break
			}
			p = a.profile("ann", p.Older)
		}
		want(t, "games and pages", [2]int{len(seen), pages}, [2]int{23, 3})

		steps, err := a.store.SampleSteps(t.Context(), a.profile("ann", "").Ratings[0].Standing, 5)
		a.check(err)
		var numbers []int
		for _, step := range steps {
			numbers = append(numbers, step.Number)
		}
		want(t, "the sample", fmt.Sprint(numbers), "[1 6 12 17 23]")
	})
}

// BenchmarkFinish gives the median time of the change that ends a game, by what follows from it.
func BenchmarkFinish(b *testing.B) {
	casual := game.Terms{Source: game.FromLobby, Clock: ratedBlitz.Clock}
	for name, terms := range map[string]game.Terms{"private": {Source: game.FromLink, Clock: ratedBlitz.Clock}, "public": casual, "rated": ratedBlitz} {
		b.Run(name, func(b *testing.B) {
			n := node{t: b, elapsed: new(atomic.Int64)}.start(nodetest.SQLite(b, b.TempDir()))
			var times []time.Duration
			for b.Loop() {
				h, err := game.Replay(variant.Default(), "", "")
				for err == nil && h.Len() < explorer.Depth {
					moves := h.Last().Moves()
					h, err = h.Play(moves[rand.N(len(moves))])
				}
				n.check(err)
				g := n.begin("ann", "bob", terms, h.String())
				began := time.Now()
				n.end(g, engine.FirstWins, game.Resignation)
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2]), "ns/op")
		})
	}
}
