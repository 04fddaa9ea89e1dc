package play

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// A world has a time that passes only when a test says so.
type world struct {
	t      *testing.T
	millis atomic.Int64
	// finished counts the endings that were committed.
	finished atomic.Int64
}

func newWorld(t *testing.T) *world {
	w := &world{t: t}
	w.millis.Store(1e12)
	return w
}

func (w *world) now() time.Time { return time.UnixMilli(w.millis.Load()) }

func (w *world) start(db *store.Store) *Service {
	db.Now = w.now
	s := serve(w.t, db)
	s.OnFinish(func(context.Context, *store.Tx, *store.Game) (func(), error) {
		return func() { w.finished.Add(1) }, nil
	})
	must(s.Sweep(w.t.Context()))(w.t)
	return s
}

func (w *world) inDir(dir string) *Service { return w.start(nodetest.SQLite(w.t, dir)) }

func (w *world) node(url string) *Service {
	return w.start(nodetest.Postgres(w.t, url))
}

// pass lets time go by while some nodes sweep. With none, the site is down.
func (w *world) pass(d time.Duration, up ...*Service) {
	w.t.Helper()
	for d > 0 {
		for _, s := range up {
			must(s.Sweep(w.t.Context()))(w.t)
		}
		step := d
		if len(up) > 0 {
			step = min(d, up[0].pulse.own.Load().Promise/2)
		}
		w.millis.Add(step.Milliseconds())
		d -= step
	}
	for _, s := range up {
		must(s.Sweep(w.t.Context()))(w.t)
	}
}

// begin pairs ann and bob, and plays so many moves without their being seen.
func (w *world) begin(s *Service, terms game.Terms, clock string, moves int) (g store.Game) {
	w.t.Helper()
	ctx := w.t.Context()
	terms.Clock = must(game.ParseClock(clock))(w.t)
	must(0, s.store.Transact(ctx, func(tx *store.Tx) (err error) {
		g, err = s.Begin(ctx, tx, Match{Variant: variant.Default(), Seats: byLink, Terms: terms})
		return err
	}))(w.t)
	for range moves {
		g = must(s.change(ctx, g.ID, func(g *store.Game) error { return anyMove(&g.Game, g.Position().Turn()) }))(w.t)
	}
	return g
}

func anyMove(g *game.Game, side engine.Side) error {
	if err := g.CanMove(side); err != nil {
		return err
	}
	return g.Play(side, g.Position().Moves()[0])
}

// stored fails unless the database has a game ended so, and does not look at it.
func (w *world) stored(s *Service, id string, ended game.Termination) store.Game {
	w.t.Helper()
	g := must(s.store.Load(w.t.Context(), id))(w.t)
	if g.Termination() != ended {
		w.t.Fatalf("the termination is %q, want %q; ann has %v", g.Termination(), ended, g.TimeLeft(engine.First, w.now()))
	}
	return g
}

func (w *world) annHas(s *Service, id string, want time.Duration) {
	w.t.Helper()
	g := must(s.Look(w.t.Context(), id))(w.t)
	if got := g.TimeLeft(engine.First, w.now()); got != want || g.Over() {
		w.t.Fatalf("ann has %v, want %v; the termination is %q", got, want, g.Termination())
	}
}

var paired = game.Terms{Source: game.FromLobby}

func TestAFlagFallsOnceAndOnTimeWithNobodyLooking(t *testing.T) {
	w := newWorld(t)
	s := w.inDir(t.TempDir())
	g := w.begin(s, paired, "0.25+0", 2)
	w.pass(15*time.Second+game.MaxLag-time.Millisecond, s)
	w.stored(s, g.ID, game.Unfinished)
	if wait := must(s.Sweep(t.Context()))(t); wait != time.Millisecond {
		t.Errorf("the next sweep is in %v", wait)
	}
	w.pass(time.Millisecond, s)
	g = w.stored(s, g.ID, game.OutOfTime)
	w.pass(time.Second, s)
	if g.Outcome() != engine.SecondWins || g.TimeLeft(engine.First, w.now()) != 0 || w.finished.Load() != 1 {
		t.Errorf("the result is %v, after %d endings", g.Outcome(), w.finished.Load())
	}
}

