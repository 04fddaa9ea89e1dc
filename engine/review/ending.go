package review

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
)

// ending explains a forced win by how it ends, given both lines in whole. It is the
// mover's win that is missed, or else the opponent's that is allowed.
func (c comparison) ending(missed bool) Explanation {
	line, other, winner := c.played, c.better, c.mover.Other()
	if missed {
		line, other, winner = c.better, c.played, c.mover
	}
	end := line.end()
	if end.Outcome() != winner.Wins() || other.end().Outcome() == winner.Wins() {
		return Explanation{}
	}
	boards := end.WinningLine()
	if boards == nil {
		return c.countedOut(end, missed)
	}
	won, last := row(boards), line.moves[len(line.moves)-1]
	board, stop := phrase.Board(last.board()), other.closing(winner, won)
	if missed {
		e := explanation(LineOfBoards, nil,
			engine.NewMessage("would-complete", "After %v, %v is expected to complete %v by winning %v.", "move", c.betterMove(), "mover", c.you, "line", won.name(), "board", board))
		if stop != nil {
			e.Faults = sentences(engine.NewMessage("line-blocked", "%v is expected to block %v in time, in %v.", "side", c.they, "line", won.name(), "board", phrase.Board(stop.board())))
		}
		return e
	}
	e := explanation(LineOfBoards,
		engine.NewMessage("leaves-line", "It leaves %v open, and %v is expected to complete it by winning %v.", "line", won.name(), "side", c.they, "board", board), nil)
	if stop != nil {
		e.Contrast = sentences(engine.NewMessage("would-block", "After %v, %v is expected to block that line in %v.", "move", c.betterMove(), "mover", c.you, "board", phrase.Board(stop.board())))
	}
	return e
}

func (c *course) end() *survey { return c.positions[len(c.moves)] }

// closing returns the opponent's move after which a side can no longer make a line of boards, or nil.
func (c *course) closing(side engine.Side, r row) *effect {
	for ply := range c.moves {
		if !c.positions[ply+1].open(side, r) {
			return &c.moves[ply]
		}
	}
	return nil
}

// countedOut explains a win with no line, by the count of boards.
func (c comparison) countedOut(end *survey, missed bool) Explanation {
	yours, theirs := end.BoardsWon(c.mover), end.BoardsWon(c.mover.Other())
	if missed {
		return explanation(BoardCount, nil,
			engine.NewMessage("would-outcount", "After %v, %v is expected to win on boards, by %v to %v.", "move", c.betterMove(), "mover", c.you, "most", yours, "fewest", theirs))
	}
	return explanation(BoardCount, engine.NewMessage("outcounted", "%v is expected to win on boards, by %v to %v.", "side", c.they, "most", theirs, "fewest", yours), nil)
}
