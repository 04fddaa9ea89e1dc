package search

import (
	"slices"

	"example.com/uttt/engine/internal/bitboard"
)

// follow returns the line that starts with a root move and goes on with the
// moves that next picks from the children at each ply. It ends when next picks
// none, or with the game.
func (s *Searcher) follow(r root, next func(ply int, children []child) (child, bool)) []bitboard.Move {
	var moves []bitboard.Move
	nodes := s.nodes
	for c, ok := r.child, true; ok; {
		ply := len(moves)
		moves = append(moves, c.move)
		s.play(ply, c.move)
		defer s.undo(ply)
		if c.settled && c.score >= 0 {
			break
		}
		children := s.expand(ply+1, infinity)
		if s.nodes = nodes; c.settled {
			c = pick(children)
		} else {
			c, ok = next(ply+1, children)
		}
		nodes = s.nodes
	}
	return moves
}

// expectedLine follows the moves that the selective search found best.
func (s *Searcher) expectedLine(r root) []bitboard.Move {
	return s.follow(r, func(ply int, children []child) (child, bool) {
		key := s.key(ply)
		slot := s.estimates.slot(key)
		i := slices.IndexFunc(children, func(c child) bool { return c.move == slot.move })
		if slot.key != key || i < 0 {
			return child{}, false
		}
		return children[i], true
	})
}

// provenLine follows moves that keep a proven score, as far as the limits allow.
func (s *Searcher) provenLine(r root) []bitboard.Move {
	target := r.score
	return s.follow(r, func(ply int, children []child) (child, bool) {
		target = -target
		if key := s.key(ply); s.proofs.slot(key).key == key {
			for i := range children {
				if children[i].move == s.proofs.slot(key).move && s.proveMove(ply, children[i], target) >= target {
					return children[i], !s.stopped
				}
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
