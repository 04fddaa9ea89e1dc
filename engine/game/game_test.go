package game_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
)

var (
	computerAsO = [2]game.Seat{{Player: "a"}, {Level: engine.Hard}}
	computerAsX = [2]game.Seat{{Level: engine.Hard}, {Player: "a"}}
	oneDevice   = [2]game.Seat{{Player: "a"}, {Player: "a"}}
	byLink      = [2]game.Seat{{Player: "a"}, {Player: "b"}}
)

func classicGame(t *testing.T, moves string, seats [2]game.Seat) *game.Game {
	t.Helper()
	v, err := variant.Lookup("classic")
	succeeds(t, err)
	h, err := game.Replay(v, "", moves)
	succeeds(t, err)
	return new(game.New(h, seats))
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestUndoTakesBackThePlayersLastMoveAndRedoRestoresIt(t *testing.T) {
	for _, test := range []struct {
		name        string
		seats       [2]game.Seat
		moves, left string
	}{
		{"one device", oneDevice, "5 1 9", "5 1"},
		{"after the answer", computerAsO, "5 1 9 3", "5 1"},
		{"before the answer", computerAsO, "5 1 9", "5 1"},
		{"as O", computerAsX, "5 1 9", "5"},
		{"after winning", computerAsO, "1 4 2 5 3", "1 4 2 5"},
		{"after losing", computerAsX, "1 4 2 5 3", "1 4 2"},
	} {
		g := classicGame(t, test.moves, test.seats)
		side, _ := g.SideOf("a")
		succeeds(t, g.Undo(side))
		if left := g.Played().String(); left != test.left {
			t.Errorf("%s: undo leaves %q, want %q", test.name, left, test.left)
		}
		succeeds(t, g.Redo())
		if g.Played().String() != test.moves || g.Version != 2 || g.Redo() == nil {
			t.Errorf("%s: redo gives %q at version %d", test.name, g.Played(), g.Version)
		}
	}
}

func TestUndoAfterResigningTakesBackOnlyThat(t *testing.T) {
	g := classicGame(t, "5 1", computerAsO)
	succeeds(t, g.Resign(engine.First))
	succeeds(t, g.Undo(engine.First))
	if g.Over() || g.Cursor != 2 {
		t.Errorf("the result is %v after %d moves", g.Outcome(), g.Cursor)
	}
}

func TestAnAcceptedUndoGoesBackToTheAskersMove(t *testing.T) {
	for asker, left := range map[engine.Side]string{engine.First: "5 1", engine.Second: "5"} {
		g := classicGame(t, "5 1 9", byLink)
		succeeds(t, g.Undo(asker))
		if g.Version != 0 || g.Answer(asker.Other(), game.OfferDraw, true) == nil {
			t.Fatal("the request changed the game, or was taken for a draw offer")
		}
		succeeds(t, g.Answer(asker.Other(), game.OfferUndo, true))
		if g.Played().String() != left || g.Redo() == nil {
			t.Errorf("side %d: %q stands, want %q and no redo", asker, g.Played(), left)
		}
	}
}

func TestADrawOfferOutlivesOnlyItsMakersMove(t *testing.T) {
	g := classicGame(t, "", byLink)
	succeeds(t, g.ProposeDraw(engine.First))
	for _, want := range []game.OfferKind{game.OfferDraw, ""} {
		succeeds(t, g.Play(g.Position().Turn(), g.Position().Moves()[0]))
		if g.Offer.Kind != want {
			t.Fatalf("after %d moves the offer is %q", g.Cursor, g.Offer.Kind)
		}
	}
}

// Whatever is tried, a refusal changes nothing, and the version rises just when
// the position or the result may have changed.
func TestRandomActionsKeepTheContract(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, v := range variant.All() {
		for _, seats := range [][2]game.Seat{computerAsO, computerAsX, oneDevice, byLink} {
			h, err := game.Replay(v, "", "")
			succeeds(t, err)
			g := game.New(h, seats)
			for range 300 {
				before, side := g, engine.Side(random.IntN(2))
				switch moves := g.Position().Moves(); random.IntN(12) {
				case 0:
					err = g.Undo(side)
				case 1:
					err = g.Redo()
				case 2:
					err = g.ProposeDraw(side)
				case 3:
					err = g.Answer(side, g.Offer.Kind, random.IntN(2) == 0)
				default:
					err = g.Play(side, append(moves, engine.Move{})[random.IntN(len(moves)+1)])
				}
				changed := g.Played().String() != before.Played().String() || g.Outcome() != before.Outcome()
				if changed != (g.Version == before.Version+1) || err != nil && (changed || g.Offer != before.Offer) {
					t.Fatalf("%s: %q at version %d became %q at %d, with error %v", v.ID, before.Played(), before.Version, g.Played(), g.Version, err)
				}
			}
		}
	}
}

func TestParseMoveTakesWhatPeopleType(t *testing.T) {
	p := variant.Default().Start
	for _, text := range []string{"5-3", "53", " 5 3 ", "5–3", "5 − 3", "5\u00a03"} {
		if m, err := game.ParseMove(p, text); err != nil || p.FormatMove(m) != "5-3" {
			t.Errorf("%q is read as %s: %v", text, p.FormatMove(m), err)
		}
	}
	for _, text := range []string{"", "5", "533", "5-30", "0-1", "5-3 3-1"} {
		if m, err := game.ParseMove(p, text); err == nil {
			t.Errorf("%q is read as %s", text, p.FormatMove(m))
		}
	}
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"5–3", "5 X", "h 15", "\xff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, v := range variant.All() {
			if m, err := game.ParseMove(v.Start, text); err == nil {
				if again, err := v.Start.ParseMove(v.Start.FormatMove(m)); err != nil || again != m {
					t.Errorf("%s reads %q as %v, which does not round-trip", v.ID, text, m)
				}
			}
		}
	})
}

