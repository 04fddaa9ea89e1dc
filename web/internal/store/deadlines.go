package store

import (
	"context"
	"fmt"
	"time"
)

const (
	// hasDeadline is the condition of the index on deadlines.
	hasDeadline  = ` deadline <> 0 AND result = 0 `
	nextDeadline = `SELECT coalesce(min(deadline), 0) FROM games WHERE` + hasDeadline
	overdueGames = `SELECT id FROM games WHERE` + hasDeadline + `AND deadline <= $1 ORDER BY deadline`
)

// NextDeadline returns the earliest deadline of any game, or the zero time.
func (q queries) NextDeadline(ctx context.Context) (time.Time, error) {
	next, err := findValue[int64](ctx, q, nextDeadline)
	return fromMillis(next), err
}

// OverdueGames returns the IDs of the games whose deadline has come, the earliest first.
func (q queries) OverdueGames(ctx context.Context, now time.Time) ([]string, error) {
	return q.findTexts(ctx, overdueGames, now.UnixMilli())
}

// A Beat says that the site was up at a time, and promises the next within a while.
type Beat struct {
	At      time.Time
	Promise time.Duration
}

// LockBeat returns the last beat of any node, and keeps the others from it until the commit.
func (tx *Tx) LockBeat(ctx context.Context) (Beat, error) {
	const query = `INSERT INTO secrets (name, value) VALUES ('pulse', '0 0')
		ON CONFLICT (name) DO UPDATE SET value = secrets.value RETURNING value`
	var text string
	if err := tx.writer.row(ctx, query, nil, &text); err != nil {
		return Beat{}, fmt.Errorf("read the pulse: %w", err)
	}
	var at, promise int64
	_, _ = fmt.Sscan(text, &at, &promise) // a damaged beat is a very old one
	return Beat{time.UnixMilli(at), time.Duration(promise) * time.Millisecond}, nil
}

// SetBeat replaces the beat that was locked.
func (tx *Tx) SetBeat(ctx context.Context, b Beat) error {
	text := fmt.Sprint(b.At.UnixMilli(), b.Promise.Milliseconds())
	return tx.alter(ctx, `UPDATE secrets SET value = $1 WHERE name = 'pulse'`, text)
}

// StopClocks takes a span of time out of every turn that has a deadline and began before
// a time, and returns the IDs of those games.
func (tx *Tx) StopClocks(ctx context.Context, from, until, begunBefore time.Time) ([]string, error) {
	const lost = ` + $2 - CASE WHEN turn_began > $1 THEN turn_began ELSE $1 END`
	const query = `UPDATE games SET turn_began = turn_began` + lost + `, deadline = deadline` + lost + `, revision = revision + 1
		WHERE` + hasDeadline + `AND turn_began < $3 RETURNING id`
	return tx.findTexts(ctx, query, from.UnixMilli(), until.UnixMilli(), begunBefore.UnixMilli())
}
