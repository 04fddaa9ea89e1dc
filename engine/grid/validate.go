package grid

import (
	"errors"
	"fmt"

	"example.com/uttt/engine"
)

// checkCounts says why the number of marks does not fit the side to move.
func (p Position) checkCounts() error {
	x, o, pieces := p.marks[0].count(), p.marks[1].count(), p.rules().pieces
	switch {
	case p.rules().eitherMark:
		if turn := (x + o) % 2; turn != int(p.turn) {
			return fmt.Errorf("the number of marks is %d, so it is the %s player's turn", x+o, p.sideWords()[turn])
		}
	case pieces > 0 && max(x, o) > pieces:
		return fmt.Errorf("the pieces are %d for X and %d for O, but each side has only %d", x, o, pieces)
	case pieces > 0 && min(x, o) == pieces:
		// With every piece placed, either side can be the one to move.
	case x != o && x != o+1:
		return fmt.Errorf("the marks are %d for X and %d for O, but X starts and must have as many as O or one more", x, o)
	case x-o != int(p.turn):
		return fmt.Errorf("the marks are %d for X and %d for O, so it is %v's turn", x, o, p.turn.Other().Mark())
	}
	return nil
}

// checkLines says why the lines cannot all have come from the last move.
func (p Position) checkLines() error {
	xLine, oLine := p.lineOf(p.marks[0]) != nil, p.lineOf(p.marks[1]) != nil
	owner := engine.First
	switch {
	case xLine && oLine:
		return errors.New("both X and O have a line, but the first one ends the game")
	case oLine:
		owner = engine.Second
	case !xLine:
		return nil
	}
	if owner == p.turn && !p.rules().eitherMark {
		return fmt.Errorf("%v has moved after %v's line ended the game", owner.Other().Mark(), owner.Mark())
	}
	for _, last := range p.anyLine() {
		before := p
		before.marks[owner].toggle(last)
		if before.anyLine() == nil {
			return nil
		}
	}
	return fmt.Errorf("play has gone on after a line of %v ended the game", owner.Mark())
}
