package ultimate

import (
	"errors"
	"fmt"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
)

// validate says why no game can reach p, if it finds a reason.
func (p Position) validate() error {
	for _, check := range []func() error{p.checkCounts, p.checkLines, p.checkLastMove} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (p Position) checkCounts() error {
	var x, o int
	for _, marks := range p.board.Marks {
		x += marks[engine.First].Count()
		o += marks[engine.Second].Count()
	}
	switch {
	case x != o && x != o+1:
		return fmt.Errorf("the marks are %d for X and %d for O, but X starts and must have as many as O or one more", x, o)
	case x-o != int(p.Turn()):
		return fmt.Errorf("the marks are %d for X and %d for O, so it is %v's turn", x, o, p.Turn().Other().Mark())
	}
	return nil
}

func (p Position) checkLines() error {
	for board, marks := range p.board.Marks {
		if marks[engine.First].HasLine() && marks[engine.Second].HasLine() {
			return fmt.Errorf("both X and O have a line in the %s board", PlaceName(board))
		}
		for side, own := range marks {
			if own != 0 && lastPlaces(own) == 0 {
				return fmt.Errorf("%v has played on in the %s board after winning it", engine.Side(side).Mark(), PlaceName(board))
			}
		}
	}
	mover, waiter := p.Turn(), p.Turn().Other()
	switch {
	case p.board.Won[mover].HasLine() && p.board.Lost():
		return errors.New("both X and O have three boards in a row")
	case p.board.Won[mover].HasLine():
		return fmt.Errorf("%v has moved after %v won the game", waiter.Mark(), mover.Mark())
	case p.board.Lost() && lastPlaces(p.board.Won[waiter]) == 0:
		return fmt.Errorf("%v has played on after winning the game", waiter.Mark())
	}
	return nil
}

// lastPlaces returns the places of m that can have been taken last: those
// without which m has no line.
func lastPlaces(m bitboard.Mask) bitboard.Mask {
	var last bitboard.Mask
	for place := range 9 {
		if m.Has(place) && !(m &^ bitboard.Bit(place)).HasLine() {
			last |= bitboard.Bit(place)
		}
	}
	return last
}

// checkLastMove looks for a mark that can have been the last one played and
// that leads to the required board, or to a free move.
func (p Position) checkLastMove() error {
	if p == Start() {
		return nil
	}
	waiter := p.Turn().Other()
	boards := bitboard.Full &^ p.board.Won[p.Turn()]
	if p.board.Lost() {
		boards = lastPlaces(p.board.Won[waiter])
	}
	var sentTo bitboard.Mask
	for ; boards != 0; boards &= boards - 1 {
		sentTo |= lastPlaces(p.board.Marks[boards.First()][waiter])
	}
	required, ok := p.Required()
	switch {
	case ok && p.board.Closed.Has(required):
		return fmt.Errorf("the %s board is closed, so it cannot be the required board", PlaceName(required))
	case ok && p.board.Marks == Start().board.Marks:
		return errors.New("the first move is free, so there is no required board")
	case sentTo == 0:
		return fmt.Errorf("none of %v's marks can have been the last move", waiter.Mark())
	case ok && !sentTo.Has(required):
		return fmt.Errorf("no last move by %v can have sent %v to the %s board", waiter.Mark(), p.Turn().Mark(), PlaceName(required))
	case !ok && !p.board.Over() && sentTo&p.board.Closed == 0:
		return fmt.Errorf("no last move by %v can have given %v a free move, so name the required board", waiter.Mark(), p.Turn().Mark())
	}
	return nil
}
