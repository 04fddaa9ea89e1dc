package view

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
)

// A ReviewPage is the review of a table's game, ready or not.
type ReviewPage struct {
	*Table
	coach.Progress
	// Ply is how many moves are on the board. A negative one asks for the turning point.
	Ply int
}

var gradeSigns = [...]string{review.Best: "★", review.Good: "✓", review.Inaccuracy: "?!", review.Mistake: "?", review.Blunder: "??"}

// ReviewPath returns the address of a game's review at a ply, or at its turning
// point if ply is negative.
func ReviewPath(id string, ply int) string {
	if ply < 0 {
		return Path(id) + "/review"
	}
	return Path(id) + "/review?ply=" + strconv.Itoa(ply)
}

// Page returns the review page.
func (r ReviewPage) Page() templates.ReviewView {
	h := r.Played()
	asked := r.Ply
	if r.Ply < 0 {
		if r.Ply = h.Len(); r.Review != nil && r.Review.TurningPoint >= 0 {
			r.Ply = r.Review.TurningPoint + 1
		}
	}
	shown := h.Until(r.Ply)
	page := templates.ReviewView{
		Frame: templates.Frame{
			Title: "Review", Private: true, Picture: r.Origin + PicturePath(shown),
			Description: fmt.Sprintf("A review of %s against %s at %s, move by move.", r.publicName(engine.First), r.publicName(engine.Second), h.Variant().Name),
		},
		Study:   templates.Study{Action: ReviewPath(r.ID, -1), Status: positionStatus(shown)},
		Heading: "Review", Game: Path(r.ID), Analyse: AnalysisPath(h, max(r.Ply-1, 0)),
	}
	if r.Over() {
		page.Heading += ": " + r.result()
		if winner, resigned := r.Ending.Winner(); resigned {
			page.Heading = "Review: " + r.name(winner.Other()) + " resigned"
		}
	}
	page.Links = stepLinks(r.Ply, h.Len(), func(ply int) string { return ReviewPath(r.ID, ply) })
	options := BoardOptions{Locked: "This is a review. To play on, use the buttons under the verdict."}
	if r.Review == nil {
		page.Working = &templates.Working{Done: r.Judged, Of: r.Positions, Poll: ReviewPath(r.ID, asked), Wait: ReviewPath(r.ID, -1) + "?wait=1"}
		page.Status = templates.Status{Headline: "Reviewing the game…"}
		page.Board = Board(shown, options)
		return page
	}

	page.Graph, page.Players = r.graph(), [2]templates.Scorecard{r.scorecard(engine.First), r.scorecard(engine.Second)}
	page.Turning, page.TurningLink = r.turningPoint()
	page.Links = append(page.Links, r.nextMistake())
	page.Steps = stepList(h, r.Ply, func(ply int, s *templates.Step) {
		m := r.Review.Moves[ply]
		s.Label += ", " + m.Grade.String() + ", chance " + percent(m.Played.Value)
		if m.Grade >= review.Inaccuracy {
			s.Class, s.Sign = m.Grade.String(), gradeSigns[m.Grade]
		}
	})
	if r.Ply > 0 {
		page.Verdict = r.verdict(r.Ply - 1)
		page.Status = r.moveStatus(page.Verdict.Reason)
		if page.Verdict.Better != "" {
			options.Hint = r.betterSquare()
		}
	}
	page.Board = Board(shown, options)
	return page
}

// betterSquare points at the better move's square on the board after the move made.
func (r ReviewPage) betterSquare() *engine.Move {
	after := r.History.Position(r.Ply)
	m := engine.Place(r.Review.Moves[r.Ply-1].Best.Moves[0].To, after.Turn().Mark())
	if moves := after.Moves(); len(moves) > 0 && after.At(m.To) == engine.Empty {
		m.Mark = moves[0].Mark // a locked square is drawn as its first move
	}
	return &m
}

func (r ReviewPage) verdict(ply int) *templates.Verdict {
	h, m := r.Played(), r.Review.Moves[ply]
	v, p := h.Variant(), h.Position(ply)
	verdict := &templates.Verdict{
		Heading: capital(m.Grade.String()) + ": " + h.Notation(ply), Grade: m.Grade.String(), Sign: gradeSigns[m.Grade],
		Change: v.Sides[p.Turn()] + "'s chance " + percent(m.Played.Value), Reason: m.Reason(v, p),
		Retry: playOnFields(h.Until(ply), cmp.Or(r.Level(), r.Settings.Level)), RetryLabel: "Try again from here",
	}
	if r.Seats[p.Turn()].Player != r.Player {
		verdict.RetryLabel = "Play " + v.Sides[p.Turn()] + " from here"
	}
	if verdict.Reason == "" && len(m.Played.Moves) > 1 {
		verdict.Reason = "The engine expects " + lineText(p, m.Played.Moves[1:], 4) + " to follow."
	}
	if m.Grade == review.Best {
		return verdict
	}
	verdict.Change = v.Sides[p.Turn()] + " " + percent(m.Best.Value) + " → " + percent(m.Played.Value)
	verdict.Better = "Better was " + p.FormatMove(m.Best.Moves[0]) + "."
	if len(m.Best.Moves) > 1 {
		verdict.Line = "Then " + lineText(p, m.Best.Moves[1:], 4)
	}
	return verdict
}

