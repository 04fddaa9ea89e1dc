package view

import (
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/templates"
)

// A ReviewLine is the play that the engine expects after a move, by its name in a query.
type ReviewLine string

// The lines start with the move that was played, and with the better one.
const (
	PlayedLine ReviewLine = "played"
	BestLine   ReviewLine = "best"
)

// fewestSteps is how much of a line is shown when its point comes sooner, or there is none.
const fewestSteps = 6

// line returns the game with as much of a line played out as makes its point.
func (m judgedMove) line(which ReviewLine) game.History {
	h, moves := m.before, m.Played.Moves
	if which == BestLine {
		moves = m.Best.Moves
	}
	for _, move := range moves[:min(len(moves), max(m.Plies, fewestSteps))] {
		next, err := h.Play(move)
		if err != nil { // at the most moves that a game may have
			break
		}
		h = next
	}
	return h
}

// playout offers a line, and lists its moves while either line is on the board.
func (r ReviewPage) playout(p *presenter, m judgedMove, which ReviewLine) templates.Playout {
	h, from := m.line(which), m.before.Len()
	out := templates.Playout{Name: string(which), First: 1, Label: p.Say("review.line.show-best", "move", m.written(m.Best))}
	if which == PlayedLine { // its first move is on the board already
		out.First, out.Label = min(2, h.Len()-from), p.Say("review.line.show-played")
	}
	if r.Line == "" {
		return out
	}
	out.Label = p.Say("review.line.name", "move", h.Notation(from))
	for ply := from; ply < h.Len(); ply++ {
		mover, step := h.Position(ply).Turn(), ply-from+1
		out.Steps = append(out.Steps, templates.Step{
			Text: h.Notation(ply), Label: p.Say("study.step", "side", p.sides[mover], "move", h.Notation(ply)),
			Ply: step, Current: which == r.Line && step == r.Step, Class: "of-" + p.icons[mover],
		})
	}
	return out
}

// showLine puts a step of a line on the board.
func (r ReviewPage) showLine(p *presenter, m judgedMove, study *templates.Study) {
	whole, from := m.line(r.Line), m.before.Len()
	shown := whole.Until(from + r.Step)
	notes := map[engine.Move]templates.Note{}
	for ply := from; ply < shown.Len(); ply++ {
		notes[lockedSquare(shown.Last(), shown.Move(ply).To)] = templates.Note{Text: strconv.Itoa(ply - from + 1), Tone: "step"}
	}
	study.Board = p.board(shown, BoardOptions{Locked: p.Say("review.locked"), Notes: notes})
	study.Status = r.stepStatus(p, shown)

	steps := stepLinks(r.Words, r.Step, whole.Len()-from, func(step int) string { return r.along(r.Line, step).Path() })
	other := templates.Link{ID: "other-line", Label: p.Say("review.line.to-best"), Href: r.along(BestLine, 1).Path()}
	if r.Line == BestLine {
		other.Label, other.Href = p.Say("review.line.to-played"), r.along(PlayedLine, 1).Path()
	}
	study.Links = []templates.Link{steps[1], steps[2], other, {ID: "close-line", Label: p.Say("review.line.close"), Href: r.at(r.Ply).Path()}}
	// The way on is loud: forward, then to the better move, then back to the game.
	switch {
	case shown.Len() < whole.Len():
		study.Links[1].Primary = true
	case r.Line == PlayedLine:
		study.Links[2].Primary = true
	default:
		study.Links[3].Primary = true
	}
}

// stepStatus says what the last move of a line does.
func (r ReviewPage) stepStatus(p *presenter, shown game.History) templates.Status {
	if r.Step == 0 {
		return p.positionStatus(shown)
	}
	ply := shown.Len() - 1
	before, key := shown.Position(ply), "review.line.later"
	if r.Step == 1 {
		key = "review.line.first." + string(r.Line)
	}
	side := p.sides[before.Turn()]
	s := templates.Status{Icon: p.icons[before.Turn()], Spoken: p.lastMove(shown, side), Headline: p.Say(key, "side", side, "move", shown.Notation(ply))}
	s.Detail = then("", p.tellBriefly(s.Headline, review.Remarks(p.variant, before, shown.Move(ply))))
	switch kind, board := p.where(shown.Last()); {
	case s.Detail != "":
	case shown.Last().Outcome() != engine.Ongoing:
		s.Detail = then("", p.howItEnded(shown))
	case kind == "required":
		s.Detail = then("", p.Say("review.line.sends", "side", p.sides[shown.Last().Turn()], "board", board))
	}
	return s
}

// lockedSquare returns the move as which a square is drawn on a locked board.
func lockedSquare(at engine.Position, square engine.Square) engine.Move {
	m := engine.Place(square, at.Turn().Mark())
	if moves := at.Moves(); len(moves) > 0 && at.At(square) == engine.Empty {
		m.Mark = moves[0].Mark
	}
	return m
}
