package store

import (
	"context"
	"fmt"
)

// ListGame makes a game in progress public. Those with more appeal are listed first.
func (tx *Tx) ListGame(ctx context.Context, g *Game, appeal int) error {
	return tx.alter(ctx, `INSERT INTO listings (game, side, player, appeal, ended_at)
		VALUES ($1, 0, $2, $4, 0), ($1, 1, $3, $4, 0) ON CONFLICT DO NOTHING`, g.ID, g.Seats[0].Player, g.Seats[1].Player, appeal)
}

// EndListing moves a public game among the finished ones.
func (tx *Tx) EndListing(ctx context.Context, id string) error {
	return tx.alter(ctx, `UPDATE listings SET ended_at = $2 WHERE game = $1`, id, tx.now().UnixMilli())
}

// Unlist takes a game off every public list.
func (tx *Tx) Unlist(ctx context.Context, id string) error {
	return tx.alter(ctx, `DELETE FROM listings WHERE game = $1`, id)
}

// ListedPlaying returns up to most public games in progress, those with most appeal first.
func (q queries) ListedPlaying(ctx context.Context, most int) ([]Game, error) {
	games, _, err := q.listed(ctx, `side = 0 AND ended_at = 0`, `appeal DESC`, most)
	return games, err
}

// ListedFinished returns up to most finished public games, the latest first.
func (q queries) ListedFinished(ctx context.Context, most int) ([]Game, error) {
	games, _, err := q.listed(ctx, `side = 0 AND ended_at > 0`, `ended_at DESC`, most)
	return games, err
}

// ListedPlayingBy is ListedPlaying for one player's games.
func (q queries) ListedPlayingBy(ctx context.Context, player string, most int) ([]Game, error) {
	games, _, err := q.listed(ctx, `player = $2 AND ended_at = 0`, `appeal DESC, game`, most, player)
	return games, err
}

// ListedFinishedBy is ListedFinished for one player's games from before a bookmark,
// and gives each game's own.
func (q queries) ListedFinishedBy(ctx context.Context, player string, before Bookmark, most int) ([]Game, []Bookmark, error) {
	return q.listed(ctx, `player = $2 AND ended_at > 0 AND (ended_at, game) < ($3, $4)`, `ended_at DESC, game DESC`, most, player, before.Time, before.Game)
}

// listed numbers the condition's arguments from $2.
func (q queries) listed(ctx context.Context, condition, order string, most int, args ...any) (games []Game, marks []Bookmark, err error) {
	type row struct {
		record
		ended int64
	}
	query := `SELECT ` + allColumns.names() + `, listed.ended_at
		FROM (SELECT game, appeal, ended_at FROM listings WHERE ` + condition + ` ORDER BY ` + order + ` LIMIT $1) AS listed
		JOIN games ON id = game ORDER BY ` + order
	rows, err := findAll(ctx, q, func(r *row) []any { return append(allColumns.pointers(&r.record), &r.ended) }, query, append([]any{most}, args...)...)
	for i := 0; err == nil && i < len(rows); i++ {
		var g Game
		g, err = rows[i].replay()
		games, marks = append(games, g), append(marks, Bookmark{rows[i].ended, g.ID})
	}
	if err != nil {
		return nil, nil, fmt.Errorf("list public games: %w", err)
	}
	return games, marks, nil
}
