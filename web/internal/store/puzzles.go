package store

import (
	"context"
	"database/sql"
	"fmt"
)

// A PuzzleResult is how a player's first try at a puzzle went.
type PuzzleResult struct {
	Puzzle string
	// Rating is the puzzle's.
	Rating int
	Solved bool
}

// AddPuzzleResult keeps a result, unless the player has one for that puzzle already.
func (q queries) AddPuzzleResult(ctx context.Context, player string, r PuzzleResult) error {
	_, err := q.writer.exec(ctx, `INSERT INTO puzzle_results (player, puzzle, rating, solved, played_at)
		VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`, player, r.Puzzle, r.Rating, r.Solved, q.now().UnixMilli())
	if err != nil {
		return fmt.Errorf("save a puzzle's result: %w", err)
	}
	return nil
}

// PuzzleResults returns a player's results, the oldest first.
func (q queries) PuzzleResults(ctx context.Context, player string) ([]PuzzleResult, error) {
	const query = `SELECT puzzle, rating, solved FROM puzzle_results WHERE player = $1 ORDER BY played_at, puzzle`
	var results []PuzzleResult
	err := q.reader.rows(ctx, query, []any{player}, func(rows *sql.Rows) error {
		var r PuzzleResult
		err := rows.Scan(&r.Puzzle, &r.Rating, &r.Solved)
		results = append(results, r)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("load puzzle results: %w", err)
	}
	return results, nil
}
