package store

import (
	"context"
	"database/sql"
	"fmt"

	"example.com/uttt/engine"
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

// Testing that each player is not empty lets the planner use the partial indexes.
var listGames = selectGames + `
	WHERE (first_player = $1 AND first_player <> '' AND NOT first_left
			OR second_player = $1 AND second_player <> '' AND NOT second_left)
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
	games, err := q.selectAll(ctx, listGames, player, limit, skip, f.Variant, string(f.Opponent), f.Result)
	if err != nil {
		return nil, fmt.Errorf("list games: %w", err)
	}
	return games, nil
}

// Unfinished returns a player's unfinished games up to a limit: those that were paired
// first, and each kind with the last changed first.
func (q queries) Unfinished(ctx context.Context, player string, limit int) ([]Game, error) {
	games, err := q.selectAll(ctx, selectGames+`
		WHERE (first_player = $1 AND first_player <> '' OR second_player = $1 AND second_player <> '') AND result = 0
		ORDER BY source IN ('menu', 'link'), updated_at DESC LIMIT $2`, player, limit)
	if err != nil {
		return nil, fmt.Errorf("list unfinished games: %w", err)
	}
	return games, nil
}

// A Score counts finished games.
type Score struct {
	// Wins are by whoever holds each seat in the game that was asked about.
	Wins  [2]int
	Draws int
}

// Score counts the games of g's variant between g's two players, on either side.
func (q queries) Score(ctx context.Context, g Game) (Score, error) {
	const pairing = ` AND variant = $3 AND level = $4 AND result <> 0 AND result <> 4 GROUP BY result`
	const query = `SELECT 0, result, count(*) FROM games WHERE first_player = $1 AND second_player = $2` + pairing + ` UNION ALL
		SELECT 1, result, count(*) FROM games WHERE first_player = $2 AND second_player = $1 AND $1 <> $2` + pairing
	var score Score
	args := []any{g.Seats[0].Player, g.Seats[1].Player, g.History.Variant().ID, int(g.Level())}
	err := q.reader.rows(ctx, query, args, func(rows *sql.Rows) error {
		var (
			swapped engine.Side
			result  engine.Outcome
			count   int
		)
		if err := rows.Scan(&swapped, &result, &count); err != nil {
			return err
		}
		if winner, won := result.Winner(); won {
			score.Wins[winner^swapped] += count
		} else {
			score.Draws += count
		}
		return nil
	})
	if err != nil {
		return Score{}, fmt.Errorf("count the score: %w", err)
	}
	return score, nil
}
