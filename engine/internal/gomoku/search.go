package gomoku

import "example.com/uttt/engine/internal/meter"

// A proven win in n plies scores win-n. Nothing else scores more than nearWin.
const (
	win     = 30000
	nearWin = 20000
)

// Depth is counted in half plies: a free move costs two, an answer to an open
// three costs one, and the block of a four is free.
const (
	onePly   = 2
	maxDepth = 30 * onePly
	// minDepth is how far past the horizon open threes are still answered.
	minDepth = -2
)

const (
	width    = 14 // moves tried where none is forced
	maxFours = 24 // in one chain
)

// A Searcher owns 1.6 MB and serves one goroutine at a time.
type Searcher struct {
	board    board
	results  table[result]
	failures table[noChain]
	meter    *meter.Meter
	// chainLimit is how many fours the search reads from each position.
	chainLimit int
}

// search is a fail-soft alpha-beta search. It tries only the likeliest moves,
// yet its wins and losses are proofs: a position counts as lost only when every
// move left out is known to lose.
func (s *Searcher) search(depth, ply, alpha, beta int) int {
	b := &s.board
	switch {
	case b.own(makesFive).size > 0:
		return win - ply - 1
	case b.other(makesFive).size > 1:
		return ply + 2 - win
	case b.empty == 0:
		return 0
	case b.other(makesFive).size == 1:
		return s.try(b.other(makesFive).first(), depth, ply, alpha, beta)
	case b.own(makesDouble).size > 0:
		return win - ply - 3
	case !s.meter.Spend():
		return b.evaluate()
	}

	known, hint := s.results.slot(b.hash), noPoint
	if known.hash == b.hash {
		score := delay(int(known.score), ply)
		if known.won() || known.lost() ||
			int(known.depth) >= depth && (known.atLeast && score >= beta || known.atMost && score <= alpha) {
			return score
		}
		hint = known.move
	}
	if c := s.fours(s.chainLimit, true, noPoint); c.plies > 0 {
		return win - ply - c.plies
	}
	threatened := b.other(makesDouble).size > 0
	if depth <= minDepth || depth <= 0 && !threatened {
		return b.evaluate()
	}

	var moves moveList
	best, cost := -nearWin, onePly
	if threatened {
		cost = 1
		if moves.addDefences(b, hint, depth > 0) {
			best = ply + 4 - win
		}
	} else {
		moves.addLikeliest(b, hint)
	}
	bestMove := moves.points[0]
	for i, at := range moves.points[:moves.n] {
		floor := max(alpha, best)
		if floor >= beta {
			break
		}
		reduction := 0
		if i >= 3 && !threatened && depth > 2*onePly {
			reduction = onePly
		}
		if score := s.scout(at, i == 0, depth-cost, reduction, ply, floor, beta); score > best {
			best, bestMove = score, at
		}
	}
	if !s.meter.Out() {
		*known = result{b.hash, int16(delay(best, -ply)), bestMove, int8(depth), best > alpha, best < beta}
	}
	return best
}

// scout scores a move. Unless it is expected to be good, a cheaper search first
// tries to show that it is no better than alpha.
func (s *Searcher) scout(at point, expected bool, depth, reduction, ply, alpha, beta int) int {
	if !expected && (reduction > 0 || beta > alpha+1) {
		if score := s.try(at, depth-reduction, ply, alpha, alpha+1); score <= alpha {
			return score
		}
	}
	return s.try(at, depth, ply, alpha, beta)
}

// try scores a move that does not make five.
func (s *Searcher) try(at point, depth, ply, alpha, beta int) int {
	s.board.play(at)
	score := -s.search(depth, ply+1, -beta, -alpha)
	s.board.undo(at)
	return score
}
