package search

import (
	"context"
	"slices"
	"time"

	"example.com/uttt/engine/internal/bitboard"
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
		best = s.proveMove(ply, child{move: first}, target)
	}
	if best < target {
		children := s.expand(ply, infinity)
		for i := 0; i < len(children) && best < target; i++ {
			if c := pick(children[i:]); c.move != first {
				if score := s.proveMove(ply, c, target); score > best {
					if best, bestMove = score, c.move; c.settled {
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

// proveMove is prove for a move made at a ply.
func (s *Searcher) proveMove(ply int, c child, target Score) Score {
	if c.settled {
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

// A Verdict is the result of a move with best play: 1, 0 or -1 for the mover.
type Verdict struct {
	Move   bitboard.Move
	Result int
}

// Verdicts returns the exact result of every legal move, in the order of the
// squares. It reports false if it needs more nodes or ctx ends first.
func (s *Searcher) Verdicts(ctx context.Context, b *bitboard.Board, nodes int) ([]Verdict, bool) {
	s.beginProof(ctx, b, nodes)
	if s.classify(len(s.roots)); s.stopped {
		return nil, false
	}
	verdicts := make([]Verdict, len(s.roots))
	for i, r := range s.roots {
		verdicts[i] = Verdict{r.move, r.low.Sign()}
	}
	slices.SortFunc(verdicts, func(a, b Verdict) int { return int(a.Move) - int(b.Move) })
	return verdicts, true
}

// WinsWithin returns every move that forces a win in at most so many plies,
// itself included, in the order of the squares. It reports false if it needs more
// nodes or ctx ends first.
func (s *Searcher) WinsWithin(ctx context.Context, b *bitboard.Board, plies, nodes int) ([]bitboard.Move, bool) {
	s.beginProof(ctx, b, nodes)
	var moves []bitboard.Move
	for i := range s.roots {
		if s.reaches(&s.roots[i], WinIn(min(plies, bitboard.MaxMoves))) {
			moves = append(moves, s.roots[i].move)
		}
	}
	if s.stopped {
		return nil, false
	}
	slices.Sort(moves)
	return moves, true
}

func (s *Searcher) beginProof(ctx context.Context, b *bitboard.Board, nodes int) {
	s.begin(ctx, b)
	s.proofs.reset(nodes)
	s.allow(nodes, time.Time{})
}
