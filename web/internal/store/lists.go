package store

import (
	"context"

	"example.com/uttt/engine/game"
)

// A Filter narrows a list of games. A field that is empty lets every game through.
type Filter struct {
	Variant  string
	Opponent game.Opponent
	// Result is "won", "lost", "drawn" or "unfinished". A game that the player
	// played against themselves is neither won nor lost.
	Result string
}

// The games at which the player $1 has a seat, and those of them that are on their list.
// Testing that each player is not empty lets the planner use the partial indexes.
const (
	withSeat = `(first_player = $1 AND first_player <> '' OR second_player = $1 AND second_player <> '')`
	onList   = `(first_player = $1 AND first_player <> '' AND NOT first_left OR second_player = $1 AND second_player <> '' AND NOT second_left)`
)

var listGames = selectGames + `WHERE ` + onList + `
		AND $4 IN ('', variant)
		AND $5 IN ('', CASE WHEN level <> 0 THEN 'computer' WHEN first_player = second_player THEN 'friend' ELSE 'link' END)
		AND $6 IN ('', CASE
			WHEN result = 0 THEN 'unfinished'
			WHEN result = 3 THEN 'drawn'
			WHEN result = 4 OR first_player = second_player THEN ''
			WHEN (result = 1) = (first_player = $1) THEN 'won'
			ELSE 'lost' END)
	ORDER BY CASE
		WHEN result <> 0 THEN 2
		WHEN turn = 0 AND second_player NOT IN ($1, '') THEN 0
		WHEN turn = 1 AND first_player NOT IN ($1, '') THEN 0
		ELSE 1 END, updated_at DESC, id
	LIMIT $2 OFFSET $3`

// ListMatching returns a page of a player's games: those where a friend by link
// waits for their move, then the other unfinished ones, then the finished ones,
// each group with its newest first.
func (q queries) ListMatching(ctx context.Context, player string, f Filter, skip, limit int) ([]Game, error) {
	return q.selectAll(ctx, listGames, player, limit, skip, f.Variant, string(f.Opponent), f.Result)
}

// Unfinished returns a player's unfinished games up to a limit: those that were paired
// first, and each kind with the last changed first.
func (q queries) Unfinished(ctx context.Context, player string, limit int) ([]Game, error) {
	return q.selectAll(ctx, selectGames+`WHERE `+withSeat+` AND result = 0
		ORDER BY source IN ('menu', 'link'), updated_at DESC LIMIT $2`, player, limit)
}

// GamesBefore returns games on a player's list, the newest first, from after a bookmark of
// the time that one was created, and gives each game's own.
func (q queries) GamesBefore(ctx context.Context, player string, before Bookmark, most int) ([]Game, []Bookmark, error) {
	games, err := q.selectAll(ctx, selectGames+`WHERE `+onList+`
			AND (created_at, id) < ($2, $3)
		ORDER BY created_at DESC, id DESC LIMIT $4`, player, before.Time, before.Game, most)
	if err != nil {
		return nil, nil, err
	}
	marks := make([]Bookmark, len(games))
	for i, g := range games {
		marks[i] = Bookmark{g.stored.created, g.ID}
	}
	return games, marks, nil
}

var remoteGames = selectGames + `WHERE id IN (
		SELECT id FROM games WHERE first_player = $1 AND result = 0 AND source <> 'menu' AND second_player <> '' UNION ALL
		SELECT id FROM games WHERE second_player = $1 AND result = 0 AND source <> 'menu' AND first_player <> '')
	AND first_player <> second_player ORDER BY updated_at DESC LIMIT $2`

// RemoteGames returns a player's unfinished games with people elsewhere, the latest changed first.
func (q queries) RemoteGames(ctx context.Context, player string, limit int) ([]Game, error) {
	return q.selectAll(ctx, remoteGames, player, limit)
}
