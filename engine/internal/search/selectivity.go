package search

import (
	"math"

	"example.com/uttt/engine/internal/bitboard"
)

// onePly is the unit of depth, which lets reductions be fractions of a ply.
const onePly = 16

// These were tuned together by self-play. Margins are scores, for a move of
// typical doubt. Reductions and extensions are depths.
const (
	futilityBase   = 27
	futilityPerPly = 32
	cutBase        = 38
	cutPerPly      = 78
	aspiration     = 44

	forcedExtension    = 23
	firstExtension     = 10
	doubtExtension     = 27 // for 32 more doubt than is typical
	principalExtension = 8
	belowBarReduction  = 47 // for each logit below the score to beat
	belowTopReduction  = 42 // for each logit below the first move
	lateBase           = 5
	lateWeight         = 21 // 32nds of the lateness
	rootLateWeight     = 10
	freeMoveReduction  = 6  // for a move that lets the rival play anywhere
	newReduction       = 14 // 64ths of the depth past three plies, for a position not met before
	// staleDepth is how much shallower a stored result may be and still serve.
	staleDepth = 11

	// doubtWeight is the 1280ths by which a unit of doubt widens a margin.
	doubtWeight = 50
	// A child's score moves so many 16ths of the way to a search's.
	learnUp   = 10
	learnDown = 7

	// The best of several moves is likely to be one that the net overrates, so each
	// loses so many 64ths of the error expected in it, and a little more.
	caution     = 11
	cautionBase = 8
	// leafBlend is the weight of a leaf's own score, if its best move's is 16.
	leafBlend = 6

	// A correction moves correctionRate 256ths of the way to the surprise times the
	// depth times correctionWeight 1024ths, each of those up to a limit.
	correctionRate   = 19
	correctionWeight = 14
	maxSurprise      = 110
	trustedDepth     = 88
)

const (
	typicalDoubt = 20
	// maxMargin keeps an estimate from passing for a win or a loss.
	maxMargin = int(slowestWin - maxEstimate - 1)
)

// futilityMargin is how far below the score to beat a move is not worth a search.
func futilityMargin(depth int) int { return futilityBase + futilityPerPly*(depth-2*onePly)/onePly }

// cutMargin is how far above beta a move needs no search.
func cutMargin(depth int) int { return cutBase + cutPerPly*(depth-2*onePly)/onePly }

// firstVisitDepth is less than depth, as only the net has ordered the moves so far.
func firstVisitDepth(depth int) int { return depth - (depth-3*onePly)*newReduction/64 }

var latenessTable = func() (table [32][bitboard.MaxMoves]uint8) {
	for plies := 1; plies < len(table); plies++ {
		for rank := range table[plies] {
			table[plies][rank] = uint8(onePly * math.Log(float64(plies)) * math.Log(float64(rank+1)))
		}
	}
	return table
}()

// lateness is a depth that grows with the logarithms of the depth and of the rank of a move.
func lateness(depth, rank int) int {
	return int(latenessTable[min(depth/onePly, len(latenessTable)-1)][rank])
}

var spreads = func() (table [256]int16) {
	for doubt := 1; doubt < len(table); doubt++ {
		table[doubt] = int16(max(256+(doubt-typicalDoubt)*doubtWeight/5, 16))
	}
	return table
}()

// spread says how far to distrust the score, where 256 is typical. It is 0 for a
// settled move.
func (c child) spread() int { return int(spreads[c.doubt]) }

// less returns the score less a margin that grows with the doubt.
func (c child) less(margin int) Score {
	return Score(int(c.score) - min(max(margin*c.spread()>>8, -maxMargin), maxMargin))
}

// reduction is more for a move that is surely below bar, and less for a doubtful one.
func (c child) reduction(bar Score) int {
	return max(int(bar)-int(c.score), 0)*belowBarReduction/c.spread() - (int(c.doubt)-typicalDoubt)*doubtExtension/32
}

// lateReduction is added for a move that comes after some others, of which the
// first scored top.
func (c child) lateReduction(top Score, depth, rank int, principal bool) int {
	reduction := lateBase + lateness(depth, rank)*lateWeight/32 + max(int(top)-int(c.score), 0)*belowTopReduction/c.spread()
	if principal {
		reduction -= principalExtension
	}
	return reduction
}

// surprise returns how far the result of a search is above the score.
func (c child) surprise(result Score) int {
	if c.settled() {
		return 0
	}
	return int(min(max(result, -maxEstimate), maxEstimate)) - int(c.score)
}

// learn moves the score towards the result of a search.
func (c *child) learn(surprise int) {
	rate := learnUp
	if surprise < 0 {
		rate = learnDown
	}
	c.score += int16(surprise * rate / 16)
}

// blend moves the score of the best move at a leaf towards what was expected of
// the leaf itself. The net errs on both, and less on their mean.
func (s Score) blend(expected Score) Score {
	return s.plus((expected - s) * leafBlend / (16 + leafBlend))
}
