package store

import (
	"context"
)

// A Leader is the standing of an open account.
type Leader struct {
	Standing
	Username string
}

func (l *Leader) fields() []any { return append(l.Standing.fields(), &l.Username) }

// A League is the players who are ranked together: the people of a category, or its bots.
type League struct {
	Category
	Bots bool
}

// A CROSS JOIN keeps SQLite to the order given, so that it walks an index of ratings and stops early.
// Testing settled_until against 0 lets the planner use the partial one.
const (
	inLeague    = ` FROM ratings CROSS JOIN accounts WHERE accounts.player = ratings.player AND NOT closed AND variant = $1 AND speed = $2 AND by_bot = $3 `
	settledOnly = ` AND settled_until > 0 AND settled_until > $4 `
)

func (q queries) leagueArgs(l League, more ...any) []any {
	return append([]any{l.Variant, string(l.Speed), l.Bots, q.now().UnixMilli()}, more...)
}

// Leaders returns up to most of the highest ratings in a league that are not provisional.
func (q queries) Leaders(ctx context.Context, l League, most int) ([]Leader, error) {
	const query = `SELECT ` + standingColumns + `, username` + inLeague + settledOnly + `ORDER BY value DESC LIMIT $5`
	return findAll(ctx, q, (*Leader).fields, query, q.leagueArgs(l, most)...)
}

// CountAbove counts a league's leaders who are rated above a value, up to most.
func (q queries) CountAbove(ctx context.Context, l League, value float64, most int) (int, error) {
	const query = `SELECT count(*) FROM (SELECT 1` + inLeague + settledOnly + `AND value > $5 ORDER BY value DESC LIMIT $6) AS above`
	return findValue[int](ctx, q, query, q.leagueArgs(l, value, most)...)
}

// Unranked returns up to most of a league's provisional ratings, the latest to play first.
// It reads past the others, so it suits a league that has few of those.
func (q queries) Unranked(ctx context.Context, l League, most int) ([]Leader, error) {
	const query = `SELECT ` + standingColumns + `, username` + inLeague + `AND settled_until <= $4 AND wins + draws + losses > 0 ORDER BY played_at DESC LIMIT $5`
	return findAll(ctx, q, (*Leader).fields, query, q.leagueArgs(l, most)...)
}

// AnyRatedBot reports whether a bot has a rating in a variant.
func (q queries) AnyRatedBot(ctx context.Context, variant string) (bool, error) {
	return findValue[bool](ctx, q, `SELECT EXISTS (SELECT 1 FROM ratings WHERE variant = $1 AND by_bot = $2)`, variant, true)
}
