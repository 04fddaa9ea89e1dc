package store

import (
	"context"
)

// A Rush is a player's latest run of puzzles against the clock. The zero Rush is none.
type Rush struct {
	// Began is in Unix milliseconds.
	Began int64
	// Results has a + or a - for each puzzle so far, and Moves the player's in the next.
	Results, Moves string
	// Best is the highest score of the rushes before it.
	Best int
}

// Rush returns a player's latest rush.
func (q queries) Rush(ctx context.Context, player string) (r Rush, err error) {
	const query = `SELECT played_at, results, moves, best FROM puzzle_rushes WHERE player = $1`
	err = q.findOne(ctx, nil, query, []any{player}, &r.Began, &r.Results, &r.Moves, &r.Best)
	return r, err
}

// ReplaceRush stores next, or returns [ErrConflict] if the player's rush is no longer old.
func (q queries) ReplaceRush(ctx context.Context, player string, old, next Rush) error {
	return q.alterOne(ctx, ErrConflict, `INSERT INTO puzzle_rushes (player, played_at, results, moves, best) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player) DO UPDATE SET played_at = excluded.played_at, results = excluded.results, moves = excluded.moves, best = excluded.best
		WHERE puzzle_rushes.played_at = $6 AND puzzle_rushes.results = $7 AND puzzle_rushes.moves = $8`,
		player, next.Began, next.Results, next.Moves, next.Best, old.Began, old.Results, old.Moves)
}
