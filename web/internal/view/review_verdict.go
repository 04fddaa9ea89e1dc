package view

import (
	"cmp"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/lesson"
)

// A judgedMove is the move that a review's page is about.
type judgedMove struct {
	review.Move
	review.Explanation
	// before is the game up to the move.
	before game.History
}

func (r ReviewPage) judgedMove() judgedMove {
	m, before := r.Review.Moves[r.Ply-1], r.History.Until(r.Ply-1)
	return judgedMove{m, m.Explain(before.Variant(), before.Last()), before}
}

func (m judgedMove) written(line engine.Line) string {
	return m.before.Last().FormatMove(line.Moves[0])
}

// reasons say what is wrong with the move, or right if it is the best.
func (m judgedMove) reasons() []*engine.Message {
	if m.Grade == review.Best {
		return m.Reasons(m.before.Variant(), m.before.Last())
	}
	return m.Faults
}

// tell words some whole sentences.
func (p *presenter) tell(sentences []*engine.Message) string {
	var text string
	for _, m := range sentences {
		text = then(text, p.Tell(m))
	}
	return strings.TrimPrefix(text, " ")
}

// longestStatus is what fits in the status line on a phone.
const longestStatus = 130

// tellBriefly words as many of some sentences, from the first, as fit in a status line after a headline.
func (p *presenter) tellBriefly(headline string, sentences []*engine.Message) string {
	for len(sentences) > 0 && len(headline+p.tell(sentences)) > longestStatus {
		sentences = sentences[:len(sentences)-1]
	}
	return p.tell(sentences)
}

func (r ReviewPage) verdict(p *presenter, m judgedMove) *templates.Verdict {
	at := m.before.Last()
	side, after := p.sides[at.Turn()], p.chance(m.Played.Value)
	verdict := &templates.Verdict{
		Heading: p.Say("review.verdict."+m.Grade.String(), "move", m.written(m.Played)), Grade: m.Grade.String(), Sign: gradeSigns[m.Grade],
		Change: p.Say("review.chance", "side", side, "chance", after), Reason: p.tell(m.reasons()),
		Retry: playOnFields(m.before, cmp.Or(r.Level(), r.Settings.Level)), RetryLabel: p.Say("review.retry"),
	}
	if r.Imported != nil || r.Seats[at.Turn()].Player != r.Player {
		verdict.RetryLabel = p.Say("review.take-side", "side", side)
	}
	if m.Grade == review.Best {
		if verdict.Reason == "" && len(m.Played.Moves) > 1 {
			verdict.Reason = p.Say("review.expected", "moves", lineText(at, m.Played.Moves[1:], 4))
		}
		return verdict
	}
	switch {
	case verdict.Reason != "":
	case m.Grade == review.Good:
		verdict.Reason = p.Say("review.little-in-it")
	default:
		verdict.Reason = p.Say("review.no-one-idea")
	}
	verdict.Change = p.Say("review.change", "side", side, "before", p.chance(m.Best.Value), "after", after)
	verdict.Better, verdict.Contrast = p.Say("review.better", "move", m.written(m.Best)), p.tell(m.Contrast)
	if len(m.Contrast) > 0 && m.Contrast[0].Value("move") == m.written(m.Best) {
		verdict.Better = p.Say("review.better-is") // the contrast names the move
	}
	if verdict.Contrast == "" && r.Line == "" && len(m.Best.Moves) > 1 {
		verdict.Line = p.Say("review.then", "moves", lineText(at, m.Best.Moves[1:], 4))
	}
	verdict.Playouts = [2]templates.Playout{r.playout(p, m, PlayedLine), r.playout(p, m, BestLine)}
	verdict.Lesson = p.lessonFor(m.Idea)
	return verdict
}

// lessonFor links to the lesson on a kind of mistake, or returns nil.
func (p *presenter) lessonFor(idea review.Idea) *templates.Link {
	l, found := lesson.Teaching(idea)
	if !found {
		return nil
	}
	return &templates.Link{ID: "to-lesson", Label: p.Say("lesson.title", "title", lessonText(p.Language, l, "title")), Href: lessonPath(l), Leaves: true}
}

// moveStatus speaks the verdict, which the eye finds beside the board.
func (r ReviewPage) moveStatus(p *presenter, m judgedMove) templates.Status {
	mover := m.before.Last().Turn()
	key, who := "review.your-move."+m.Grade.String(), reader
	if !r.you(mover) {
		key, who = "review.their-move."+m.Grade.String(), r.name(mover)
	}
	s := templates.Status{
		Icon: p.icons[mover], Spoken: p.lastMove(r.History.Until(r.Ply), who), Headline: p.Say(key, "side", p.sides[mover], "number", r.History.Number(r.Ply-1)),
	}
	if m.Grade != review.Best {
		s.Spoken = then(s.Spoken, p.Say("review.better", "move", p.movePhrase(m.Best.Moves[0])))
		s.Detail = then("", p.Say("review.diamond"))
	}
	// On a phone the verdict is below the board, so a mistake's reason begins here too.
	if brief := p.tellBriefly(s.Headline, m.Faults); m.Grade >= review.Inaccuracy && brief != "" {
		s.Detail = then("", brief)
		return s
	}
	if m.Grade >= review.Inaccuracy && m.Idea != "" {
		s.Detail = then("", p.Say("review.in-short", "idea", p.Say("review.idea."+string(m.Idea)+".name")))
	}
	s.Spoken = then(s.Spoken, p.tell(m.reasons()))
	return s
}

// hintReason says what is good about a hint, or else what play is expected.
func (p *presenter) hintReason(h game.History, best engine.Line) string {
	merits := review.Merits(p.variant, h.Last(), best)
	if len(merits) == 0 && len(best.Moves) > 1 {
		return p.Say("review.likely", "moves", lineText(h.Last(), best.Moves, 3))
	}
	return p.tell(merits)
}
