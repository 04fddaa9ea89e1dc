package store

import (
	"context"
)

// A SolvedDay is a day, counted from 1970, whose puzzle a player solved.
type SolvedDay struct {
	Day      int
	FirstTry bool
}

// AddDailyTry keeps a try at a day's puzzle. Once solved, it stays so.
func (q queries) AddDailyTry(ctx context.Context, player string, day int, solved bool) error {
	return q.alter(ctx, `INSERT INTO daily_puzzles (player, day, solved, first_try, played_at) VALUES ($1, $2, $3, $3, $4)
		ON CONFLICT (player, day) DO UPDATE SET solved = daily_puzzles.solved OR excluded.solved`, player, day, solved, q.now().UnixMilli())
}

// SolvedDays returns a player's days, the latest first.
func (q queries) SolvedDays(ctx context.Context, player string) ([]SolvedDay, error) {
	const query = `SELECT day, first_try FROM daily_puzzles WHERE player = $1 AND solved ORDER BY day DESC`
	return findAll(ctx, q, func(d *SolvedDay) []any { return []any{&d.Day, &d.FirstTry} }, query, player)
}
