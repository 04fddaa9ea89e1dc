package search

import (
	"math/bits"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/shape"
)

// prove decides whether the exact score at a ply reaches target. It returns a
// lower bound at or above target, or else an upper bound below it. The position
// must not be settled.
func (s *Searcher) prove(ply int, target Score) Score {
	if !s.visit() {
		return 0
	}
	key := s.key(ply)
	slot, first := s.proofs.slot(key), bitboard.NoMove
	low, high := s.bounds(ply)
	if slot.key == key {
		low, high, first = Score(slot.low).later(-ply), Score(slot.high).later(-ply), slot.move
	}
	if low >= target {
		return low
	}
	if high < target {
		return high
	}

	best, bestMove := -infinity, first
	if first != bitboard.NoMove {
		best = s.proveMove(ply, child{move: first, doubt: 1}, target)
	}
	if best < target {
		children := s.children(ply)
		s.preferShortProofs(ply, children, target == 0 && s.rule == bitboard.Standard)
		for i := 0; i < len(children) && best < target; i++ {
			if c := pick(children[i:]); c.move != first {
				if score := s.proveMove(ply, c, target); score > best {
					if best, bestMove = score, c.move; c.settled() {
						bestMove = bitboard.NoMove
					}
				}
			}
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

// What makes a proof short, as scores.
const (
	perDoubledReplies = -60
	perSquareRemoved  = 35
	perRivalLine      = -200
	noRivalLine       = 2 * maxEstimate
)

// preferShortProofs changes the scores of the children at a ply to favour moves
// that leave few replies and few squares. If a draw is enough, it also favours
// those that leave the rival few lines of boards.
func (s *Searcher) preferShortProofs(ply int, children []child, drawIsEnough bool) {
	boards, o := &s.boards[ply&1], s.frames[ply].overview
	var squares [9]int
	total := 0
	for board, id := range boards {
		squares[board] = s.shapes.Shapes[id].Empty.Count()
		total += squares[board]
	}
	for i := range children {
		c := &children[i]
		if c.settled() {
			continue
		}
		board, square := c.move.Board(), c.move.Square()
		after := s.shapes.Shapes[boards[board]].Next[shape.Viewer][square]
		removed, replies := squares[board]-s.shapes.Shapes[after].Empty.Count(), squares[square]
		if square == board {
			replies -= removed
		}
		if replies == 0 {
			replies = total - removed
		}
		bonus := Score(perDoubledReplies*(bits.Len(uint(replies))-1) + perSquareRemoved*removed)
		if drawIsEnough {
			viable := s.with(o, board, after).set(rivalShift + viableShift)
			if !viable.HasLine() {
				bonus += noRivalLine
			}
			for _, line := range bitboard.Lines {
				if viable&line == line {
					bonus += perRivalLine
				}
			}
		}
		c.score += int16(bonus)
	}
}

// proveMove is prove for a move made at a ply.
func (s *Searcher) proveMove(ply int, c child, target Score) Score {
	if c.settled() {
		return Score(c.score)
	}
	s.play(ply, c.move)
	score := -s.prove(ply+1, 1-target)
	s.undo(ply)
	return score
}

// reaches reports whether a root move is proven to score at least target,
// proving it one way or the other if the limits allow.
func (s *Searcher) reaches(r *root, target Score) bool {
	if r.low < target && target <= r.high {
		switch score := s.proveMove(0, r.child, target); {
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