func TestALookOrALateMoveSettlesAGame(t *testing.T) {
	w := newWorld(t)
	s := w.inDir(t.TempDir())
	seen, late, delayed := w.begin(s, paired, "0.25+0", 2), w.begin(s, paired, "0.25+0", 2), w.begin(s, paired, "0.25+0", 2)
	w.pass(15300*time.Millisecond, s)

	if _, err := s.Act(t.Context(), byAnn(late), anyMove); !errors.Is(err, refusal.Stale) {
		t.Errorf("a late move gives %v", err)
	}
	if g := w.stored(s, late.ID, game.OutOfTime); g.Cursor != 2 {
		t.Error("the late move stands")
	}
	f := must(s.Follow(t.Context(), delayed.ID, "ann"))(t)
	defer f.Stop()
	at := delayed.Position()
	must(f.Move(t.Context(), strconv.Itoa(delayed.Version), "", at.FormatMove(at.Moves()[0]), 400*time.Millisecond))(t)
	w.annHas(s, delayed.ID, 100*time.Millisecond)

	w.pass(200 * time.Millisecond)
	if g := must(s.Look(t.Context(), seen.ID))(t); g.Termination() != game.OutOfTime {
		t.Errorf("a look finds it %q", g.Termination())
	}
}

func TestAPairedGameAbortsItselfAndCountsForNobody(t *testing.T) {
	w := newWorld(t)
	s := w.inDir(t.TempDir())
	g := w.begin(s, paired, "3+2", 1)
	w.pass(29*time.Second, s)
	w.stored(s, g.ID, game.Unfinished)
	w.pass(time.Second, s)
	g = w.stored(s, g.ID, game.Aborted)
	if score, _ := s.Standing(t.Context(), &g, "ann"); score != (store.Score{}) {
		t.Errorf("the score is %+v", score)
	}
	for _, result := range Results {
		if page := must(s.List(t.Context(), "ann", store.Filter{Result: result}, 1))(t); len(page.Games) > 0 {
			t.Errorf("it is listed as %s", result)
		}
	}
}

func TestARestartCostsNobodyTime(t *testing.T) {
	for _, down := range []time.Duration{300 * time.Millisecond, time.Hour} {
		w, dir := newWorld(t), t.TempDir()
		s := w.inDir(dir)
		running, unstarted := w.begin(s, paired, "0.25+0", 2), w.begin(s, paired, "3+2", 0)
		w.pass(14*time.Second, s)
		s.Close()
		w.pass(down)
		s = w.inDir(dir)
		w.annHas(s, running.ID, time.Second+comeBack)
		w.pass(time.Second+comeBack+game.MaxLag, s)
		w.stored(s, running.ID, game.OutOfTime)
		w.stored(s, unstarted.ID, game.Unfinished)
	}
}

func TestAMoveIsTheFirstToNoticeAnOutage(t *testing.T) {
	w := newWorld(t)
	s := w.inDir(t.TempDir())
	g := w.begin(s, paired, "0.25+0", 2)
	w.pass(10*time.Second, s)
	w.pass(time.Hour) // as when the machine sleeps
	must(s.Act(t.Context(), byAnn(g), anyMove))(t)
	w.annHas(s, g.ID, 5*time.Second+comeBack+leastLag)
}

func TestAnIdleSiteWritesNothingAndOwesNothing(t *testing.T) {
	w := newWorld(t)
	s := w.inDir(t.TempDir())
	first := s.pulse.own.Load()
	w.pass(time.Hour)
	if must(s.Sweep(t.Context()))(t); s.pulse.own.Load() != first {
		t.Error("it beat with no deadline to keep")
	}
	g := w.begin(s, paired, "1+0", 2)
	w.pass(5*time.Second, s)
	w.annHas(s, g.ID, 55*time.Second)
}

func TestGamesOfDaysKeepASlowPulse(t *testing.T) {
	w := newWorld(t)
	s := w.inDir(t.TempDir())
	g := w.begin(s, paired, "1d", 2)
	w.pass(10*time.Minute, s)
	if promise := s.pulse.own.Load().Promise; promise != slowPromise {
		t.Errorf("the promise is %v", promise)
	}
	w.annHas(s, g.ID, 24*time.Hour-10*time.Minute)
	w.pass(72 * time.Hour)
	w.annHas(s, g.ID, 24*time.Hour-10*time.Minute+comeBack)
}

