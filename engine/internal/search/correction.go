package search

import (
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/shape"
)

// Corrections learn, during a search, by how much the net misjudges one side's
// moves. There is one for the move itself and one for each of its traits, in 16ths
// of a score.
type corrections struct{ move, overview, decided, left, sentTo [1 << traitBits]int16 }

const traitBits = 9

// traits hash what a move leads to: the large board, its closed boards alone, the
// shape that the move leaves, and that of the board it sends to.
type traits struct{ overview, decided, left, sentTo uint64 }

func traitsOf(m bitboard.Move, next overview, left, sentTo shape.ID) traits {
	const factor, shift = 0x9e3779b97f4a7c15, 64 - traitBits
	return traits{
		uint64(next) * factor >> shift,
		uint64(next&decidedSets) * factor >> shift,
		(uint64(left)<<4 | uint64(m.Board())) * factor >> shift,
		(uint64(sentTo)<<4 | uint64(m.Square())) * factor >> shift,
	}
}

// of returns what to add to the net's score for a move.
func (c *corrections) of(m bitboard.Move, t traits) Score {
	return Score(c.move[m]+c.overview[t.overview]+c.decided[t.decided]+c.left[t.left]+c.sentTo[t.sentTo]) >> 4
}

// learn notes that a search to some depth found a move better than its score by surprise.
func (c *corrections) learn(m bitboard.Move, t traits, surprise, depth int) {
	aim := min(max(surprise, -maxSurprise), maxSurprise) * min(depth, trustedDepth) * correctionWeight >> 6
	approach := func(x *int16) { *x += int16((aim - int(*x)) * correctionRate >> 8) }
	approach(&c.move[m])
	approach(&c.overview[t.overview])
	approach(&c.decided[t.decided])
	approach(&c.left[t.left])
	approach(&c.sentTo[t.sentTo])
}

// traitsAfter returns the traits of the move last made at a ply.
func (t *tree) traitsAfter(ply int, m bitboard.Move) traits {
	next := &t.frames[ply+1]
	sentTo := t.boards[ply&1^1][m.Square()]
	if m.Square() == m.Board() {
		sentTo = next.after[0]
	}
	return traitsOf(m, next.overview, next.after[0], sentTo)
}
