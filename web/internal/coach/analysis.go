package coach

import (
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/workers"
)

// Analyse returns the best lines at the end of a history, at most so many: none if
// the game is over.
func Analyse(ctx context.Context, pool *workers.Pool, h game.History, most int) (lines []engine.Line, err error) {
	if h.Last().Outcome() != engine.Ongoing {
		return nil, nil
	}
	err = pool.Do(ctx, workers.ForAnalysis, h.Variant(), func(ctx context.Context, e engine.Engine) error {
		analysis, err := e.Analyse(ctx, h.Last(), engine.Limits{Lines: most})
		lines = analysis.Lines
		return err
	})
	return lines, err
}
