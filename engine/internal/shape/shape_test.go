package shape_test

import (
	"testing"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/shape"
)

// Every board must behave as its shape says, and lead to the shapes that it says.
// By induction, boards of one shape then play alike to the end.
func TestEveryBoardBehavesAsItsShape(t *testing.T) {
	table, used := shape.All(), map[shape.ID]bool{}
	for viewer := range bitboard.Full + 1 {
		for rival := range bitboard.Full + 1 {
			if viewer&rival != 0 || viewer.HasLine() && rival.HasLine() {
				continue
			}
			id, empty := table.Of(viewer, rival), bitboard.Full^viewer^rival
			used[id] = true
			if (id == shape.Won) != viewer.HasLine() || (id == shape.Lost) != rival.HasLine() {
				t.Fatalf("%03o against %03o has shape %d", viewer, rival, id)
			}
			if viewer.HasLine() || rival.HasLine() {
				empty = 0
			}
			want := shape.Shape{Empty: empty}
			for player, own := range [2]bitboard.Mask{viewer, rival} {
				want.Wins[player] = own.Completing() & empty
				want.Viable[player] = (own | empty).HasLine()
				for square := range 9 {
					if !empty.Has(square) {
						continue
					}
					marks := [2]bitboard.Mask{viewer, rival}
					marks[player] |= bitboard.Bit(square)
					want.Next[player][square] = table.Of(marks[0], marks[1])
					added := marks[player].Completing() & empty &^ want.Wins[player] &^ marks[player]
					if added != 0 && !marks[player].HasLine() {
						want.Threatens[player] |= bitboard.Bit(square)
						if added.Count() > 1 {
							want.Forks[player] |= bitboard.Bit(square)
						}
					}
				}
			}
			if got := table.Shapes[id]; got != want {
				t.Fatalf("%03o against %03o is %+v, want %+v", viewer, rival, got, want)
			}
		}
	}
	if len(used) != shape.Count {
		t.Errorf("there are %d shapes, but Count is %d", len(used), shape.Count)
	}
}
