package main

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/store"
)

// The public side of an archive: rated games, with their accounts, ratings and openings.

const (
	// gamesAnAccount makes the accounts grow with the games.
	gamesAnAccount = 50
	// star is an account that has a seat in one of every hundred public games.
	star = "star"
	// realOpenings are counted as the server does, and then looked up.
	realOpenings = 200
)

// publish plays one rated game, and copies it and all that follows from it by SQL.
func (a *archive) publish(ctx context.Context, s *site, db *sql.DB, games int) error {
	pair, err := s.newRivals(ctx)
	if err != nil {
		return err
	}
	model, err := pair.meet(ctx, "model")
	for err == nil && !model.over() {
		err = model.play(ctx, randomMove(model.known))
	}
	if err != nil {
		return err
	}
	others, err := columnsToCopy(ctx, db)
	if err != nil {
		return err
	}
	fill := strings.NewReplacer(
		"GAMES", fmt.Sprint(games-1), "ACCOUNTS", fmt.Sprint(max(2, 2*games/gamesAnAccount)),
		"MODEL", model.id(), "OTHERS", others, "STAR", star,
	)
	for _, statement := range copyPublicGames {
		if _, err := db.ExecContext(ctx, fill.Replace(statement)); err != nil {
			return fmt.Errorf("%.30s: %w", statement, err)
		}
	}
	return nil
}

// A copy's ID starts with 0, as no other does. Multiplying scatters IDs and ratings.
var copyPublicGames = []string{
	`WITH RECURSIVE copies (n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM copies WHERE n < GAMES)
	INSERT INTO games (id, first_player, second_player, updated_at, OTHERS)
	SELECT '0' || (n * 2654435761 % 4294967296), 'u-0' || (n % ACCOUNTS),
		CASE n % 100 WHEN 1 THEN 'u-STAR' ELSE 'u-0' || ((n + 1 + n / ACCOUNTS % (ACCOUNTS - 1)) % ACCOUNTS) END, updated_at - n * 1000, OTHERS
	FROM copies CROSS JOIN games WHERE id = 'MODEL'`,

	`INSERT INTO listings (game, side, player, appeal, ended_at)
	SELECT id, 0, first_player, 0, updated_at FROM games WHERE id >= '0' AND id < '1' UNION ALL
	SELECT id, 1, second_player, 0, updated_at FROM games WHERE id >= '0' AND id < '1'`,

	`INSERT INTO rating_steps (player, variant, speed, step, game, opponent_player, score, change, value, counts, made_at)
	SELECT player, 'ultimate', 'blitz', row_number() OVER (PARTITION BY player ORDER BY ended_at), game, '', side, 0, 1400 + ended_at / 1000 * 7919 % 307, TRUE, ended_at
	FROM listings WHERE game <> 'MODEL'`,

	`INSERT INTO ratings (player, variant, speed, value, deviation, volatility, wins, draws, losses, steps, played_at, settled_until, by_bot)
	SELECT player, 'ultimate', 'blitz', CASE player WHEN 'u-STAR' THEN 1000 ELSE avg(value) END, 60, 0.06, count(*), 0, 0, count(*), max(made_at), max(made_at) + 30000000000, FALSE
	FROM rating_steps WHERE game <> 'MODEL' GROUP BY player`,

	`INSERT INTO accounts (player, username, folded, skeleton, password, created_at)
	SELECT player, substr(player, 3), substr(player, 3), player, '', played_at FROM ratings WHERE player NOT IN (SELECT player FROM accounts)`,

	`INSERT INTO counted_openings (id, game, variant, moves, result)
	SELECT listings.game, listings.game, variant, moves, result FROM listings CROSS JOIN counted_openings
	WHERE side = 0 AND listings.game <> 'MODEL' AND id = 'MODEL'`,

	// About half of a game's opening is new to a site of this size.
	`WITH RECURSIVE copies (n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM copies WHERE n < 6 * GAMES)
	INSERT INTO opening_moves (position, move, first_wins, draws, second_wins) SELECT (n - 3 * GAMES) * (3000000000000000000 / GAMES), '5-5', 1, 0, 0 FROM copies`,
}

// A reader asks an archive's explorer, as the analysis page does, but without the search
// that would hide its cost. It asks for a player who has ten games.
type reader struct {
	*explorer.Service
	player   string
	openings []game.History
}

func newReader(ctx context.Context, db *store.Store, raw *sql.DB, openings []game.History) (*reader, error) {
	r := &reader{Service: explorer.New(db), openings: openings}
	const owner = `SELECT first_player FROM games WHERE id < '2' AND NOT rated ORDER BY id DESC LIMIT 1`
	if err := raw.QueryRowContext(ctx, owner).Scan(&r.player); err != nil {
		return nil, err
	}
	for i, h := range openings {
		g := store.Game{ID: fmt.Sprint("1", i), Game: game.New(h, [2]game.Seat{{Player: "first"}, {Player: "second"}})}
		g.Terms.Source, g.Ending = game.FromLobby, engine.Draw
		if err := db.Transact(ctx, func(tx *store.Tx) (err error) {
			if _, err = tx.Insert(ctx, g); err == nil {
				_, err = r.Count(ctx, tx, &g)
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *reader) look(ctx context.Context, visit int) error {
	h := r.openings[visit%len(r.openings)].Until(visit / len(r.openings) % explorer.Depth)
	found, err := r.Look(ctx, r.player, h)
	if err == nil && len(found.Public) == 0 {
		err = fmt.Errorf("the explorer has no game after %q", h)
	}
	return err
}
