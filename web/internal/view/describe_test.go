package view

import (
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

func TestTheBoardInWords(t *testing.T) {
	for _, test := range []struct{ variant, moves, whole, threats, last string }{
		{"ultimate", "", "Big board: no board is decided yet.", "There are no threats.", "Nobody has moved yet."},
		{
			"ultimate", strings.TrimSuffix(wonByX, " 9-8"),
			"Big board: X has won top-left and centre; O has won bottom-left.",
			"Threats: X can win the bottom and bottom-right boards; the bottom-right board would win X the game; O can win the top board.",
			"O played the bottom-left board, bottom-right square, and won that board.",
		},
		{"classic", "1 5 2", "Board: X has top-left and top; O has centre.", "Threats: X is one short of a line at top-right.", "X played the top square."},
		{"gomoku", "h8 a1 i8 a2 j8 a3 k8", "Board: X has h8, i8, j8 and k8; O has a3, a2 and a1.", "Threats: X is one short of a line at g8 and l8.", "X played k8."},
	} {
		d := tableOf(t, test.variant, test.moves, atOneDevice).Page().Game.Board.Description
		if d.Whole != test.whole || d.Threats != test.threats || d.Last != test.last {
			t.Errorf("%s after %.20q:\n%s\n%s\n%s", test.variant, test.moves, d.Whole, d.Threats, d.Last)
		}
	}
	smalls := tableOf(t, "ultimate", "5-1 1-5 5-9 9-5 5-5 1-1 1-2", atOneDevice).Page().Game.Board.Description.Smalls
	for board, want := range map[int]string{
		0: "Top-left board: X has top; O has top-left and centre.", 1: "Top board: empty.", 4: "Centre board: won by X.", 8: "Bottom-right board: O has centre.",
	} {
		if smalls[board] != want {
			t.Errorf("got %q, want %q", smalls[board], want)
		}
	}
}

// The description finds lines by itself, so the rules check it.
func TestAFlatBoardsThreatsAreTheMovesThatCompleteALine(t *testing.T) {
	for _, v := range variant.All() {
		if p := present(v, nil); p.nested() || !p.ownMarks() || v.ID == "morris" {
			continue
		}
		for seed := range uint64(3) {
			table := tableOf(t, v.ID, "", atOneDevice)
			playOut(t, table, seed, func() {
				at := table.Position()
				completes := slices.ContainsFunc(successors(at), func(next engine.Position) bool {
					_, won := next.Outcome().Winner()
					return won
				})
				threats := table.presenter().description(table.Played()).Threats
				if strings.Contains(threats, at.Turn().Mark().String()+" is one short") != completes {
					t.Fatalf("%s at %v: %s", v.ID, at, threats)
				}
			})
		}
	}
}
