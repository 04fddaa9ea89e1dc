package gomoku

import (
	"math"

	"example.com/uttt/engine/internal/meter"
)

// A proven win in n plies scores win-n. A win against every defence that was
// tried scores nearWin, and nothing else more than maxEstimate.
const (
	win         = 30000
	nearWin     = 20000
	maxEstimate = 16 * logit
)

// A Searcher owns 2.2 MB and serves one goroutine at a time. The zero value has
// the shipped weights.
type Searcher struct {
	// Model, unless nil, replaces them.
	Model *Model

	board    board
	results  table[result]
	failures table[noChain]
	lists    [Size*Size + 1][Size * Size]int32
	// history adds to the urge of the points that have served each side well.
	history [2][points]int16
	zone    pointSet
	meter   *meter.Meter
	// chainLimit is how many fours the search reads from each position.
	chainLimit int
}

// search is a fail-soft alpha-beta search. It follows a move further the likelier
// it is and leaves most out, yet its wins and losses are proofs: a position counts
// as lost only when every move left out is known to lose.
func (s *Searcher) search(depth, ply, alpha, beta int) int {
	b := &s.board
	switch {
	case b.can(makesFive) > 0:
		return win - ply - 1
	case b.faces(makesFive) > 1:
		return ply + 2 - win
	case !b.empty.any():
		return 0
	case b.faces(makesFive) == 1:
		s.meter.Spend()
		return s.try(b.other(makesFive).first(), depth, ply, alpha, beta)
	case b.can(makesDouble) > 0:
		s.meter.Spend()
		return win - ply - 3
	case !s.meter.Spend():
		return b.evaluate()
	}

	hint := noPoint
	if known := s.results.slot(b.hash); known.hash == b.hash {
		score := delay(int(known.score), ply)
		if known.won() || known.lost() ||
			int(known.depth) >= depth && (known.atLeast && score >= beta || known.atMost && score <= alpha) {
			return score
		}
		hint = known.move
	} else if c := s.fours(s.chainLimit, true, noPoint); c.plies > 0 {
		return win - ply - c.plies
	}
	if b.faces(makesDouble) == 0 {
		if score, enough := s.shortcut(depth, ply, alpha, beta); enough {
			return score
		}
	}
	best, move := s.expand(depth, ply, alpha, beta, hint)
	if !s.meter.Out() {
		*s.results.slot(b.hash) = result{b.hash, int16(delay(best, -ply)), int16(depth), move, best > alpha, best < beta}
	}
	return best
}

// shortcut tries to score a position without an open three by less than a look at its moves.
func (s *Searcher) shortcut(depth, ply, alpha, beta int) (score int, enough bool) {
	b := &s.board
	score = b.evaluate()
	switch {
	case depth <= 0:
		return score, true
	case beta > alpha+1:
		return 0, false
	case score+mostGain(depth) <= alpha:
		return score, true
	case score < beta || b.faces(makesFourAndThree) > 0:
		return 0, false
	case score-mostLoss(depth) >= beta:
		return score, true
	case depth < passDepth || b.last[b.turn&1^1] == noPoint:
		return 0, false
	}
	// If even a pass is good enough, some move is.
	last := b.last
	b.last[b.turn&1] = noPoint
	b.pass()
	score = -s.search(depthAfterPass(depth), ply+1, -beta, -alpha)
	b.pass()
	b.last = last
	return min(score, maxEstimate), score >= beta && beta > -nearWin
}

// expand returns the best of the moves that are likely enough for a depth.
func (s *Searcher) expand(depth, ply, alpha, beta int, hint point) (best int, bestMove point) {
	candidates, plies := s.candidates()
	threatened := plies > 0
	moves := s.list(&candidates, threatened, hint)
	if len(moves) == 0 {
		return s.board.evaluate(), noPoint
	}
	best, cost := ply+plies-win, defenceCost
	switch {
	case !threatened:
		best, cost = -nearWin, freeCost
	case s.board.faces(makesDouble) > 0:
		cost = blockCost
	}
	top := math.MinInt
	for rank := range moves {
		at, urge := moves.pick(rank)
		if at == hint {
			urge -= hintUrge
		}
		top = max(top, urge)
		left, reduction := depth-cost, lateness(rank, top-urge)
		if rank > 0 && (s.meter.Out() || depth+slack < reduction && (best > -nearWin || depth+lostSlack < reduction)) {
			return max(best, -nearWin), bestMove
		}
		if s.board.threat(s.board.turn, at) >= makesFour {
			left = depth - fourCost
		}
		floor := max(alpha, best)
		score := s.scout(at, rank == 0, left, reduction, ply, floor, beta)
		if score > best || rank == 0 {
			best, bestMove = max(best, score), at
		}
		if best >= beta || best > nearWin {
			if depth > 0 {
				s.learn(moves[:rank+1], depth)
			}
			return max(best, -nearWin), bestMove
		}
	}
	return best, bestMove
}

// scout scores a move. Unless it is expected to be good, a cheaper search first
// tries to show that it is no better than alpha.
func (s *Searcher) scout(at point, expected bool, depth, reduction, ply, alpha, beta int) int {
	s.board.play(at)
	score := alpha + 1
	if !expected && reduction > 0 && depth > 0 {
		score = -s.search(depth-reduction, ply+1, -alpha-1, -alpha)
	}
	if !expected && score > alpha && beta > alpha+1 {
		score = -s.search(depth, ply+1, -alpha-1, -alpha)
	}
	if score > alpha {
		score = -s.search(depth, ply+1, -beta, -alpha)
	}
	s.board.undo()
	return score
}

// try scores a move that does not make five.
func (s *Searcher) try(at point, depth, ply, alpha, beta int) int {
	return s.scout(at, true, depth, 0, ply, alpha, beta)
}
