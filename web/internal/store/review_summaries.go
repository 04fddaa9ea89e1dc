package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"
)

// A ReviewSummary is what the review of a game says of one player.
type ReviewSummary struct {
	Game, Variant string
	Began         time.Time
	// Accuracy is in per cent.
	Accuracy int
	// Ideas has the kind of each of their mistakes that has one.
	Ideas []string
}

// SaveReviewSummary keeps a player's accuracy and ideas for a game as it stands, in
// place of any earlier ones. It does nothing if the game has changed or gone.
func (q queries) SaveReviewSummary(ctx context.Context, g *Game, player string, accuracy int, ideas []string) error {
	return q.alter(ctx, `INSERT INTO review_summaries (game, player, version, variant, accuracy, ideas, played_at)
		SELECT id, $3, version, variant, CAST($4 AS INTEGER), $5, created_at FROM games WHERE id = $1 AND version = $2
		ON CONFLICT (game, player) DO UPDATE SET version = excluded.version, accuracy = excluded.accuracy, ideas = excluded.ideas`,
		g.ID, g.Version, player, accuracy, strings.Join(ideas, " "))
}

// Summarised reports whether a player has a summary of a game as it stands.
func (q queries) Summarised(ctx context.Context, g *Game, player string) (bool, error) {
	const query = `SELECT EXISTS (SELECT 1 FROM review_summaries WHERE game = $1 AND player = $2 AND version = $3)`
	return findValue[bool](ctx, q, query, g.ID, player, g.Version)
}

// ReviewSummaries returns at most so many of a player's, the newest game first.
func (q queries) ReviewSummaries(ctx context.Context, player string, most int) (summaries []ReviewSummary, err error) {
	const query = `SELECT game, variant, played_at, accuracy, ideas FROM review_summaries
		WHERE player = $1 ORDER BY played_at DESC, game DESC LIMIT $2`
	err = q.reader.rows(ctx, query, []any{player, most}, func(rows *sql.Rows) error {
		var s ReviewSummary
		var began int64
		var ideas string
		err := rows.Scan(&s.Game, &s.Variant, &began, &s.Accuracy, &ideas)
		s.Began, s.Ideas = time.UnixMilli(began), strings.Fields(ideas)
		summaries = append(summaries, s)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("load the summaries of reviews: %w", err)
	}
	return summaries, nil
}
