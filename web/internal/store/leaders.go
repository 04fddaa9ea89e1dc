package store

import (
	"context"
	"fmt"
)

// A Leader is the standing of an open account.
type Leader struct {
	Standing
	Username string
}

func (l *Leader) pointers() []any { return append(l.Standing.pointers(), &l.Username) }

// A CROSS JOIN keeps SQLite to the order given, so that it walks an index of ratings and stops early.
const leadersIn = ` FROM ratings CROSS JOIN accounts WHERE accounts.player = ratings.player AND NOT closed AND variant = $1 AND speed = $2 `

// The first test lets the planner use the partial index.
const stillSettled = ` AND settled_until > 0 AND settled_until > $3 `

// Leaders returns up to most of the highest ratings in a category that are not provisional.
func (q queries) Leaders(ctx context.Context, c Category, most int) ([]Leader, error) {
	leaders, err := findAll(ctx, q, (*Leader).pointers, `SELECT `+standingColumns+`, username`+leadersIn+stillSettled+`ORDER BY value DESC LIMIT $4`,
		c.Variant, string(c.Speed), q.now().UnixMilli(), most)
	if err != nil {
		return nil, fmt.Errorf("list the highest ratings: %w", err)
	}
	return leaders, nil
}

// CountAbove counts the [queries.Leaders] who are rated above a standing, up to most.
func (q queries) CountAbove(ctx context.Context, s Standing, most int) (above int, err error) {
	const query = `SELECT count(*) FROM (SELECT 1` + leadersIn + stillSettled + `AND value > $5 ORDER BY value DESC LIMIT $4) AS above`
	if err := q.reader.row(ctx, query, []any{s.Variant, string(s.Speed), q.now().UnixMilli(), most, s.Rating.Value}, &above); err != nil {
		return 0, fmt.Errorf("find a rank: %w", err)
	}
	return above, nil
}

// Newcomers returns up to most of those in a category whose last game left them
// provisional, the latest to play first.
func (q queries) Newcomers(ctx context.Context, c Category, most int) ([]Leader, error) {
	newcomers, err := findAll(ctx, q, (*Leader).pointers,
		`SELECT `+standingColumns+`, username`+leadersIn+`AND settled_until = 0 AND wins + draws + losses > 0 ORDER BY played_at DESC LIMIT $3`,
		c.Variant, string(c.Speed), most)
	if err != nil {
		return nil, fmt.Errorf("list provisional ratings: %w", err)
	}
	return newcomers, nil
}
