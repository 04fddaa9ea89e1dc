package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
)

var hard = game.Seat{Level: engine.Hard}

// Classic games with each result.
const firstWins, secondWins, drawn = "1 4 2 5 3", "1 4 2 5 9 6", "5 1 2 8 4 6 3 7 9"

// samples use every column and every variant. The fixtures hold them, so they
// must not change.
func samples(t *testing.T) []Game {
	offered := newGame(t, "offered", "ultimate", "5-5 5-3 3-1", game.Seat{Player: "ann", Name: `Zoë "'; -- 🙂`}, game.Seat{Player: "bob", Name: "Bob"})
	offered.Offer, offered.Version, offered.Revision = game.Offer{Kind: game.OfferDraw, By: engine.Second}, 3, 7
	resigned := newGame(t, "resigned", "gomoku", "h8 h9", bob, ann)
	resigned.Ending, resigned.Left, resigned.Rematch = engine.SecondWins, [2]bool{true, false}, "offered"
	undone := newGame(t, "undone", "morris", "1 2 3 5 8 9 1-4", hard, ann)
	undone.Cursor, undone.Answered = 5, true
	setUp := newGame(t, "set-up", "ultimate", "", ann, game.Seat{})
	position := "........./........./........./........./..o.x..../........./........./........./......... x 3"
	setUp.History, setUp.Cursor = must(game.Replay(variant.Default(), position, "3-3"))(t), 1
	return []Game{
		offered, resigned, undone, setUp,
		newGame(t, "won", "classic", firstWins, ann, hard),
		newGame(t, "misere", "misere", "5", ann, ann),
		newGame(t, "wild", "wild", "5o 1x", ann, game.Seat{Level: engine.Easy}),
		newGame(t, "grid4", "grid4", "a1 d4", ann, game.Seat{Level: engine.Medium}),
		newGame(t, "grid5", "grid5", "c3", ann, bob),
	}
}

func TestEveryColumnIsInsertedAndSaved(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		for _, want := range samples(t) {
			inserted := must(s.Insert(t.Context(), want))(t)
			wantStored(t, s, want)
			g := must(s.Load(t.Context(), want.ID))(t)
			if g.Updated.UnixMilli() != inserted.Updated.UnixMilli() {
				t.Errorf("updated at %v, want %v", g.Updated, inserted.Updated)
			}
			for _, next := range samples(t) {
				g.Game, g.Left, g.Rematch = next.Game, next.Left, next.Rematch
				g = must(s.Save(t.Context(), g))(t)
				wantStored(t, s, g)
				// Again, with no change to what is indexed.
				g.Version, g.Left[1], g.Seats[0].Name = 40, true, "renamed"
				g = must(s.Save(t.Context(), g))(t)
				wantStored(t, s, g)
			}
		}
	})
}

func TestStaleWritesConflict(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		old := must(s.Insert(ctx, newGame(t, "g", "classic", "5", ann, bob)))(t)
		current := must(s.Save(ctx, old))(t)
		resigned := old
		resigned.Ending = engine.FirstWins
		_, insert := s.Insert(ctx, old)
		_, save := s.Save(ctx, old)
		_, saveIndexed := s.Save(ctx, resigned)
		for _, err := range []error{insert, save, saveIndexed, s.Delete(ctx, old)} {
			if !errors.Is(err, ErrConflict) {
				t.Errorf("got %v", err)
			}
		}
		wantStored(t, s, current)

		check(t, s.Delete(ctx, current))
		if _, err := s.Load(ctx, "g"); !errors.Is(err, ErrNotFound) {
			t.Errorf("a deleted game got %v", err)
		}
	})
}

func TestRacingSavesLoseNoUpdate(t *testing.T) {
	withEachDatabase(t, func(t *testing.T, open opener) {
		nodes := []*Store{must(open())(t), must(open())(t)}
		must(nodes[0].Insert(t.Context(), newGame(t, "g", "classic", "", ann, bob)))(t)
		var saved atomic.Int64
		var writers sync.WaitGroup
		for i := range 20 {
			writers.Go(func() {
				for range 10 {
					g, err := nodes[i%2].Load(t.Context(), "g")
					if err == nil {
						g.Version++
						_, err = nodes[i%2].Save(t.Context(), g)
					}
					if err == nil {
						saved.Add(1)
					} else if !errors.Is(err, ErrConflict) {
						t.Error(err)
					}
				}
			})
		}
		writers.Wait()
		if g := must(nodes[0].Load(t.Context(), "g"))(t); g.Version == 0 || int64(g.Version) != saved.Load() {
			t.Errorf("version %d after %d saves", g.Version, saved.Load())
		}
	})
}

