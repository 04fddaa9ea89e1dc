package search

import "example.com/uttt/engine/internal/bitboard"

// This file holds what [bitboard.MostBoards] changes: a side with no line left
// can still win, and the last mover can lose.

// bestResult returns the most that the viewer can still hope for if boards are
// counted: 1, 0 or -1. It supposes that the viewer wins every board that it can.
func (o overview) bestResult() int {
	if o.canWin() {
		return 1
	}
	return min(max(o.set(viableShift).Count()-o.set(rivalShift+wonShift).Count(), -1), 1)
}

// settleCount is settle for a move that leaves nobody a line of boards.
func settleCount(ply int, next overview) (Score, bool) {
	best := next.bestResult()
	if next.set(closedShift) == bitboard.Full {
		return Score(-best) * WinIn(ply+1), true
	}
	return 0, best == 0 && next.flipped().bestResult() == 0
}

// countBounds is boundsOf when boards are counted.
func countBounds(ply int, o overview, squares int) (floor, ceiling Score) {
	// The count comes no sooner than a move has closed each open board.
	open := 9 - o.set(closedShift).Count()
	floor, ceiling = -WinIn(ply+min(open, 2)), WinIn(ply+min(open, 3))
	if best := o.bestResult(); best < 1 {
		ceiling = Score(best) * WinIn(ply+squares)
	}
	if best := o.flipped().bestResult(); best < 1 {
		floor = Score(-best) * WinIn(ply+squares)
	}
	return floor, ceiling
}
