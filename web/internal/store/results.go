package store

import (
	"context"
	"database/sql"
	"fmt"

	"example.com/uttt/engine"
)

// SideResults count a player's results on one side against one kind of opponent.
type SideResults struct {
	// Level is 0 for other people.
	Level            engine.Level
	Side             engine.Side
	Won, Drawn, Lost int
}

// Results counts a player's finished games of a variant, but for those against themselves.
func (q queries) Results(ctx context.Context, player, variant string) ([]SideResults, error) {
	const counted = ` AND first_player <> second_player AND variant = $2 AND result <> 0 GROUP BY level`
	const query = `
		SELECT level, 0, count(*) FILTER (WHERE result = 1), count(*) FILTER (WHERE result = 3), count(*) FILTER (WHERE result = 2)
		FROM games WHERE first_player = $1 AND first_player <> '' AND NOT first_left` + counted + ` UNION ALL
		SELECT level, 1, count(*) FILTER (WHERE result = 2), count(*) FILTER (WHERE result = 3), count(*) FILTER (WHERE result = 1)
		FROM games WHERE second_player = $1 AND second_player <> '' AND NOT second_left` + counted
	return findAll(ctx, q, func(r *SideResults) []any { return []any{&r.Level, &r.Side, &r.Won, &r.Drawn, &r.Lost} }, query, player, variant)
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