func (r ReviewPage) whose(side engine.Side) string {
	if r.you(side) {
		return "Your"
	}
	return r.History.Variant().Sides[side] + "'s"
}

// longestStatus is what fits in the status line on a phone.
const longestStatus = 120

var gradePhrases = [...]string{"best", "good", "an inaccuracy", "a mistake", "a blunder"}

// moveStatus speaks the whole verdict, which the eye finds beside the board.
func (r ReviewPage) moveStatus(reason string) templates.Status {
	h, ply := r.Played(), r.Ply-1
	v, p, m := h.Variant(), h.Position(ply), r.Review.Moves[ply]
	s := templates.Status{
		Icon:     sideIcon(v, p.Turn()),
		Spoken:   lastMove(h.Until(r.Ply), r.name(p.Turn())),
		Headline: fmt.Sprintf("%s move %d is %s.", r.whose(p.Turn()), h.Number(ply), gradePhrases[m.Grade]),
	}
	if m.Grade != review.Best {
		s.Spoken += " Better was " + movePhrase(v, p, m.Best.Moves[0]) + "."
		s.Detail = " The diamond marks a better one."
	}
	// On a phone the verdict is below the board, so a mistake's reason is shown here too.
	if m.Grade >= review.Inaccuracy && reason != "" && len(s.Headline+reason) <= longestStatus {
		s.Detail = " " + reason
	} else {
		s.Spoken = strings.TrimSpace(s.Spoken + " " + reason)
	}
	return s
}

func (r ReviewPage) nextMistake() templates.Link {
	link := templates.Link{ID: "next-mistake", Label: "Next mistake", Keys: "N", Href: ReviewPath(r.ID, r.Ply), Why: "Neither player made a mistake."}
	for i := range r.Review.Moves {
		if ply := (r.Ply + i) % len(r.Review.Moves); r.Review.Moves[ply].Grade >= review.Mistake {
			link.Href, link.Why = ReviewPath(r.ID, ply+1), ""
			break
		}
	}
	return link
}

func (r ReviewPage) turningPoint() (string, *templates.Link) {
	ply := r.Review.TurningPoint
	if ply < 0 {
		return "No single move turned this game.", nil
	}
	h, m := r.Played(), r.Review.Moves[ply]
	text := fmt.Sprintf("Turning point: move %d. %s chance fell from %s to %s.",
		h.Number(ply), r.whose(h.Position(ply).Turn()), percent(m.Best.Value), percent(m.Played.Value))
	return text, &templates.Link{ID: "to-turning", Label: "Show", Href: ReviewPath(r.ID, ply+1)}
}

func (r ReviewPage) scorecard(side engine.Side) templates.Scorecard {
	h := r.Played()
	card := templates.Scorecard{
		Icon: sideIcon(h.Variant(), side), Side: h.Variant().Sides[side], Name: r.name(side),
		Accuracy: fmt.Sprintf("%.0f%%", r.Review.Accuracy[side]),
	}
	if card.Name == card.Side {
		card.Name = [...]string{"First", "Second"}[side]
	}
	for ply, m := range r.Review.Moves {
		if h.Position(ply).Turn() == side && m.Grade >= review.Inaccuracy {
			card.Counts[m.Grade-review.Inaccuracy]++
		}
	}
	return card
}

func (r ReviewPage) graph() templates.Graph {
	h, chances := r.Played(), r.Review.Chances
	v := h.Variant()
	x := func(ply int) string { return fmt.Sprintf("%.1f", 100*float64(ply)/float64(h.Len())) }
	y := func(ply int) string { return fmt.Sprintf("%.1f", 100-100*chances[ply]) }
	g := templates.Graph{Icons: [2]string{sideIcon(v, engine.First), sideIcon(v, engine.Second)}, Cursor: x(r.Ply) + "%", Plies: h.Len()}
	var points []string
	story := []string{fmt.Sprintf("Graph of %s's win chance. It starts at %.0f%%", v.Sides[engine.First], 100*chances[0])}
	for ply := range chances {
		points = append(points, x(ply)+","+y(ply))
		if ply > 0 && r.Review.Moves[ply-1].Grade >= review.Mistake {
			g.Dots = append(g.Dots, templates.Dot{X: x(ply) + "%", Y: y(ply) + "%", Grade: r.Review.Moves[ply-1].Grade.String()})
			story = append(story, fmt.Sprintf("goes to %.0f%% on %s's move %d", 100*chances[ply], v.Sides[h.Position(ply-1).Turn()], h.Number(ply-1)))
		}
	}
	g.Points = strings.Join(points, " ")
	g.Description = fmt.Sprintf("%s, and ends at %.0f%%.", strings.Join(story, ", "), 100*chances[h.Len()])
	return g
}

// hintReason follows a hint with what is good about it, or else with the play expected.
func hintReason(h game.History, best engine.Line) string {
	if merit := review.Merit(h.Variant(), h.Last(), best); merit != "" {
		return " " + merit
	}
	if len(best.Moves) > 1 {
		return " Likely line: " + lineText(h.Last(), best.Moves, 3) + "."
	}
	return ""
}
