package search

import (
	"slices"

	"example.com/uttt/engine/internal/bitboard"
)

// follow sets the line of a root move: the move, and then those that next picks
// at each ply. It ends when next picks none, or with the game.
func (s *Searcher) follow(r *root, next func(ply int) (child, bool)) {
	r.line = r.line[:0]
	for c, ok := r.child, true; ok; {
		s.play(s.origin+len(r.line), c.move)
		r.line = append(r.line, c.move)
		switch ply := s.origin + len(r.line); {
		case !c.settled():
			c, ok = next(ply)
		case c.score < 0 && s.frames[ply].playable != 0:
			c = pick(s.children(ply))
		default:
			ok = false
		}
	}
	for i := range slices.Backward(r.line) {
		s.undo(s.origin + i)
	}
}

// followEstimates takes the moves that the selective search found best.
func (s *Searcher) followEstimates(r *root) {
	s.follow(r, func(ply int) (child, bool) {
		place := s.estimates.find(s.keyAt(ply))
		if place == nowhere {
			return child{}, false
		}
		return s.estimates.children(place)[0], true
	})
}

// followProof takes moves that keep a proven score, as far as the limits allow.
func (s *Searcher) followProof(r *root) {
	target := r.score
	s.follow(r, func(ply int) (child, bool) {
		target = -target
		children, known := s.children(ply), bitboard.NoMove
		if key := s.key(ply); s.proofs.slot(key).key == key {
			known = s.proofs.slot(key).move
		}
		for _, c := range children {
			if c.move == known && s.proveMove(ply, c, target) >= target {
				return c, !s.stopped
			}
		}
		best, bestScore := child{}, -infinity
		for i := 0; i < len(children) && bestScore < target; i++ {
			c := pick(children[i:])
			if score := s.proveMove(ply, c, target); score > bestScore {
				best, bestScore = c, score
			}
		}
		// The loser falls short of the target if the win is quicker than proven.
		target = min(target, bestScore)
		return best, !s.stopped
	})
}