func TestDamagedGameIsAnError(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		for damage, words := range map[string]string{`moves = '5 5'`: "move 2", `played = 9`: "9 moves", `variant = 'chess'`: "chess"} {
			must(s.Insert(t.Context(), newGame(t, damage, "classic", "5", ann, bob)))(t)
			must(s.write.exec(t.Context(), `UPDATE games SET `+damage+` WHERE id = $1`, damage))(t)
			_, err := s.Load(t.Context(), damage)
			wantError(t, err, words)
		}
	})
}

func backdate(t *testing.T, s *Store, id string, updated time.Time) {
	must(s.write.exec(t.Context(), `UPDATE games SET updated_at = $2 WHERE id = $1`, id, updated.UnixMilli()))(t)
}

func TestListPutsYourTurnFirst(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		left := newGame(t, "left", "classic", firstWins, ann, bob)
		left.Left[0] = true
		for i, g := range []Game{
			newGame(t, "my-turn-as-o", "classic", "5", bob, ann),
			newGame(t, "my-turn-as-x", "classic", "", ann, bob),
			newGame(t, "their-turn", "classic", "5", ann, bob),
			newGame(t, "computer", "classic", "", ann, hard),
			newGame(t, "one-device", "classic", "", ann, ann),
			newGame(t, "finished", "classic", drawn, bob, ann),
			newGame(t, "not-mine", "classic", "", bob, hard),
			left,
		} {
			must(s.Insert(t.Context(), g))(t)
			backdate(t, s, g.ID, time.Unix(int64(i), 0))
		}
		for _, c := range []struct {
			player      string
			skip, limit int
			want        string
		}{
			{"ann", 0, 20, "my-turn-as-x my-turn-as-o one-device computer their-turn finished"},
			{"ann", 3, 2, "computer their-turn"},
			{"bob", 4, 20, "left finished"},
			{"", 0, 20, ""},
		} {
			var ids []string
			for _, g := range must(s.ListMatching(t.Context(), c.player, Filter{}, c.skip, c.limit))(t) {
				ids = append(ids, g.ID)
			}
			if !slices.Equal(ids, strings.Fields(c.want)) {
				t.Errorf("%+v: got %v", c, ids)
			}
		}
	})
}

func TestScoreFollowsThePlayers(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		for _, g := range []Game{
			newGame(t, "1", "classic", firstWins, ann, bob),
			newGame(t, "2", "classic", secondWins, bob, ann),
			newGame(t, "3", "classic", firstWins, bob, ann),
			newGame(t, "4", "classic", drawn, bob, ann),
			newGame(t, "5", "classic", "5", ann, bob),
			newGame(t, "6", "misere", firstWins, ann, bob),
			newGame(t, "7", "classic", firstWins, hard, ann),
			newGame(t, "8", "classic", firstWins, ann, game.Seat{Level: engine.Easy}),
			newGame(t, "9", "classic", secondWins, ann, ann),
		} {
			must(s.Insert(t.Context(), g))(t)
		}
		for seats, want := range map[[2]game.Seat]Score{
			{ann, bob}:  {[2]int{2, 1}, 1},
			{bob, ann}:  {[2]int{1, 2}, 1},
			{ann, hard}: {[2]int{0, 1}, 0},
			{ann, ann}:  {[2]int{0, 1}, 0},
			{bob, hard}: {},
		} {
			if got := must(s.Score(t.Context(), newGame(t, "", "classic", "", seats[0], seats[1])))(t); got != want {
				t.Errorf("%v: got %v, want %v", seats, got, want)
			}
		}
	})
}

