package review

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
)

// missed words a gain of the mover's after the better move.
func (c comparison) missed(g gain) Explanation {
	board, better, count := phrase.Board(g.board), c.betterMove(), movesBy(g.ply)
	switch {
	case g.kind == boardWon && g.ply == 0:
		return explanation(MissedBoard, engine.NewMessage("passes-up-board", "It passes up %v, which %v wins.", "board", board, "move", better), nil)
	case g.kind == boardWon:
		return c.boardMissedLater(g)
	case g.kind == freeMove:
		return c.freeMoveMissed(g)
	case g.kind == markMade:
		return explanation(KeyBoard,
			engine.NewMessage("plays-in-lesser-board", "It plays in %v, with every open board to choose from.", "board", phrase.Board(c.played.moves[0].board())),
			engine.NewMessage("plays-in-key-board", "%v plays in %v, which lies on more lines of boards: %v are open to %v.",
				"move", better, "board", board, "count", c.linesThrough(g.side, g.board), "mover", c.you))
	case g.kind == twoMade && g.ply == 0:
		return explanation(TwoInARow, missesTwo(board),
			engine.NewMessage("makes-two", "%v makes it, so that sending %v there would cost %v the board.", "move", better, "mover", c.you, "side", c.they))
	case g.kind == twoMade:
		return explanation(TwoInARow, missesTwo(board),
			engine.NewMessage("makes-two-later", "After %[1]v, %[2]v is expected to get it within %[3]v moves, so that sending %[2]v there would cost %[4]v the board.",
				"move", better, "mover", c.you, "count", count, "side", c.they))
	case g.ply == 0:
		return explanation(Block, c.missesBlock(board), c.blocks())
	}
	return explanation(Block, c.missesBlock(board),
		engine.NewMessage("blocks-later", "After %v, %v is expected to block it within %v moves.", "move", better, "mover", c.you, "count", count))
}

func missesTwo(board *engine.Message) *engine.Message {
	return engine.NewMessage("misses-two", "It misses a chance of two in a row in %v.", "board", board)
}

func (c comparison) missesBlock(board *engine.Message) *engine.Message {
	return engine.NewMessage("misses-block", "It misses a chance to block %v's two in a row in %v.", "side", c.they, "board", board)
}

func (c comparison) blocks() *engine.Message {
	return engine.NewMessage("blocks-two", "%v blocks it, so that %v could be sent there safely.", "move", c.betterMove(), "side", c.they)
}

// boardMissedLater also says what leads to the win, where that is simple.
func (c comparison) boardMissedLater(g gain) Explanation {
	better, move, count := c.betterMove(), c.better.moves[g.ply].notation(), movesBy(g.ply)
	fault := engine.NewMessage("misses-board", "It misses a chance to win %v.", "board", phrase.Board(g.board))
	switch {
	case c.forced(g):
		e := explanation(NoSafeSquare, fault, c.corners(g.ply-1))
		e.Contrast = append(e.Contrast, thenWins(c.you, phrase.Board(g.board), move))
		return e
	case c.better.does(0, twoMade) && c.better.moves[0].board() == g.board:
		return explanation(MissedBoard, fault,
			engine.NewMessage("makes-two-to-win", "%v makes two in a row there, and %v is expected to win it within %v moves.", "move", better, "mover", c.you, "count", count))
	}
	return explanation(MissedBoard, fault,
		engine.NewMessage("wins-board-later", "After %v, %v is expected to win it within %v moves, with %v.", "move", better, "mover", c.you, "count", count, "later", move))
}

// corners says that the opponent has no safe square at a ply of the better line.
func (c comparison) corners(ply int) *engine.Message {
	board := phrase.Board(c.better.moves[ply].board())
	if ply == 1 {
		return engine.NewMessage("corners", "%v sends %v to %v, where every move gives %v a board or a free move.",
			"move", c.betterMove(), "side", c.they, "board", board, "mover", c.you)
	}
	return engine.NewMessage("corners-later", "After %v, %v is expected to run out of safe squares in %v within %v moves.",
		"move", c.betterMove(), "side", c.they, "board", board, "count", movesBy(ply))
}

func (c comparison) freeMoveMissed(g gain) Explanation {
	fault := engine.NewMessage("misses-free-move", "It misses a chance of a free move.")
	if c.forced(g) {
		return explanation(NoSafeSquare, fault, c.corners(g.ply))
	}
	return explanation(FreeMove, fault,
		engine.NewMessage("earns-free-move", "After %v, %v is expected to have nothing better in %v than %v, which gives %v one.",
			"move", c.betterMove(), "side", c.they, "board", phrase.Board(g.board), "later", c.better.moves[g.ply].notation(), "mover", c.you))
}
