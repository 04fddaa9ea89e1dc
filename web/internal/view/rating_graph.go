package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/rating"
	"example.com/uttt/web/internal/store"
)

// ratingGraph draws some of a rating's steps, among them the first and the last. Steps
// are evenly spaced, since by date an evening's games would be one vertical line.
func ratingGraph(w *words.Language, steps []store.Step) templates.RatingGraph {
	first, last, start := steps[0], steps[len(steps)-1], rating.Initial().Value
	lowest, highest := start, start
	for _, s := range steps {
		lowest, highest = min(lowest, s.Value), max(highest, s.Value)
	}
	g := templates.RatingGraph{Ticks: ticks(lowest, highest), From: date(w, first.Made)}
	if to := date(w, last.Made); to != g.From {
		g.To = to
	}
	g.Summary = w.Say("profile.graph", "start", rounded(start), "from", g.From, "end", rounded(last.Value), "to", date(w, last.Made))

	top, bottom := float64(g.Ticks[0]), float64(g.Ticks[len(g.Ticks)-1])
	var points []string
	for _, s := range slices.Concat([]store.Step{{Value: start}}, steps) {
		points = append(points, fmt.Sprintf("%d,%d", 1000*s.Number/last.Number, rounded(1000*(top-s.Value)/(top-bottom))))
	}
	g.Line, g.Last = strings.Join(points, " "), points[len(points)-1]
	for _, s := range slices.Backward(steps) {
		cause := w.Say("profile.table.refund")
		if s.Game != "" {
			cause = w.Say([...]string{"profile.lost", "profile.drawn", "profile.won"}[rounded(2*s.Score)])
		}
		g.Rows = append(g.Rows, templates.RatingRow{Date: date(w, s.Made), Cause: cause, Points: rounded(s.Value)})
	}
	return g
}

func rounded(value float64) int { return int(math.Round(value)) }

// ticks returns two to six round numbers that span a range, the highest first.
func ticks(lowest, highest float64) (all []int) {
	step := 25.0
	for math.Ceil(highest/step)-math.Floor(lowest/step) > 5 {
		step *= 2
	}
	bottom := math.Floor(lowest / step)
	for i := max(bottom+1, math.Ceil(highest/step)); i >= bottom; i-- {
		all = append(all, int(i*step))
	}
	return all
}
