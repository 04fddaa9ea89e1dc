package review

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
	"example.com/uttt/engine/variant"
)

// Remarks says what a move does by the rules alone, for a reader who steps through
// a line. A quiet move has none.
func Remarks(v variant.Variant, p engine.Position, m engine.Move) []*engine.Message {
	e, legal := effectOf(p, m)
	switch {
	case !legal:
		return nil
	case e.winsGame():
		return sentences(winsGame())
	case !e.small.exist:
		return sentences(threat(e))
	}
	you, they, board := sideName(v, p.Turn()), opponentIn(v, p), phrase.Board(e.board())
	c := alone(e)
	var remarks []*engine.Message
	switch {
	case e.winsBoard():
		remarks = sentences(winsBoard(e), stakeOf(c.positions[0], c.end(), e.board(), you, they))
	case c.does(0, twoBlocked):
		remarks = sentences(blocksLine(e, they))
	case c.does(0, twoMade):
		remarks = sentences(engine.NewMessage("two-made", "It makes two in a row in %v.", "board", board))
	}
	switch {
	case e.givesFreeMove():
		remarks = append(remarks, givesFreeMove(they))
	case e.small.sends && c.end().safeSquares() == 0:
		remarks = append(remarks, engine.NewMessage("leaves-no-safe-square", "%v now has no safe square.", "side", they))
	}
	return remarks
}

func winsGame() *engine.Message { return engine.NewMessage("wins-game", "It wins the game.") }

func winsBoard(e effect) *engine.Message {
	return engine.NewMessage("wins-board", "It wins %v.", "board", phrase.Board(e.board()))
}

func blocksLine(e effect, opponent *engine.Message) *engine.Message {
	return engine.NewMessage("blocks-line", "It blocks %v's line in %v.", "side", opponent, "board", phrase.Board(e.board()))
}

func givesFreeMove(opponent *engine.Message) *engine.Message {
	return engine.NewMessage("gives-free-move", "It gives %v a free move.", "side", opponent)
}

// threat names what a move on a flat board threatens, or returns nil.
func threat(e effect) *engine.Message {
	switch threats := e.threats(); len(threats) {
	case 0:
		return nil
	case 1:
		return engine.NewMessage("threatens", "It threatens to win with %v.", "move", e.before.FormatMove(threats[0]))
	}
	one, another := e.fork()
	return engine.NewMessage("makes-fork", "It makes a fork, threatening both %v and %v.", "one", one, "another", another)
}