func TestExpireRemovesOnlyOldGames(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		const games = 2*expiryBatch + 10
		cutoff := time.Now().Add(-time.Hour)
		for i := range games {
			g := must(s.Insert(t.Context(), newGame(t, fmt.Sprint(i), "classic", "5", ann, bob)))(t)
			if i%2 == 1 {
				backdate(t, s, g.ID, cutoff.Add(-time.Millisecond))
			}
		}
		if removed := must(s.Expire(t.Context(), cutoff))(t); removed != games/2 {
			t.Errorf("removed %d of %d", removed, games)
		}
		for i := range games {
			if _, err := s.Load(t.Context(), fmt.Sprint(i)); errors.Is(err, ErrNotFound) != (i%2 == 1) {
				t.Errorf("game %d: %v", i, err)
			}
		}
	})
}

func TestListFilters(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		for _, g := range []Game{
			newGame(t, "a", "classic", firstWins, ann, bob),
			newGame(t, "b", "classic", firstWins, hard, ann),
			newGame(t, "c", "classic", secondWins, hard, ann),
			newGame(t, "d", "classic", drawn, ann, ann),
			newGame(t, "e", "classic", firstWins, ann, ann),
			newGame(t, "f", "ultimate", "", ann, game.Seat{}),
			newGame(t, "not-mine", "classic", firstWins, bob, hard),
		} {
			must(s.Insert(t.Context(), g))(t)
		}
		for filter, want := range map[Filter]string{
			{}: "a b c d e f", {Variant: "ultimate"}: "f", {Result: "unknown"}: "",
			{Opponent: game.Computer}: "b c", {Opponent: game.Friend}: "d e", {Opponent: game.Link}: "a f",
			{Result: "won"}: "a c", {Result: "lost"}: "b", {Result: "drawn"}: "d", {Result: "unfinished"}: "f",
			{"classic", game.Computer, "won"}: "c",
		} {
			var ids []string
			for _, g := range must(s.ListMatching(t.Context(), "ann", filter, 0, 20))(t) {
				ids = append(ids, g.ID)
			}
			if slices.Sort(ids); strings.Join(ids, " ") != want {
				t.Errorf("%+v: got %v, want %q", filter, ids, want)
			}
		}
	})
}

// describeTerms shows what format 3 added to a game.
func describeTerms(g Game) string {
	return fmt.Sprint(struct{ game.Source }{g.Terms.Source}, " ", g.EndedBy, " ", int(g.UndoneEnding), g.Assisted, g.LastActs)
}

func TestTermsAndTimesAreKept(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		tick(s)
		g := newGame(t, "g", "classic", "5", ann, game.Seat{Level: 10})
		g.Terms.Source = game.FromMenu
		g = must(s.Insert(t.Context(), g))(t)
		for hours, change := range []func(){
			func() { g.Assisted, g.LastActs, g.UndoneEnding = true, [2]string{"one", "two"}, engine.SecondWins },
			func() { g.Terms.Source = game.FromLink },
			func() { check(t, g.Resign(engine.First)) },
		} {
			change()
			g = must(s.Save(t.Context(), g))(t)
			got := must(s.Load(t.Context(), "g"))(t)
			if describeTerms(got) != describeTerms(g) || got.Level() != 10 {
				t.Errorf("loaded %s at level %d, want %s", describeTerms(got), got.Level(), describeTerms(g))
			}
			if got.Created.Unix() != 3600 || got.Updated.Unix() != int64(3600*(hours+2)) {
				t.Errorf("created at %v, updated at %v", got.Created, got.Updated)
			}
		}
	})
}

func TestMigrationFillsInOldGames(t *testing.T) {
	dir := t.TempDir()
	check(t, Restore(t.Context(), dir, "testdata/format-2.db"))
	s := must(inDir(t, dir)())(t)
	for id, want := range map[string]string{
		"offered": "{link}  0 true [ ]", "set-up": "{link}  0 true [ ]", "resigned": "{link} resignation 0 true [ ]",
		"won": "{menu}  0 true [ ]", "misere": "{menu}  0 true [ ]",
	} {
		if g := must(s.Load(t.Context(), id))(t); describeTerms(g) != want || g.stored.created != g.Updated.UnixMilli() {
			t.Errorf("%s is %q, created at %d; want %q", id, describeTerms(g), g.stored.created, want)
		}
	}
}
