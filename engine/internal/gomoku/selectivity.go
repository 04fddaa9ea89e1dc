package gomoku

import "math"

// Depth is counted in sixteenths of a ply. The numbers in this file were tuned
// together, by self-play.
const (
	onePly   = 16
	maxDepth = 40 * onePly
)

// What a move takes from the depth. The block of a four is free.
const (
	freeCost    = onePly
	fourCost    = 13
	defenceCost = 6 // against a chain of fours
	blockCost   = 4 // of an open three
)

// A move is left out if it is later than the depth by more than slack, or by
// more than lostSlack while every move before it has lost.
const (
	slack     = 17
	lostSlack = 32
)

// A position is tried with a pass from passDepth on.
const passDepth = 4 * onePly

func depthAfterPass(depth int) int { return depth*3/4 - 3*onePly }

// mostGain and mostLoss say how far a search of some depth is likely to move a score.
func mostGain(depth int) int { return 200 + 270*depth/onePly }
func mostLoss(depth int) int { return 20 + 64*depth/onePly }

// aspiration is the first margin around the last score of a move at the root.
const aspiration = 60

// mostHistory is the most that a point's record adds to its urge, or takes from it.
const mostHistory = 3 * Unit

// lateness returns how much less deeply to search the move of a rank, whose urge
// falls short of the best by gap.
func lateness(rank, gap int) int { return (14*int(rankLogs[rank]) + 11*gap) / Unit }

// rootLateness is more patient.
func rootLateness(rank, gap int) int { return lateness(rank, gap) * 13 / 16 }

// rankLogs holds the logarithm of each rank, counted from 1, times [Unit].
var rankLogs = func() (logs [Size * Size]int16) {
	for rank := range logs {
		logs[rank] = int16(math.Round(Unit * math.Log(float64(rank+1))))
	}
	return logs
}()
