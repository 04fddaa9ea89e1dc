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
	// Unrated results only say that the puzzle has been seen.
	Unrated bool
	// Mended misses have since been solved.
	Mended bool
}

// AddPuzzleResult keeps a result, unless the player has one for that puzzle already.
func (q queries) AddPuzzleResult(ctx context.Context, player string, r PuzzleResult) error {
	_, err := q.addPuzzleResult(ctx, player, r)
	return err
}

func (q queries) addPuzzleResult(ctx context.Context, player string, r PuzzleResult) (added bool, err error) {
	rows, err := q.writer.exec(ctx, `INSERT INTO puzzle_results (player, puzzle, rating, solved, unrated, played_at)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`, player, r.Puzzle, r.Rating, r.Solved, r.Unrated, q.now().UnixMilli())
	if err != nil {
		return false, fmt.Errorf("save a puzzle's result: %w", err)
	}
	return rows > 0, nil
}

// AddTellingPuzzleResult is AddPuzzleResult for a result that also shifts the puzzle's rating.
func (s *Store) AddTellingPuzzleResult(ctx context.Context, player string, r PuzzleResult, shift int) error {
	return s.Transact(ctx, func(tx *Tx) error {
		added, err := tx.addPuzzleResult(ctx, player, r)
		if added {
			err = tx.alter(ctx, `INSERT INTO puzzle_ratings (puzzle, shift, tries) VALUES ($1, $2, 1) ON CONFLICT (puzzle)
				DO UPDATE SET shift = puzzle_ratings.shift + excluded.shift, tries = puzzle_ratings.tries + 1`, r.Puzzle, shift)
		}
		return err
	})
}

// MendPuzzle notes that a player has solved a puzzle that they missed.
func (q queries) MendPuzzle(ctx context.Context, player, puzzle string) error {
	return q.alter(ctx, `UPDATE puzzle_results SET mended = TRUE WHERE player = $1 AND puzzle = $2 AND NOT solved`, player, puzzle)
}

// PuzzleResults returns a player's results, the oldest first.
func (q queries) PuzzleResults(ctx context.Context, player string) ([]PuzzleResult, error) {
	const query = `SELECT puzzle, rating, solved, unrated, mended FROM puzzle_results WHERE player = $1 ORDER BY played_at, puzzle`
	return findAll(ctx, q, func(r *PuzzleResult) []any { return []any{&r.Puzzle, &r.Rating, &r.Solved, &r.Unrated, &r.Mended} }, query, player)
}

// A PuzzleShift is how far so many tries have moved a puzzle's rating.
type PuzzleShift struct{ Points, Tries int }

// PuzzleShifts returns the shift of every puzzle that has one, by its ID.
func (q queries) PuzzleShifts(ctx context.Context) (map[string]PuzzleShift, error) {
	shifts := map[string]PuzzleShift{}
	err := q.reader.rows(ctx, `SELECT puzzle, shift, tries FROM puzzle_ratings`, nil, func(rows *sql.Rows) error {
		var id string
		var shift PuzzleShift
		err := rows.Scan(&id, &shift.Points, &shift.Tries)
		shifts[id] = shift
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("load the puzzles' ratings: %w", err)
	}
	return shifts, nil
}
