package view

import (
	"cmp"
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
	p := present(h.Variant(), r.Words)
	asked := r.Ply
	if r.Ply < 0 {
		if r.Ply = h.Len(); r.Review != nil && r.Review.TurningPoint >= 0 {
			r.Ply = r.Review.TurningPoint + 1
		}
	}
	shown := h.Until(r.Ply)
	page := templates.ReviewView{
		Frame: templates.Frame{
			Title: p.Say("review.title"), Private: true, Picture: r.Origin + PicturePath(shown),
			Description: p.Say("review.description", "first", r.publicName(engine.First), "second", r.publicName(engine.Second), "game", p.name),
		},
		Study:   templates.Study{Action: ReviewPath(r.ID, -1), Status: p.positionStatus(shown)},
		Heading: r.heading(p), Game: Path(r.ID), Analyse: AnalysisPath(h, max(r.Ply-1, 0)),
	}
	page.Links = stepLinks(r.Words, r.Ply, h.Len(), func(ply int) string { return ReviewPath(r.ID, ply) })
	options := BoardOptions{Locked: p.Say("review.locked")}
	if page.Empty = h.Len() == 0; page.Empty {
		page.Links = nil
		page.Status, page.Board = p.status("notice", "review.empty"), p.board(shown, BoardOptions{Locked: p.Say("review.empty-locked")})
		return page
	}
	if r.Review == nil {
		page.Working = &templates.Working{Done: r.Judged, Of: r.Positions, Poll: ReviewPath(r.ID, asked), Wait: ReviewPath(r.ID, -1) + "?wait=1"}
		page.Status = templates.Status{Headline: p.Say("review.working")}
		page.Board = p.board(shown, options)
		return page
	}

	page.Graph, page.Players = r.graph(p), [2]templates.Scorecard{r.scorecard(p, engine.First), r.scorecard(p, engine.Second)}
	page.Turning, page.TurningLink = r.turningPoint(p)
	page.Links = append(page.Links, r.nextMistake())
	page.Steps = p.stepList(h, r.Ply, func(ply int, s *templates.Step) {
		m := r.Review.Moves[ply]
		s.Label = p.Say("review.step."+m.Grade.String(), "move", s.Label, "chance", p.chance(m.Played.Value))
		if m.Grade >= review.Inaccuracy {
			s.Class, s.Sign = m.Grade.String(), gradeSigns[m.Grade]
		}
	})
	if r.Ply > 0 {
		page.Verdict = r.verdict(p, r.Ply-1)
		page.Status = r.moveStatus(p, page.Verdict.Reason)
		if page.Verdict.Better != "" {
			options.Hint = r.betterSquare()
		}
	}
	page.Board = p.board(shown, options)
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

func (r ReviewPage) heading(p *presenter) string {
	winner, _ := r.Outcome().Winner()
	switch resigned := r.Termination() == game.Resignation; {
	case !r.Over():
		return p.Say("review.title")
	case resigned && r.you(winner.Other()):
		return p.Say("review.you-resigned")
	case resigned:
		return p.Say("review.resigned", "name", r.name(winner.Other()))
	}
	return p.Say("review.result", "result", r.result())
}

// tell words some whole sentences.
func (p *presenter) tell(sentences []*engine.Message) string {
	var texts []string
	for _, m := range sentences {
		texts = append(texts, p.Tell(m))
	}
	return strings.Join(texts, " ")
}

func (r ReviewPage) verdict(p *presenter, ply int) *templates.Verdict {
	h, m := r.Played(), r.Review.Moves[ply]
	at := h.Position(ply)
	side, after := p.sides[at.Turn()], p.chance(m.Played.Value)
	verdict := &templates.Verdict{
		Heading: p.Say("review.verdict."+m.Grade.String(), "move", h.Notation(ply)), Grade: m.Grade.String(), Sign: gradeSigns[m.Grade],
		Change: p.Say("review.chance", "side", side, "chance", after), Reason: p.tell(m.Reasons(p.variant, at)),
		Retry: playOnFields(h.Until(ply), cmp.Or(r.Level(), r.Settings.Level)), RetryLabel: p.Say("review.retry"),
	}
	if r.Seats[at.Turn()].Player != r.Player {
		verdict.RetryLabel = p.Say("review.take-side", "side", side)
	}
	if verdict.Reason == "" && len(m.Played.Moves) > 1 {
		verdict.Reason = p.Say("review.expected", "moves", lineText(at, m.Played.Moves[1:], 4))
	}
	if m.Grade == review.Best {
		return verdict
	}
	verdict.Change = p.Say("review.change", "side", side, "before", p.chance(m.Best.Value), "after", after)
	verdict.Better = p.Say("review.better", "move", at.FormatMove(m.Best.Moves[0]))
	if len(m.Best.Moves) > 1 {
		verdict.Line = p.Say("review.then", "moves", lineText(at, m.Best.Moves[1:], 4))
	}
	return verdict
}

// longestStatus is what fits in the status line on a phone.
const longestStatus = 120

// moveStatus speaks the whole verdict, which the eye finds beside the board.
func (r ReviewPage) moveStatus(p *presenter, reason string) templates.Status {
	h, ply := r.Played(), r.Ply-1
	mover, m := h.Position(ply).Turn(), r.Review.Moves[ply]
	key, who := "review.your-move."+m.Grade.String(), reader
	if !r.you(mover) {
		key, who = "review.their-move."+m.Grade.String(), r.name(mover)
	}
	s := templates.Status{Icon: p.icons[mover], Spoken: p.lastMove(h.Until(r.Ply), who), Headline: p.Say(key, "side", p.sides[mover], "number", h.Number(ply))}
	if m.Grade != review.Best {
		s.Spoken = then(s.Spoken, p.Say("review.better", "move", p.movePhrase(m.Best.Moves[0])))
		s.Detail = then("", p.Say("review.diamond"))
	}
	// On a phone the verdict is below the board, so a mistake's reason is shown here too.
	if m.Grade >= review.Inaccuracy && reason != "" && len(s.Headline+reason) <= longestStatus {
		s.Detail = then("", reason)
	} else {
		s.Spoken = then(s.Spoken, reason)
	}
	return s
}

func (r ReviewPage) nextMistake() templates.Link {
	link := templates.Link{
		ID: "next-mistake", Label: r.Words.Say("review.next-mistake"), Keys: "N", Href: ReviewPath(r.ID, r.Ply), Why: r.Words.Say("review.no-mistakes"),
	}
	for i := range r.Review.Moves {
		if ply := (r.Ply + i) % len(r.Review.Moves); r.Review.Moves[ply].Grade >= review.Mistake {
			link.Href, link.Why = ReviewPath(r.ID, ply+1), ""
			break
		}
	}
	return link
}

// hintReason says what is good about a hint, or else what play is expected.
func (p *presenter) hintReason(h game.History, best engine.Line) string {
	merits := review.Merits(p.variant, h.Last(), best)
	if len(merits) == 0 && len(best.Moves) > 1 {
		return p.Say("review.likely", "moves", lineText(h.Last(), best.Moves, 3))
	}
	return p.tell(merits)
}
