package view

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/store"
)

// quickReview reviews a game with small searches, and keeps at most so many moves of each line.
func quickReview(t *testing.T, h game.History, most int) ReviewPage {
	t.Helper()
	searcher := h.Variant().NewEngine()
	var lines []engine.Line
	for ply := range review.Positions(h) {
		a, err := searcher.Analyse(t.Context(), h.Position(ply), engine.Limits{Nodes: 500})
		if err != nil {
			t.Fatal(err)
		}
		line := a.Lines[0]
		line.Moves = line.Moves[:min(len(line.Moves), most)]
		lines = append(lines, line)
	}
	done, err := review.New(h, lines)
	if err != nil {
		t.Fatal(err)
	}
	page := RecordReview(game.Record{History: h}, Table{})
	page.Progress = coach.Progress{Review: &done}
	return page
}

// The last release kept six moves of a line, and a search may give just one.
func TestEveryStateOfAReviewIsWorded(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, v := range variant.All() {
		h := played(t, v.ID, "")
		for h.Last().Outcome() == engine.Ongoing && (h.Len() < 12 || present(v, nil).nested()) {
			moves := h.Last().Moves()
			h, _ = h.Play(moves[random.IntN(len(moves))])
		}
		for _, most := range []int{1, 6} {
			whole := quickReview(t, h, most)
			check := func(page templates.ReviewView) {
				t.Helper()
				text := fmt.Sprint(page.Status, page.Verdict, page.Exercise, page.Links)
				if strings.Contains(text, "‹missing") || len(page.Board.Rows) == 0 {
					t.Fatalf("%s, %v: %s", v.ID, h, text)
				}
			}
			for ply := 1; ply <= h.Len(); ply++ {
				r := whole.at(ply)
				page := r.Page()
				if check(page); page.Verdict.Better != "" && page.Verdict.Reason == "" {
					t.Errorf("%s, %v: move %d is bettered with no word of why", v.ID, h, ply)
				}
				check(r.along(PlayedLine, random.IntN(8)).Page())
				check(r.along(BestLine, random.IntN(8)).Page())
				if r = r.finding(ply); r.Practising() {
					check(PracticePage{ReviewPage: r, Hints: 1}.Page())
					check(PracticePage{ReviewPage: r, Tried: &r.Review.Moves[ply-1]}.Page())
				}
			}
		}
	}
}

func TestASlowerWinSaysWhyAnotherMoveWasBetter(t *testing.T) {
	h, err := game.Replay(variant.Default(), ".xox..o../xx.x..ooo/oxox..xxx/..ooox.ox/..x..x..x/.ox.o.xo./.o..o.xo./xxoo.x.xx/.o..oo.ox o -", "1-8")
	if err != nil {
		t.Fatal(err)
	}
	v := quickReview(t, h, 6).at(1).Page().Verdict
	same(t, "change", v.Heading+" "+v.Change, "Good: 1-8 O 100% → 100%")
	same(t, "reason", v.Reason+" "+v.Contrast, "It still wins, but may take 3 moves. 1-5 forces the win in 2.")
}

func TestATrendIsDrawnAndWorded(t *testing.T) {
	trend := Trend(nil, coach.Trend{Commonest: review.GaveBoard, Times: 3, Games: []store.ReviewSummary{
		{Game: "a", Variant: "ultimate", Accuracy: 40}, {Game: "b", Variant: "classic", Accuracy: 91},
	}})
	same(t, "average", trend.Average, "66%")
	same(t, "curve", trend.Points, "25.0,60 75.0,9")
	same(t, "in words", trend.Description, "Graph of your accuracy in 2 games. It starts at 40%, and ends at 91%.")
	same(t, "last game", trend.Games[1].Href, "/g/b/review")
	same(t, "commonest", trend.Commonest, "Handing over a board, 3 times")
	same(t, "lesson", trend.Lesson.Href, "/learn/where-not-to-send")
}