func ExampleGame_Record() {
	h, _ := game.Replay(variant.Default(), "", "5-5 5-3 3-1")
	g := game.New(h, [2]game.Seat{{Player: "a", Name: "Ada"}, {Level: engine.Easy}})
	_ = g.Resign(engine.First)
	fmt.Print(g.Record())
	// Output:
	// [X "Ada"]
	// [O "Computer (easy)"]
	// [Result "0-1"]
	//
	// 1. 5-5 5-3 2. 3-1 0-1
}

func TestMorrisIsDrawnAtTheLimitOfMoves(t *testing.T) {
	v, err := variant.Lookup("morris")
	succeeds(t, err)
	h, err := game.Replay(v, "", "")
	succeeds(t, err)
	random := rand.New(rand.NewPCG(1, 1))
	for h.Len() < game.MaxMoves {
		moves := h.Last().Moves()
		next, err := h.Play(moves[random.IntN(len(moves))])
		succeeds(t, err)
		if h = next; h.Last().Outcome() != engine.Ongoing {
			h = h.Until(h.Len() - 2)
		}
	}
	g := game.New(h, oneDevice)
	if g.Outcome() != engine.Draw {
		t.Errorf("the outcome is %v", g.Outcome())
	}
	oneMore := h.String() + " " + h.Last().FormatMove(h.Last().Moves()[0])
	if _, err := game.Replay(v, "", oneMore); err == nil || !strings.Contains(err.Error(), "at most 1000 moves") {
		t.Errorf("one move more got %v", err)
	}
	if succeeds(t, g.Undo(engine.First)); g.Over() {
		t.Error("the game is still over after an undo")
	}
}

func TestReplayingAnUndoneMoveKeepsRedo(t *testing.T) {
	g := classicGame(t, "5 1 9", oneDevice)
	succeeds(t, g.Undo(engine.Second))
	succeeds(t, g.Undo(engine.First))
	succeeds(t, g.Play(engine.Second, g.History.Move(1)))
	succeeds(t, g.Redo())
	if played := g.Played().String(); played != "5 1 9" {
		t.Errorf("the game is %q", played)
	}
}

func TestAnUndoneResignationIsRedoneAfterTheLastMove(t *testing.T) {
	g := classicGame(t, "5 1", oneDevice)
	succeeds(t, g.Resign(engine.First))
	succeeds(t, g.Undo(engine.First))
	succeeds(t, g.Undo(engine.First))
	other := *g
	succeeds(t, g.Redo())
	succeeds(t, g.Redo())
	if g.Outcome() != engine.SecondWins || g.Termination() != game.Resignation || g.Cursor != 2 {
		t.Errorf("%v by %q after %q", g.Outcome(), g.Termination(), g.Played())
	}
	succeeds(t, other.Play(engine.Second, engine.Place(8, engine.O)))
	if other.CanRedo() == nil {
		t.Error("the resignation outlived a different move")
	}
}

func TestTermsAndTerminations(t *testing.T) {
	g := classicGame(t, "5", byLink)
	if p := g.Policy(); p != (game.Policy{Remote: true, Consent: true}) || g.Termination() != game.Unfinished {
		t.Errorf("a game by link: %+v, %q", p, g.Termination())
	}
	succeeds(t, g.ProposeDraw(engine.First))
	succeeds(t, g.ProposeDraw(engine.Second))
	if !g.Policy().Help || g.Termination() != game.Agreement {
		t.Errorf("once drawn: %+v, %q", g.Policy(), g.Termination())
	}
	g = classicGame(t, "1 4 2 5 3", oneDevice)
	if p := g.Policy(); p != (game.Policy{BothSeats: true, Help: true}) || g.Termination() != game.OnBoard {
		t.Errorf("at one device: %+v, %q", p, g.Termination())
	}
}
