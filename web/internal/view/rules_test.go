package view

import (
	"slices"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// after returns a figure's position, with its marked move made.
func after(t *testing.T, name string) engine.Position {
	t.Helper()
	f := figures[name]
	f.moves += " " + f.marked
	h, err := f.history()
	if err != nil {
		t.Fatal(err)
	}
	return h.Last()
}

// successors returns the position after each legal move.
func successors(p engine.Position) (next []engine.Position) {
	for _, m := range p.Moves() {
		n, _ := p.Play(m)
		next = append(next, n)
	}
	return next
}

// lostWithin reports whether the side to move loses within so many of its own moves.
func lostWithin(p engine.Position, moves int) bool {
	loss := p.Turn().Other().Wins()
	if p.Outcome() != engine.Ongoing || moves == 0 {
		return p.Outcome() == loss
	}
	return !slices.ContainsFunc(successors(p), func(n engine.Position) bool {
		return n.Outcome() != loss && !slices.ContainsFunc(successors(n), func(n engine.Position) bool { return lostWithin(n, moves-1) })
	})
}

func TestCaptionsAreTrue(t *testing.T) {
	if _, err := Rules(nil); err != nil {
		t.Fatal(err)
	}
	for name, moves := range map[string]int{"win": 0, "grid4": 0, "tempo": 1, "fork": 1, "grid5": 1, "wild": 3} {
		if !lostWithin(after(t, name), moves) {
			t.Errorf("figure %s is not won within %d moves", name, moves)
		}
	}
	for _, name := range []string{"free", "gift"} {
		if _, required := after(t, name).(ultimate.Position).Required(); required {
			t.Errorf("figure %s gives no free move", name)
		}
	}
	if !slices.ContainsFunc(successors(after(t, "careless")), func(p engine.Position) bool {
		return p.(ultimate.Position).Board(0) == engine.SecondWins
	}) {
		t.Error("figure careless gives no board away")
	}
	if p := after(t, "count").(ultimate.Position); p.Outcome() != engine.FirstWins || p.WinningLine() != nil || boardsWon(nestedBoards{}.smallBoards(p)) != [2]int{5, 4} {
		t.Error("figure count is not won by five boards to four")
	}
	if p := after(t, "wall").(ultimate.Position); p.Board(3) != engine.FirstWins || p.Board(4) != engine.Draw || p.Board(5) != engine.FirstWins {
		t.Error("figure wall has no blocked row")
	}
}
