package review

import (
	"math"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// horizon is how many moves of a line, both sides', are searched for a reason.
const horizon = 10

// A gainKind is something that a side can get out of a move of Ultimate.
type gainKind uint8

const (
	boardWon gainKind = iota
	freeMove
	// twoMade is a side's first two in a row in a board, and twoBlocked stops the last one that its opponent has there.
	twoMade
	twoBlocked
	// markMade is any move that wins no board.
	markMade
	// The rest count in the balance, but are never a reason by themselves. A side is
	// cornered when it is held to a board with no safe square.
	opponentCornered
	safeChoices
	gameWon
)

// A gain is something that a side gets out of one move of a line.
type gain struct {
	kind gainKind
	side engine.Side
	// ply counts from the line's first move, and board is where that move is made.
	ply, board int
	// weight only ranks reasons. It is never shown, and no claim rests on it.
	weight float64
}

// A course is a line of Ultimate played out.
type course struct {
	moves []effect
	// positions has one more than moves.
	positions []*survey
	gains     []gain
}

// follow plays at most so many moves of a line, and stops at any that is illegal.
func follow(p ultimate.Position, line []engine.Move, most int) *course {
	c := &course{positions: []*survey{surveyOf(p)}}
	for ply, m := range line[:min(len(line), most)] {
		e, legal := effectOf(c.positions[ply].Position, m)
		if !legal {
			break
		}
		c.moves, c.positions = append(c.moves, e), append(c.positions, surveyOf(e.after.(ultimate.Position)))
		c.noteGains(ply)
	}
	return c
}

// alone returns the course of one move.
func alone(e effect) *course { return follow(e.before.(ultimate.Position), []engine.Move{e.move}, 1) }

// noteGains weighs what a move does. Later moves count for less: they are less
// sure to be played, and harder to learn from.
func (c *course) noteGains(ply int) {
	e, before, after := c.moves[ply], c.positions[ply], c.positions[ply+1]
	mover, opponent, board := before.Turn(), after.Turn(), e.board()
	note := func(happens bool, kind gainKind, side engine.Side, weight float64) {
		if happens {
			c.gains = append(c.gains, gain{kind, side, ply, board, weight * math.Pow(0.75, float64(ply/2))})
		}
	}
	worth := before.worth(board)
	note(e.winsBoard(), boardWon, mover, 0.3+4.4*worth)
	note(e.givesFreeMove(), freeMove, opponent, 1.3)
	note(before.holds[mover][board] < twoInARow && after.holds[mover][board] == twoInARow, twoMade, mover, 0.2+1.2*worth)
	note(!e.winsBoard() && before.holds[opponent][board] == twoInARow && after.holds[opponent][board] < twoInARow, twoBlocked, mover, 0.2+1.2*worth)
	note(!e.winsBoard(), markMade, mover, 2*worth)
	safe := before.safeSquares()
	_, held := before.Required()
	note(held && safe == 0, opponentCornered, opponent, 0.7)
	note(true, safeChoices, mover, float64(min(safe, 4))/4)
	note(after.Outcome() == mover.Wins(), gameWon, mover, 2)
	note(after.Outcome() == opponent.Wins(), gameWon, opponent, 2)
}

// find returns the first gain that passes a test.
func (c *course) find(test func(gain) bool) (gain, bool) {
	for _, g := range c.gains {
		if test(g) {
			return g, true
		}
	}
	return gain{}, false
}

// does reports whether the move at a ply gains something of a kind.
func (c *course) does(ply int, kind gainKind) bool {
	_, found := c.find(func(g gain) bool { return g.ply == ply && g.kind == kind })
	return found
}

// like returns the first gain of the same kind for the same side, and in the same
// board unless it is a free move.
func (c *course) like(g gain) (gain, bool) {
	return c.find(func(other gain) bool {
		return other.kind == g.kind && other.side == g.side && (other.board == g.board || g.kind == freeMove)
	})
}

// returnsFreeMove reports whether g is a free move that is given with another, later in the line.
func (c *course) returnsFreeMove(g gain) bool {
	return g.kind == freeMove && c.does(g.ply-1, freeMove)
}
