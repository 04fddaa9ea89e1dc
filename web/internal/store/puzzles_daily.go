package store

import (
	"context"
	"database/sql"
	"fmt"
)

// A SolvedDay is a day, counted from 1970, whose puzzle a player solved.
type SolvedDay struct {
	Day      int
	FirstTry bool
}

// AddDailyTry keeps a try at a day's puzzle. Once solved, it stays so.
func (q queries) AddDailyTry(ctx context.Context, player string, day int, solved bool) error {
	_, err := q.writer.exec(ctx, `INSERT INTO daily_puzzles (player, day, solved, first_try, played_at) VALUES ($1, $2, $3, $3, $4)
		ON CONFLICT (player, day) DO UPDATE SET solved = daily_puzzles.solved OR excluded.solved`, player, day, solved, q.now().UnixMilli())
	if err != nil {
		return fmt.Errorf("save a try at the daily puzzle: %w", err)
	}
	return nil
}

// SolvedDays returns a player's days, the latest first.
func (q queries) SolvedDays(ctx context.Context, player string) ([]SolvedDay, error) {
	const query = `SELECT day, first_try FROM daily_puzzles WHERE player = $1 AND solved ORDER BY day DESC`
	var days []SolvedDay
	err := q.reader.rows(ctx, query, []any{player}, func(rows *sql.Rows) error {
		var d SolvedDay
		err := rows.Scan(&d.Day, &d.FirstTry)
		days = append(days, d)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("load the daily puzzles: %w", err)
	}
	return days, nil
}
