package search

import (
	"context"
	"slices"
	"time"

	"example.com/uttt/engine/internal/bitboard"
)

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

func (s *Searcher) beginProof(ctx context.Context, b *bitboard.Board, nodes int) {
	s.begin(ctx, b)
	s.proofs.reset(nodes)
	s.allow(nodes, time.Time{})
}