func TestARollingRestartIsNoOutage(t *testing.T) {
	w, url := newWorld(t), pgtest.Database(t)
	a, b := w.node(url), w.node(url)
	g := w.begin(a, paired, "0.25+0", 2)
	w.pass(2*time.Second, a, b)
	a.Close()
	w.pass(4*time.Second, b)
	w.pass(600 * time.Millisecond)
	a = w.node(url)
	b.Close()
	w.pass(4400*time.Millisecond, a)
	w.annHas(a, g.ID, 4*time.Second)
	w.pass(4*time.Second+game.MaxLag, a)
	w.stored(a, g.ID, game.OutOfTime)
}

func TestTheDatabaseBeingDownIsGivenBackOnce(t *testing.T) {
	w, url := newWorld(t), pgtest.Database(t)
	a, b := w.node(url), w.node(url)
	g := w.begin(a, paired, "0.25+0", 2)
	w.pass(10*time.Second, a, b)
	must(0, pgtest.Shared(t).Stop())(t)
	w.pass(time.Minute)
	_, sweepErr := b.Sweep(t.Context())
	_, moveErr := a.Act(t.Context(), byAnn(g), anyMove)
	must(0, pgtest.Shared(t).Start())(t)
	if sweepErr == nil || moveErr == nil || refusal.Code(moveErr) != "" {
		t.Errorf("without a database, a sweep gives %v and a move %v", sweepErr, moveErr)
	}
	var nodes sync.WaitGroup
	for _, s := range []*Service{a, b} {
		nodes.Go(func() {
			nodetest.Eventually(t, "a sweep succeeds", func() bool { _, err := s.Sweep(t.Context()); return err == nil })
		})
	}
	nodes.Wait()
	w.annHas(b, g.ID, 5*time.Second+comeBack)
}

// The mover's node is a second behind the others, so each is right by its own clock.
func TestAMoveAndAFlagHaveOneWinnerAcrossNodes(t *testing.T) {
	w, url := newWorld(t), pgtest.Database(t)
	db := nodetest.Postgres(t, url)
	var behind atomic.Int64
	db.Now = func() time.Time { return w.now().Add(-time.Duration(behind.Load())) }
	mover, sweepers := serve(t, db), []*Service{w.node(url), w.node(url)}
	games := make([]store.Game, 24)
	for i := range games {
		games[i] = w.begin(mover, paired, "0.25+0", 2)
	}
	w.pass(15*time.Second, sweepers...)
	w.pass(game.MaxLag)
	behind.Store(int64(time.Second))

	var race sync.WaitGroup
	refused := make([]error, len(games))
	for i, g := range games {
		race.Go(func() { _, refused[i] = mover.Act(t.Context(), byAnn(g), anyMove) })
		race.Go(func() { _, _ = sweepers[i%2].Look(t.Context(), g.ID) })
	}
	for _, s := range sweepers {
		race.Go(func() { _, _ = s.Sweep(t.Context()) })
	}
	race.Wait()
	var flags int64
	for i, g := range games {
		ended, moves := game.Unfinished, 3
		if errors.Is(refused[i], refusal.Stale) {
			ended, moves, flags = game.OutOfTime, 2, flags+1
		}
		if g = w.stored(mover, g.ID, ended); g.Cursor != moves {
			t.Errorf("the move gave %v, and %d stand", refused[i], g.Cursor)
		}
	}
	if t.Logf("%d flags won of %d", flags, len(games)); w.finished.Load() != flags {
		t.Errorf("%d flags had %d endings", flags, w.finished.Load())
	}
}

func TestAGameCanBeClaimedOnceTheOpponentHasBeenGone(t *testing.T) {
	w, dir := newWorld(t), t.TempDir()
	s := w.inDir(dir)
	won, drawn, attended := w.begin(s, paired, "3+2", 3), w.begin(s, paired, "3+2", 2), w.begin(s, paired, "3+2", 3)
	claim := func(g store.Game, win bool, want string) {
		t.Helper()
		if _, err := s.Claim(t.Context(), Request{ID: g.ID, Player: "ann"}, win); refusal.Code(err) != want || want == "" && err != nil {
			t.Fatalf("got %v, want %q", err, want)
		}
	}
	w.pass(time.Minute)
	s = w.inDir(dir) // nobody could be here while the site was down
	s.hub.Arrive(attended.ID, "bob")
	w.pass(claimAfter-time.Second, s)
	claim(won, true, "claim-too-soon")
	w.pass(time.Second, s)
	claim(attended, true, "claim-too-soon")
	claim(won, true, "")
	claim(drawn, false, "")
	won, drawn = w.stored(s, won.ID, game.Absence), w.stored(s, drawn.ID, game.Absence)
	if won.Outcome() != engine.FirstWins || drawn.Outcome() != engine.Draw {
		t.Errorf("the results are %v and %v", won.Outcome(), drawn.Outcome())
	}
}

