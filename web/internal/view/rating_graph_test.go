package view

import (
	"slices"
	"testing"

	"example.com/uttt/web/internal/store"
)

func TestRatingGraphFillsItsScale(t *testing.T) {
	g := ratingGraph(nil, []store.Step{{Number: 1, Game: "a", Score: 1, Value: 1700}, {Number: 4, Value: 1450}})
	if g.Line != "0,800 250,0 1000,1000" || !slices.Equal(g.Ticks, []int{1700, 1650, 1600, 1550, 1500, 1450}) {
		t.Errorf("the line is %q, on the scale %v", g.Line, g.Ticks)
	}
	if g.Rows[0].Cause != "Cancelled games" || g.Rows[1].Cause != "Won" {
		t.Errorf("the table is %v", g.Rows)
	}
	if level := ticks(1500, 1500); len(level) != 2 {
		t.Errorf("a level line has the scale %v", level)
	}
}

func TestPercentagesAddUp(t *testing.T) {
	for counts, want := range map[[3]int][3]int{{1, 1, 1}: {34, 33, 33}, {0, 1, 2}: {0, 33, 67}, {0, 5, 0}: {0, 100, 0}, {1, 1, 4}: {17, 17, 66}} {
		if got := percentages(counts); got != want {
			t.Errorf("%v: got %v, want %v", counts, got, want)
		}
	}
}
