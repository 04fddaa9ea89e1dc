package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// expiryBatch is how many rows one step looks at, and so may remove.
const expiryBatch = 200

// Expire removes the games last changed before a time, with their reviews, and each
// kind of progress of the guests who have made none since. It returns the number of games.
func (s *Store) Expire(ctx context.Context, before time.Time) (games int64, err error) {
	games, err = s.sweep(ctx, before,
		`SELECT max(id), min(updated_at) FROM (SELECT id, updated_at FROM games WHERE id > $1 ORDER BY id LIMIT $2) AS batch`,
		`DELETE FROM games WHERE id > $1 AND id <= $2 AND updated_at < $3`)
	if err != nil {
		return games, fmt.Errorf("remove old games: %w", err)
	}
	for _, table := range []string{"puzzle_results", "daily_puzzles", "puzzle_rushes", "ladder_wins", "solved_lessons"} {
		_, err = s.sweep(ctx, before,
			`SELECT max(player), min(played_at) FROM
				(SELECT player, played_at FROM `+table+` WHERE player > $1 ORDER BY player LIMIT $2) AS batch`,
			`DELETE FROM `+table+` WHERE player IN
				(SELECT player FROM `+table+` WHERE player > $1 AND player <= $2 GROUP BY player HAVING max(played_at) < $3)
				AND NOT EXISTS (SELECT 1 FROM accounts WHERE accounts.player = `+table+`.player)`)
		if err != nil {
			return games, fmt.Errorf("remove old rows of %s: %w", table, err)
		}
	}
	return games, nil
}

// sweep walks a table by its key, in short steps that leave room for moves: an
// index on the time would slow every move instead. The query next gives a batch's
// last key and oldest time, and remove deletes what is old between two keys.
func (s *Store) sweep(ctx context.Context, before time.Time, next, remove string) (removed int64, err error) {
	for after := ""; ctx.Err() == nil; {
		var last sql.NullString
		var oldest sql.NullInt64
		if err := s.read.row(ctx, next, []any{after, expiryBatch}, &last, &oldest); err != nil || !last.Valid {
			return removed, err
		}
		if oldest.Int64 < before.UnixMilli() {
			n, err := s.write.exec(ctx, remove, after, last.String, before.UnixMilli())
			if removed += n; err != nil {
				return removed, err
			}
		}
		after = last.String
	}
	return removed, ctx.Err()
}

// RemoveLapsed removes the tickets and counts of guesses that are out of date, and
// the devices last seen before a time.
func (q queries) RemoveLapsed(ctx context.Context, unseenSince time.Time) error {
	err := q.alterEach(ctx, []string{
		`DELETE FROM tickets WHERE expires_at <= $1`,
		`DELETE FROM guesses WHERE expires_at <= $1`,
	}, q.now().UnixMilli())
	if err != nil {
		return err
	}
	return q.alter(ctx, `DELETE FROM devices WHERE seen_at < $1`, unseenSince.UnixMilli())
}
