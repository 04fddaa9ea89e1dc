package coach

import (
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/web/internal/workers"
)

// Try grades another move in place of the one made at a ply of a reviewed game, as
// the review would have. It costs a search, unless the review knows the move.
func (r *Reviews) Try(ctx context.Context, h game.History, done *review.Review, ply int, m engine.Move) (review.Move, error) {
	tried, err := h.Until(ply).Play(m)
	switch made := done.Moves[ply]; {
	case err != nil:
		return review.Move{}, err
	case m == made.Played.Moves[0]:
		return made, nil
	case m == made.Best.Moves[0]:
		return review.Move{Best: made.Best, Played: made.Best}, nil
	}
	lines := make([]engine.Line, review.Positions(tried))
	for i, known := range done.Moves[:ply+1] {
		lines[i] = known.Best
	}
	if len(lines) > ply+1 {
		if lines[ply+1], err = r.judge(ctx, workers.ForAnalysis, tried); err != nil {
			return review.Move{}, err
		}
	}
	again, err := review.New(tried, lines)
	if err != nil {
		return review.Move{}, err
	}
	return again.Moves[ply], nil
}
