package grid

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
)

// checkCounts says why the number of marks does not fit the side to move.
func (p Position) checkCounts() error {
	x, o, pieces := p.marks[0].count(), p.marks[1].count(), p.rules().pieces
	switch {
	case p.rules().eitherMark && (x+o)%2 == int(p.turn):
	case p.rules().eitherMark && p.turn == engine.Second:
		return engine.NewMessage("marks-give-first", "the number of marks is %v, so it is the first player's turn", "marks", x+o)
	case p.rules().eitherMark:
		return engine.NewMessage("marks-give-second", "the number of marks is %v, so it is the second player's turn", "marks", x+o)
	case pieces > 0 && max(x, o) > pieces:
		return engine.NewMessage("too-many-pieces", "the pieces are %v for X and %v for O, but each side has only %v", "x", x, "o", o, "most", pieces)
	case pieces > 0 && min(x, o) == pieces:
		// With every piece placed, either side can be the one to move.
	default:
		return phrase.CheckCounts(x, o, p.turn)
	}
	return nil
}

// checkLines says why the lines cannot all have come from the last move.
func (p Position) checkLines() error {
	xLine, oLine := p.lineOf(p.marks[0]) != nil, p.lineOf(p.marks[1]) != nil
	owner := engine.First
	switch {
	case xLine && oLine:
		return engine.NewMessage("two-lines", "both X and O have a line, but the first one ends the game")
	case oLine:
		owner = engine.Second
	case !xLine:
		return nil
	}
	if owner == p.turn && !p.rules().eitherMark {
		return engine.NewMessage("moved-after-line", "%v has moved after %v's line ended the game", "mark", owner.Other().Mark(), "owner", owner.Mark())
	}
	for _, last := range p.anyLine() {
		before := p
		before.marks[owner].toggle(last)
		if before.anyLine() == nil {
			return nil
		}
	}
	return engine.NewMessage("played-past-line", "play has gone on after a line of %v ended the game", "mark", owner.Mark())
}
