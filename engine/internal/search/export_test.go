package search

import (
	"context"
	"slices"

	"example.com/uttt/engine/internal/bitboard"
)

// WinsWithin returns every move that forces a win in at most so many plies,
// itself included, in the order of the squares. It reports false if it needs more
// nodes or ctx ends first.
func (s *Searcher) WinsWithin(ctx context.Context, b *bitboard.Board, plies, nodes int) ([]bitboard.Move, bool) {
	s.beginProof(ctx, b, nodes)
	var moves []bitboard.Move
	for i := range s.roots {
		if s.reaches(&s.roots[i], WinIn(min(s.origin+plies, bitboard.MaxMoves))) {
			moves = append(moves, s.roots[i].move)
		}
	}
	if s.stopped {
		return nil, false
	}
	slices.Sort(moves)
	return moves, true
}

// Nodes returns what the last search or proof spent.
func (s *Searcher) Nodes() int { return s.nodes }
