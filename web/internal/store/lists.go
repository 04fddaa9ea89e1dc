package store

import (
	"context"
	"fmt"

	"example.com/uttt/engine"
)

// List returns a page of a player's games: those where a friend by link waits
// for their move, then the other unfinished ones, then the finished ones, each
// group with its newest first.
func (s *Store) List(ctx context.Context, player string, skip, limit int) ([]Game, error) {
	// The <> '' tests let the planner use the partial indexes.
	rows, err := s.read.QueryContext(ctx, `SELECT id, `+columns+` FROM games
		WHERE (first_player = $1 AND first_player <> '' AND NOT first_left)
			OR (second_player = $1 AND second_player <> '' AND NOT second_left)
		ORDER BY CASE
			WHEN result <> 0 THEN 2
			WHEN turn = 0 AND second_player NOT IN ($1, '') THEN 0
			WHEN turn = 1 AND first_player NOT IN ($1, '') THEN 0
			ELSE 1 END, updated_at DESC, id
		LIMIT $2 OFFSET $3`, player, limit, skip)
	if err != nil {
		return nil, fmt.Errorf("list games: %w", err)
	}
	defer rows.Close()
	var games []Game
	for rows.Next() {
		g, err := scanGame(rows.Scan)
		if err != nil {
			return nil, fmt.Errorf("list games: %w", err)
		}
		games = append(games, g)
	}
	return games, rows.Err()
}

// A Score counts finished games.
type Score struct {
	// Wins are by whoever holds each seat in the game that was asked about.
	Wins  [2]int
	Draws int
}

// Score counts the games of g's variant between g's two players, on either side.
func (s *Store) Score(ctx context.Context, g Game) (Score, error) {
	const pairing = ` AND variant = $3 AND level = $4 AND result <> 0 GROUP BY result`
	rows, err := s.read.QueryContext(ctx,
		`SELECT 0, result, count(*) FROM games WHERE first_player = $1 AND second_player = $2`+pairing+` UNION ALL
		SELECT 1, result, count(*) FROM games WHERE first_player = $2 AND second_player = $1 AND $1 <> $2`+pairing,
		g.Seats[0].Player, g.Seats[1].Player, g.History.Variant().ID, int(g.Level()))
	if err != nil {
		return Score{}, fmt.Errorf("count the score: %w", err)
	}
	defer rows.Close()
	var score Score
	for rows.Next() {
		var (
			swapped engine.Side
			result  engine.Outcome
			count   int
		)
		if err := rows.Scan(&swapped, &result, &count); err != nil {
			return Score{}, fmt.Errorf("count the score: %w", err)
		}
		if winner, won := result.Winner(); won {
			score.Wins[winner^swapped] += count
		} else {
			score.Draws += count
		}
	}
	return score, rows.Err()
}
