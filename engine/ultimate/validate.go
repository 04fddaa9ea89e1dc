package ultimate

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/phrase"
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
	return phrase.CheckCounts(x, o, p.Turn())
}

func (p Position) checkLines() error {
	for board, marks := range p.board.Marks {
		if marks[engine.First].HasLine() && marks[engine.Second].HasLine() {
			return engine.NewMessage("board-two-lines", "both X and O have a line in %v", "board", phrase.Board(board))
		}
		for side, own := range marks {
			if own != 0 && lastPlaces(own) == 0 {
				return engine.NewMessage("board-played-on", "%v has played on in %v after winning it", "mark", engine.Side(side).Mark(), "board", phrase.Board(board))
			}
		}
	}
	mover, waiter := p.Turn(), p.Turn().Other()
	switch {
	case p.board.Won[mover].HasLine() && p.board.Lost():
		return engine.NewMessage("two-winners", "both X and O have three boards in a row")
	case p.board.Won[mover].HasLine():
		return engine.NewMessage("moved-after-loss", "%v has moved after %v won the game", "mark", waiter.Mark(), "winner", mover.Mark())
	case p.board.Lost() && lastPlaces(p.board.Won[waiter]) == 0:
		return engine.NewMessage("moved-after-win", "%v has played on after winning the game", "mark", waiter.Mark())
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
		return engine.NewMessage("required-closed", "%v is closed, so it cannot be the required board", "board", phrase.Board(required))
	case ok && p.board.Marks == Start().board.Marks:
		return engine.NewMessage("first-move-free", "the first move is free, so there is no required board")
	case sentTo == 0:
		return engine.NewMessage("no-last-move", "none of %v's marks can have been the last move", "mark", waiter.Mark())
	case ok && !sentTo.Has(required):
		return engine.NewMessage("not-sent-there", "no last move by %v can have sent %v to %v", "mark", waiter.Mark(), "mover", p.Turn().Mark(), "board", phrase.Board(required))
	case !ok && !p.board.Over() && sentTo&p.board.Closed == 0:
		return engine.NewMessage("not-a-free-move", "no last move by %v can have given %v a free move, so name the required board", "mark", waiter.Mark(), "mover", p.Turn().Mark())
	}
	return nil
}
