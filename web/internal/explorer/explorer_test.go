package explorer

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/store"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// An archive is a database of finished games.
type archive struct {
	*Service
	t     testing.TB
	games *int
}

func (a archive) check(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

func (a archive) on(db *store.Store) archive { return archive{New(db), a.t, new(int)} }

func inEachArchive(t *testing.T, test func(archive)) {
	nodetest.EachDatabase(t, func(t *testing.T, db *store.Store) { test(archive{t: t}.on(db)) })
}

func (a archive) history(variantID, moves string) game.History {
	v, err := variant.Lookup(variantID)
	a.check(err)
	h, err := game.Replay(v, "", moves)
	a.check(err)
	return h
}

var (
	annAndBob  = [2]game.Seat{{Player: "ann"}, {Player: "bob"}}
	annAndEasy = [2]game.Seat{{Player: "ann"}, {Level: engine.Easy}}
)

// finish stores a game as the finisher does. With no result, it is aborted.
func (a archive) finish(h game.History, seats [2]game.Seat, source game.Source, result engine.Outcome) store.Game {
	*a.games++
	g := store.Game{ID: fmt.Sprint("game", *a.games), Game: game.New(h, seats)}
	if g.Terms.Source = source; !g.Over() {
		a.check(g.Rule(result, game.Resignation))
	}
	g, err := a.store.Insert(a.t.Context(), g)
	a.check(err)
	a.count(g)
	return g
}

func (a archive) count(g store.Game) {
	a.check(a.store.Transact(a.t.Context(), func(tx *store.Tx) error {
		_, err := a.Count(a.t.Context(), tx, &g)
		return err
	}))
}

// look writes the public lines, and a player's on each side, as "move wins/draws/losses" for the first side.
func (a archive) look(player string, h game.History) (texts [3]string) {
	found, err := a.Look(a.t.Context(), player, h)
	a.check(err)
	for i, lines := range [][]Line{found.Public, found.Own[0], found.Own[1]} {
		var parts []string
		for _, l := range lines {
			parts = append(parts, fmt.Sprintf("%s %d/%d/%d", h.Last().FormatMove(l.Move), l.FirstWins, l.Draws, l.SecondWins))
		}
		texts[i] = strings.Join(parts, ", ")
	}
	return texts
}

func (a archive) want(player, moves string, want ...string) {
	a.t.Helper()
	if got := a.look(player, a.history("ultimate", moves)); got != [3]string(want) {
		a.t.Errorf("%s after %q: got %q, want %q", player, moves, got, want)
	}
}

func TestMirrorImagesAndTranspositionsAreOnePosition(t *testing.T) {
	inEachArchive(t, func(a archive) {
		for moves, result := range map[string]engine.Outcome{
			"5-1 1-5 5-2 2-5 5-6": engine.FirstWins,
			"5-2 2-5 5-1 1-5 5-6": engine.Draw,       // in another order
			"5-3 3-5 5-2 2-5 5-4": engine.SecondWins, // in a mirror
			"5-5":                 engine.FirstWins,
		} {
			a.finish(a.history("ultimate", moves), annAndBob, game.FromLobby, result)
		}
		a.finish(a.history("ultimate-count", "5-5"), annAndBob, game.FromLobby, engine.Draw)
		const first = "5-1 1/0/1, 5-2 0/1/0, 5-5 1/0/0"
		a.want("ann", "", first, first, "")
		a.want("bob", "5-1 1-5 5-2 2-5", "5-6 1/1/1", "", "5-6 1/1/1")
		a.want("", "5-9 9-5 5-6 6-5", "5-2 1/1/1", "", "")
	})
}

func TestOnlyPublicResultsAreEveryones(t *testing.T) {
	inEachArchive(t, func(a archive) {
		h := a.history("ultimate", "5-5")
		a.finish(h, annAndBob, game.FromLink, engine.FirstWins)
		a.finish(h, annAndBob, game.FromRoom, engine.Draw)
		a.finish(h, annAndEasy, game.FromMenu, engine.SecondWins)
		a.finish(h, annAndBob, game.FromLobby, engine.Ongoing)
		a.want("ann", "", "", "5-5 1/1/1", "")
		a.want("cy", "", "", "", "")
	})
}

func TestOwnGamesFollowUndoMergeAndDeletion(t *testing.T) {
	inEachArchive(t, func(a archive) {
		ctx := a.t.Context()
		g := a.finish(a.history("ultimate", "5-5 5-1"), annAndEasy, game.FromMenu, engine.SecondWins)
		save := func(changes ...error) {
			var err error
			g, err = a.store.Save(ctx, g)
			a.check(errors.Join(append(changes, err)...))
			a.count(g)
		}
		a.want("ann", "", "", "5-5 0/0/1", "")
		save(g.Undo(engine.First))
		a.want("ann", "", "", "", "")
		save(g.Undo(engine.First), g.Resign(engine.First)) // the undone moves are still stored
		a.want("ann", "", "", "", "")
		save(g.Undo(engine.First), g.Play(engine.First, engine.Place(0, engine.X)), g.Resign(engine.First))
		a.want("ann", "", "", "1-1 0/0/1", "")

		a.check(a.store.Transact(ctx, func(tx *store.Tx) error { return tx.Merge(ctx, "ann", game.Seat{Player: "cy"}) }))
		a.want("ann", "", "", "", "")
		a.want("cy", "", "", "1-1 0/0/1", "")
		g, err := a.store.Load(ctx, g.ID)
		a.check(err)
		g.Left[0] = true
		save()
		a.want("cy", "", "", "", "")
	})
}

func TestAPublicGameCountsOnceUntilItIsDeleted(t *testing.T) {
	inEachArchive(t, func(a archive) {
		ctx, h := a.t.Context(), a.history("ultimate", "5-5 5-1")
		g := a.finish(h, annAndBob, game.FromLobby, engine.FirstWins)
		a.count(g)
		a.want("", "5-5", "5-1 1/0/0", "", "")
		for range 3 * forgottenAtALook {
			a.finish(h, annAndBob, game.FromChallenge, engine.Draw)
		}
		a.check(a.store.Delete(ctx, g))
		a.want("", "5-5", "5-1 0/24/0", "", "")

		_, err := a.store.Expire(ctx, time.Now().Add(time.Hour))
		a.check(err)
		a.finish(h, annAndBob, game.FromLobby, engine.SecondWins)
		var nodes sync.WaitGroup
		for range 3 {
			nodes.Go(func() {
				if err := a.ForgetAll(ctx); err != nil {
					a.t.Error(err)
				}
			})
		}
		nodes.Wait()
		a.want("", "5-5", "5-1 0/0/1", "", "")
	})
}

// The two are found in different ways, so each checks the other.
func TestOwnGamesAgreeWithThePublicCountsInEveryVariant(t *testing.T) {
	a, random := archive{t: t}.on(nodetest.SQLite(t, t.TempDir())), rand.New(rand.NewPCG(5, 6))
	for _, v := range variant.All() {
		var games []game.History
		for range 6 {
			h := a.history(v.ID, "")
			for h.Len() <= Depth && h.Last().Outcome() == engine.Ongoing {
				moves := h.Last().Moves()
				next, err := h.Play(moves[random.IntN(min(3, len(moves)))])
				a.check(err)
				h = next
			}
			a.finish(h, annAndBob, game.FromLobby, engine.Outcome(1+random.IntN(3)))
			games = append(games, h)
		}
		for _, h := range games {
			for ply := range h.Len() {
				if got := a.look("ann", h.Until(ply)); got[0] != got[1] || (got[0] == "") != (ply == Depth) {
					t.Errorf("%s after %q: %q", v.ID, h.Until(ply), got)
				}
			}
		}
	}
}

func TestStoredNamesNeverChange(t *testing.T) {
	if got := fmt.Sprint(branches(archive{t: t}.history("ultimate", "5-3 3-6"))); got != "[{-4618120790326050604 5-1} {6195976208587734366 9-6}]" {
		t.Error(got)
	}
}

func TestGamesOfAnEarlierReleaseAreAmongOwn(t *testing.T) {
	a, dir := archive{t: t}, t.TempDir()
	fixture, err := os.ReadFile("../store/testdata/format-2.db")
	a.check(errors.Join(err, os.WriteFile(filepath.Join(dir, "uttt.db"), fixture, 0o600)))
	a = a.on(nodetest.SQLite(t, dir))
	if got := a.look("ann", a.history("classic", "9")); got != [3]string{"", "6 1/0/0", ""} { // played as 1 4 2 5 3
		t.Errorf("got %q", got)
	}
}

// BenchmarkLook is the dearest look-up: by a player with as many games as are read.
func BenchmarkLook(b *testing.B) {
	a := archive{t: b}.on(nodetest.SQLite(b, b.TempDir()))
	h := a.history("ultimate", "5-5 5-1 1-5 5-2 2-5 5-9 9-1 1-1 1-2 2-2 2-3 3-3 3-4")
	for range OwnGames {
		a.finish(h, annAndEasy, game.FromMenu, engine.SecondWins)
	}
	for b.Loop() {
		a.look("ann", h.Until(6))
	}
}
