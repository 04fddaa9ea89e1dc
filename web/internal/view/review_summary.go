package view

import (
	"fmt"
	"math"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/review"
	"example.com/uttt/templates"
)

// sumUp adds to a page what the review says of the whole game.
func (r ReviewPage) sumUp(p *presenter, page *templates.ReviewView) {
	page.Graph, page.Players = r.graph(p), [2]templates.Scorecard{r.scorecard(p, engine.First), r.scorecard(p, engine.Second)}
	page.Turning, page.TurningLink = r.turningPoint(p)
	page.Links, page.Practice = append(page.Links, r.nextMistake()), r.practiceLinks(p)
	page.Steps = p.stepList(r.Played(), r.Ply, func(ply int, s *templates.Step) {
		m := r.Review.Moves[ply]
		s.Label = p.Say("review.step."+m.Grade.String(), "move", s.Label, "chance", p.chance(m.Played.Value))
		if m.Grade >= review.Inaccuracy {
			s.Class, s.Sign = m.Grade.String(), gradeSigns[m.Grade]
		}
	})
}

func (r ReviewPage) nextMistake() templates.Link {
	link := templates.Link{
		ID: "next-mistake", Label: r.Words.Say("review.next-mistake"), Keys: "N", Href: r.at(r.Ply).Path(), Why: r.Words.Say("review.no-mistakes"),
	}
	for i := range r.Review.Moves {
		if ply := (r.Ply + i) % len(r.Review.Moves); r.Review.Moves[ply].Grade >= review.Mistake {
			link.Href, link.Why = r.at(ply+1).Path(), ""
			break
		}
	}
	return link
}

func (r ReviewPage) turningPoint(p *presenter) (string, *templates.Link) {
	ply := r.Review.TurningPoint
	if ply < 0 {
		return p.Say("review.no-turning"), nil
	}
	h, m := r.Played(), r.Review.Moves[ply]
	key, mover := "review.their-turning", h.Position(ply).Turn()
	if r.you(mover) {
		key = "review.your-turning"
	}
	text := p.Say(key, "number", h.Number(ply), "side", p.sides[mover], "before", p.chance(m.Best.Value), "after", p.chance(m.Played.Value))
	return text, &templates.Link{ID: "to-turning", Label: p.Say("review.show"), Href: r.at(ply + 1).Path()}
}

func (r ReviewPage) scorecard(p *presenter, side engine.Side) templates.Scorecard {
	h := r.Played()
	card := templates.Scorecard{
		Icon: p.icons[side], Side: p.sides[side], Name: r.name(side), Accuracy: p.percent(int(math.Round(r.Review.Accuracy[side]))),
	}
	if card.Name == card.Side {
		card.Name = p.Say([...]string{"board.side.first", "board.side.second"}[side])
	}
	for ply, m := range r.Review.Moves {
		if h.Position(ply).Turn() == side && m.Grade >= review.Inaccuracy {
			card.Counts[m.Grade-review.Inaccuracy]++
		}
	}
	return card
}

func (r ReviewPage) graph(p *presenter) templates.Graph {
	h, chances := r.Played(), r.Review.Chances
	x := func(ply int) string { return fmt.Sprintf("%.1f", 100*float64(ply)/float64(h.Len())) }
	y := func(ply int) string { return fmt.Sprintf("%.1f", 100-100*chances[ply]) }
	chance := func(ply int) string { return p.percent(int(math.Round(100 * chances[ply]))) }
	g := templates.Graph{Icons: p.icons, Cursor: x(r.Ply) + "%", Plies: h.Len()}
	var curve, swings []string
	for ply := range chances {
		curve = append(curve, x(ply)+","+y(ply))
		if ply > 0 && r.Review.Moves[ply-1].Grade >= review.Mistake {
			g.Dots = append(g.Dots, templates.Dot{X: x(ply) + "%", Y: y(ply) + "%", Grade: r.Review.Moves[ply-1].Grade.String()})
			swings = append(swings, p.Say("review.graph.swing", "chance", chance(ply), "side", p.sides[h.Position(ply-1).Turn()], "number", h.Number(ply-1)))
		}
	}
	key := "review.graph.steady"
	if len(swings) > 0 {
		key = "review.graph.swings"
	}
	g.Points = strings.Join(curve, " ")
	g.Description = p.Say(key, "side", p.sides[engine.First], "start", chance(0), "end", chance(h.Len()), "swings", strings.Join(swings, p.Say("review.graph.between-swings")))
	return g
}
