package view

import (
	"fmt"
	"math"
	"strings"

	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/coach"
)

// Trend draws a player's accuracy over their latest reviewed games, and their commonest mistake. It is nil until one is reviewed.
func Trend(w *words.Language, t coach.Trend) *templates.Trend {
	if len(t.Games) == 0 {
		return nil
	}
	p := present(variant.Default(), w)
	trend := &templates.Trend{Lesson: p.lessonFor(t.Commonest), From: date(w, t.Games[0].Began), To: date(w, t.Games[len(t.Games)-1].Began)}
	var curve []string
	var total float64
	for i, g := range t.Games {
		x, y := fmt.Sprintf("%.1f", 100*(float64(i)+0.5)/float64(len(t.Games))), fmt.Sprint(100-g.Accuracy)
		curve, total = append(curve, x+","+y), total+float64(g.Accuracy)
		trend.Games = append(trend.Games, templates.TrendGame{
			X: x + "%", Y: y + "%", Href: Path(g.Game) + "/review",
			Text: p.Say("review.trend.game", "accuracy", p.percent(g.Accuracy), "game", p.Say("board.variant."+g.Variant+".name"), "date", date(w, g.Began)),
		})
	}
	count := len(t.Games)
	trend.Points, trend.Average = strings.Join(curve, " "), p.percent(int(math.Round(total/float64(count))))
	trend.Over = p.Say("review.trend.over", "count", count)
	trend.Description = p.Say("review.trend.graph", "count", count, "first", p.percent(t.Games[0].Accuracy), "last", p.percent(t.Games[count-1].Accuracy))
	if trend.Lesson != nil {
		trend.Commonest = p.Say("review.trend.times", "idea", p.Say("review.idea."+string(t.Commonest)+".name"), "count", t.Times)
	}
	return trend
}
