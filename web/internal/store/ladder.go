package store

import (
	"context"
	"slices"

	"example.com/uttt/engine"
)

// AddLadderWin keeps a player's win over a rung, apart from the game that won it.
// Winning again only makes it more recent.
func (q queries) AddLadderWin(ctx context.Context, player string, rung int) error {
	return q.alter(ctx, `INSERT INTO ladder_wins (player, rung, played_at) VALUES ($1, $2, $3)
		ON CONFLICT (player, rung) DO UPDATE SET played_at = excluded.played_at`, player, rung, q.now().UnixMilli())
}

// LadderWins returns the rungs that a player has beaten, the lowest first.
func (q queries) LadderWins(ctx context.Context, player string) ([]int, error) {
	return findAll(ctx, q, only[int], `SELECT rung FROM ladder_wins WHERE player = $1 ORDER BY rung`, player)
}

// LossesInARow counts back through a player's finished games of a variant against
// a level, until one that they did not lose, or until most.
func (q queries) LossesInARow(ctx context.Context, player string, level engine.Level, variant string, most int) (int, error) {
	const pairing = ` AND variant = $2 AND level = $3 AND result <> 0`
	const query = `SELECT lost FROM (
		SELECT result = 2 AS lost, updated_at, id FROM games WHERE first_player = $1 AND second_player = ''` + pairing + ` UNION ALL
		SELECT result = 1 AS lost, updated_at, id FROM games WHERE first_player = '' AND second_player = $1` + pairing + `
		) AS finished ORDER BY updated_at DESC, id LIMIT $4`
	lost, err := findAll(ctx, q, only[bool], query, player, variant, int(level), most)
	return slices.Index(append(lost, false), false), err
}
