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
	var counts []SideResults
	err := q.reader.rows(ctx, query, []any{player, variant}, func(rows *sql.Rows) error {
		var t SideResults
		err := rows.Scan(&t.Level, &t.Side, &t.Won, &t.Drawn, &t.Lost)
		counts = append(counts, t)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("count a player's results: %w", err)
	}
	return counts, nil
}

// GamesBefore returns games on a player's list, the newest first, from after a bookmark of
// the time that one was created, and gives each game's own.
func (q queries) GamesBefore(ctx context.Context, player string, before Bookmark, most int) ([]Game, []Bookmark, error) {
	games, err := q.selectAll(ctx, selectGames+`
		WHERE (first_player = $1 AND first_player <> '' AND NOT first_left OR second_player = $1 AND second_player <> '' AND NOT second_left)
			AND (created_at, id) < ($2, $3)
		ORDER BY created_at DESC, id DESC LIMIT $4`, player, before.Time, before.Game, most)
	if err != nil {
		return nil, nil, fmt.Errorf("list games: %w", err)
	}
	marks := make([]Bookmark, len(games))
	for i, g := range games {
		marks[i] = Bookmark{g.stored.created, g.ID}
	}
	return games, marks, nil
}