func TestEffectsShareTheGamesTransaction(t *testing.T) {
	w := newWorld(t)
	s := w.inDir(t.TempDir())
	failure := errors.New("the effect failed")
	s.OnBegin(func(_ context.Context, _ *store.Tx, g *store.Game) (func(), error) {
		g.Ratings[0].Value = 1500
		return nil, nil
	})
	s.OnFinish(func(_ context.Context, _ *store.Tx, g *store.Game) (func(), error) {
		g.Ratings[0].Change = 8
		return nil, failure
	})
	g := w.begin(s, game.Terms{Source: game.FromRoom}, "", 0)
	if _, err := s.Rule(t.Context(), g.ID, engine.FirstWins, game.Ruling); !errors.Is(err, failure) || w.finished.Load() != 0 {
		t.Fatalf("got %v, after %d endings", err, w.finished.Load())
	}
	w.stored(s, g.ID, game.Unfinished)
	failure = nil
	must(s.Rule(t.Context(), g.ID, engine.FirstWins, game.Ruling))(t)
	for _, seat := range byLink {
		must(0, s.Delete(t.Context(), Request{ID: g.ID, Player: seat.Player}))(t)
	}
	if g = w.stored(s, g.ID, game.Ruling); g.Ratings[0] != (store.SeatRating{Value: 1500, Change: 8}) || w.finished.Load() != 1 {
		t.Errorf("the rating is %+v, after %d endings", g.Ratings[0], w.finished.Load())
	}
}

func TestAPairedRematchLapses(t *testing.T) {
	w := newWorld(t)
	s := w.inDir(t.TempDir())
	old := w.begin(s, paired, "3+2", 2)
	must(s.Act(t.Context(), byAnn(old), (*game.Game).Resign))(t)
	next := must(s.Rematch(t.Context(), old.ID, "ann", nil))(t)
	w.pass(time.Minute, s)
	w.stored(s, next.ID, game.Aborted)
	if old = w.stored(s, old.ID, game.Resignation); old.Rematch != "" || old.Offer.Kind != "" {
		t.Errorf("the game still has %q and %+v", old.Rematch, old.Offer)
	}
	if page := must(s.List(t.Context(), "bob", store.Filter{}, 1))(t); len(page.Games) != 1 {
		t.Errorf("bob has %d games", len(page.Games))
	}
}

func TestAnalysisOfOnesOwnGame(t *testing.T) {
	w := newWorld(t)
	s := w.inDir(t.TempDir())
	allow := func(player, moves, want string) {
		t.Helper()
		h := must(game.Replay(variant.Default(), "", moves))(t)
		if err := s.AllowAnalysis(t.Context(), player, h); refusal.Code(err) != want || want == "" && err != nil {
			t.Errorf("%s at %q gets %v, want %q", player, moves, err, want)
		}
	}
	rated := w.begin(s, game.Terms{Source: game.FromLobby, Rated: true}, "3+2", 0)
	allow("ann", "", "")
	rated = must(s.Act(t.Context(), byAnn(rated), Move("5-1")))(t)
	allow("bob", "5-1", "position-in-play")
	allow("bob", "5-9", "position-in-play")
	allow("bob", "5-2", "")
	allow("cat", "5-1", "")
	allow("bob", "5-1 1-5", "")
	long := w.begin(s, game.Terms{Source: game.FromRoom}, "", sharedOpening+1)
	allow("bob", must(long.History.Play(long.Position().Moves()[0]))(t).String(), "position-in-play")
	must(s.Act(t.Context(), byAnn(rated), (*game.Game).Resign))(t)
	allow("bob", "5-1", "")

	h := must(game.Replay(variant.Default(), "", "5-5 5-1"))(t)
	climb := must(s.add(t.Context(), store.Game{ID: NewID(), Game: game.New(h, againstEasy)}))(t)
	for _, moves := range []string{"5-5 5-2", "5-5 5-1"} {
		allow("ann", moves, "")
		if g := w.stored(s, climb.ID, game.Unfinished); g.Assisted != (moves == h.String()) {
			t.Errorf("after an analysis of %s, assisted is %v", moves, g.Assisted)
		}
	}
}
