package search

import (
	"math/bits"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/shape"
)

// The solver's doubt about a move is only whether it expects it to reach the target.
const (
	promising = iota + 1
	doubtful
)

const (
	// A move is promising if the net scores it this far above a draw when a win is
	// needed, or no further below when a draw is enough.
	promise = 150
	// With more open squares a mistake is so dear that even the moves of a hopeless
	// position are shown to the net.
	cheapSquares = 14
)

// What makes a proof short, as scores.
const (
	provedBefore      = 2 * maxEstimate
	maxMerit          = 150
	perDoubledReplies = -90
	perSquareRemoved  = 35
	perRivalLine      = -200
	forBoardWon       = 40
	forMatchPoint     = 100
)

// order scores the moves that the solver has to choose from at a ply. The first
// has proved something there before.
func (s *Searcher) order(ply int, options []child, target Score, first bitboard.Move, hopeless bool) {
	doubt, bar := uint8(promising), Score(-promise)
	if hopeless {
		doubt = doubtful
	}
	if target > 0 {
		bar = promise
	}
	if len(options) == 1 {
		options[0].doubt = doubt
		return
	}
	askNet := !hopeless || s.frames[ply].open > cheapSquares
	for i := range options {
		c := &options[i]
		score := Score(s.merits[ply&1][c.move]) + s.brevity(ply, c.move, target == 0)
		if askNet {
			value := s.judge(ply, c.move)
			if score, doubt = score+value, doubtful; value > bar {
				doubt = promising
			}
		}
		if c.move == first {
			score += provedBefore
		}
		c.score, c.doubt = int16(score), doubt
	}
}

// brevity favours a move that leaves few replies and few squares. If a draw is enough,
// it also favours one that leaves the rival few lines of boards.
func (t *tree) brevity(ply int, m bitboard.Move, drawIsEnough bool) Score {
	f, boards, shapes := &t.frames[ply], &t.boards[ply&1], &t.shapes.Shapes
	before := &shapes[boards[m.Board()]]
	after := before.Next[shape.Viewer][m.Square()]
	removed, replies := before.Empty.Count()-shapes[after].Empty.Count(), shapes[boards[m.Square()]].Empty.Count()
	if m.Square() == m.Board() {
		replies -= removed
	}
	if replies == 0 {
		replies = f.open - removed
	}
	// Squaring makes the logarithm twice as fine.
	score := perDoubledReplies*(bits.Len(uint(replies*replies))-1)/2 + perSquareRemoved*removed
	next := t.with(f.overview, m.Board(), after)
	if drawIsEnough && t.rule == bitboard.Standard {
		score += perRivalLine * next.set(rivalShift+viableShift).LineCount()
	}
	if after == shape.Won {
		score += forBoardWon
	}
	if next.matchPoints() != 0 {
		score += forMatchPoint
	}
	return Score(score)
}
