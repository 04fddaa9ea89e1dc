package coach

import (
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/book"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/web/internal/workers"
)

// Analyse returns the best lines at the end of a history, none if the game is over.
// The book gives one for every move. A search gives at most so many, beside their
// mirror images.
func Analyse(ctx context.Context, pool *workers.Pool, h game.History, most int) (lines []engine.Line, fromBook bool, err error) {
	if lines = book.Lines(h.Last()); lines != nil || h.Last().Outcome() != engine.Ongoing {
		return lines, lines != nil, nil
	}
	err = pool.Do(ctx, workers.ForAnalysis, h.Variant(), func(ctx context.Context, e engine.Engine) error {
		analysis, err := symmetry.Analyse(ctx, e, h.Variant(), h.Last(), engine.Limits{Lines: most})
		lines = analysis.Lines
		return err
	})
	return lines, false, err
}
