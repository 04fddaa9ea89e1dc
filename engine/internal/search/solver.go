package search

import (
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/shape"
)

// prove decides whether the exact score at a ply reaches target. It returns a
// lower bound at or above target, or else an upper bound below it. The position
// must not be settled. If it seems hopeless, every move will probably be tried, so
// their order matters less.
func (s *Searcher) prove(ply int, target Score, hopeless bool) Score {
	if !s.visit() {
		return 0
	}
	key := s.key(ply)
	slot, first := s.proofs.slot(key), bitboard.NoMove
	low, high := s.bounds(ply)
	if slot.key == key {
		low, high = slot.bounds(ply)
		first = slot.move
	}
	if low >= target {
		return low
	}
	if high < target {
		return high
	}

	best, bestMove, options := s.sift(ply, target)
	s.order(ply, options, target, first, hopeless)
	for i := 0; i < len(options) && best < target; i++ {
		c := pick(options[i:])
		s.play(ply, c.move)
		score := -s.prove(ply+1, 1-target, c.doubt == promising)
		s.undo(ply)
		if score > best {
			best, bestMove = score, c.move
		}
		if merit := &s.merits[ply&1][c.move]; score >= target {
			*merit += (maxMerit - *merit) >> 3
		} else if !hopeless {
			*merit -= (maxMerit + *merit) >> 3
		}
	}
	if s.stopped {
		return 0
	}
	if best >= target {
		low = best
	} else {
		high, bestMove = best, first
	}
	*slot = proof{key, int16(low.later(ply)), int16(high.later(ply)), bestMove}
	return best
}

// sift returns the moves at a ply that need a search, and the best of the rest
// with its bound. It stops at a move that is known to reach target.
func (s *Searcher) sift(ply int, target Score) (best Score, bestMove bitboard.Move, options []child) {
	f, mover := &s.frames[ply], ply&1
	flipped, n := f.overview.flipped(), 0
	best, bestMove = -infinity, bitboard.NoMove
	for boards := f.playable; boards != 0; boards &= boards - 1 {
		board := boards.First()
		rivals, xs := &s.shapes.Shapes[s.boards[mover^1][board]], &s.shapes.Shapes[s.boards[0][board]]
		rest := f.key - uint64(s.boards[0][board])*keyFactors[board]
		for squares := rivals.Empty; squares != 0; squares &= squares - 1 {
			square := squares.First()
			next := s.with(flipped, board, rivals.Next[shape.Rival][square])
			low, settled := s.settle(ply, next, square)
			high := low
			if !settled {
				floor, ceiling := s.boundsOf(ply+1, next, f.open-1)
				key := withTurn(rest+uint64(xs.Next[mover][square])*keyFactors[board], ply+1, next.playable(square))
				if slot := s.proofs.slot(key); slot.key == key {
					floor, ceiling = slot.bounds(ply + 1)
				}
				low, high = -ceiling, -floor
			}
			switch m := bitboard.NewMove(board, square); {
			case low >= target:
				return low, m, nil
			case high < target:
				best = max(best, high)
			default:
				f.children[n] = child{move: m}
				n++
			}
		}
	}
	return best, bestMove, f.children[:n]
}

// proveMove is prove for a move made at a ply.
func (s *Searcher) proveMove(ply int, c child, target Score) Score {
	if c.settled() {
		return Score(c.score)
	}
	s.play(ply, c.move)
	score := -s.prove(ply+1, 1-target, false)
	s.undo(ply)
	return score
}

// reaches reports whether a root move is proven to score at least target,
// proving it one way or the other if the limits allow.
func (s *Searcher) reaches(r *root, target Score) bool {
	if r.low < target && target <= r.high {
		switch score := s.proveMove(s.origin, r.child, target); {
		case s.stopped:
		case score >= target:
			r.low = score
		default:
			r.high = score
		}
		r.setScore(r.score)
	}
	return r.low >= target
}

// classify proves which of the best moves win, draw and lose, and that no other
// does better.
func (s *Searcher) classify(lines int) {
	for i := 0; i < len(s.roots) && !s.stopped; i++ {
		r := &s.roots[i]
		switch {
		case i >= lines && s.roots[lines-1].low > 0:
			return
		case i >= lines && s.roots[lines-1].low == 0:
			s.reaches(r, 1)
		case r.score > likelyWin:
			_ = s.reaches(r, 1) || s.reaches(r, 0)
		default:
			_ = s.reaches(r, 0) && s.reaches(r, 1)
		}
		if i < lines || r.proven() {
			promote(s.roots[:i+1], lines)
		}
	}
	rank(s.roots[:lines])
}

// likelyWin is the estimate above which the solver looks for a win first.
const likelyWin = 200

// measure finds how long the decided wins and losses among the best moves take,
// so that they are ranked by the quickest win and the slowest loss.
func (s *Searcher) measure(lines int) {
	for i := range lines {
		rest := s.roots[i:]
		for rest[0].score != 0 && !s.stopped {
			if best := &rest[0]; best.score < 0 {
				if s.reaches(best, best.high) {
					break
				}
			} else if !s.anyReaches(rest, best.low+1) {
				break
			}
			rank(rest)
		}
	}
	rank(s.roots[:lines])
}

func (s *Searcher) anyReaches(roots []root, target Score) bool {
	for i := range roots {
		if s.reaches(&roots[i], target) {
			return true
		}
	}
	return false
}
