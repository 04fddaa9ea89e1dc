package store

import (
	"context"
	"time"
)

// A Report is one player's complaint about an account. It is kept until a moderator has dealt with it.
type Report struct {
	Accused, Reporter string
	Reason, Details   string
	Made              time.Time
	// ReporterName is set by [queries.ReportsAbout], unless a guest made the report.
	ReporterName string
}

// SaveReport replaces any that the reporter has made about that account for the same reason.
func (q queries) SaveReport(ctx context.Context, r Report) error {
	return q.alter(ctx,
		`INSERT INTO reports (accused_player, reporter_player, reason, details, made_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (accused_player, reporter_player, reason) DO UPDATE SET details = excluded.details, made_at = excluded.made_at`, r.Accused, r.Reporter, r.Reason, r.Details, q.now().UnixMilli())
}

// ReportsAbout returns those about an account, the oldest first.
func (q queries) ReportsAbout(ctx context.Context, accused string) ([]Report, error) {
	return findAll(ctx, q, func(r *Report) []any {
		return []any{&r.Accused, &r.Reporter, &r.Reason, &r.Details, millis{&r.Made}, &r.ReporterName}
	}, `SELECT accused_player, reporter_player, reason, details, made_at, coalesce(username, '')
		FROM reports LEFT JOIN accounts ON player = reporter_player WHERE accused_player = $1 ORDER BY made_at`, accused)
}

// CountReportsBy counts a player's reports about all accounts but one.
func (q queries) CountReportsBy(ctx context.Context, reporter, except string) (int, error) {
	return findValue[int](ctx, q, `SELECT count(*) FROM reports WHERE reporter_player = $1 AND accused_player <> $2`, reporter, except)
}

// An Accused is an account that has been reported.
type Accused struct {
	Username string
	Reports  int
	// Since is the time of the oldest.
	Since time.Time
}

// ListAccused returns up to most of them, those who have waited longest first.
func (q queries) ListAccused(ctx context.Context, most int) ([]Accused, error) {
	return findAll(ctx, q, func(a *Accused) []any { return []any{&a.Username, &a.Reports, millis{&a.Since}} },
		`SELECT username, count(*), min(made_at) FROM reports JOIN accounts ON player = accused_player
		GROUP BY username ORDER BY min(made_at), username LIMIT $1`, most)
}

// DeleteReports removes those about an account that were made at a time or before.
func (q queries) DeleteReports(ctx context.Context, accused string, until time.Time) error {
	return q.alter(ctx, `DELETE FROM reports WHERE accused_player = $1 AND made_at <= $2`, accused, until.UnixMilli())
}
