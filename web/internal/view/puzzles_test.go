package view

import (
	"strings"
	"testing"

	"example.com/uttt/engine/puzzle"
	"example.com/uttt/web/internal/coach"
)

func TestAPuzzleSaysHowEachFirstMoveWent(t *testing.T) {
	all := puzzle.All()
	for i := 0; i < len(all); i += 97 {
		p := all[i]
		for _, m := range p.Position.Moves() {
			a, err := p.Begin().Play(m)
			if err != nil {
				t.Fatal(err)
			}
			page := PuzzlePage{Sitting: coach.Sitting{Puzzle: p, Attempt: a}}.Page()
			want := "Not " + p.Position.FormatMove(m) + "."
			if m == p.Begin().Hint() {
				want = map[bool]string{true: "Right.", false: "Solved."}[p.WinIn > 1]
			}
			if page.Status.Headline != want || page.Success != (want == "Solved.") || strings.Contains(page.Status.Detail, "‹") {
				t.Errorf("%s: it says %q, want %q", p.ID, shown(page.Status), want)
			}
		}
	}
}
