package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/store"
)

// gamesEach fills a page of "My games".
const gamesEach = 20

// An archive is a site with many games, among which its players' are scattered.
type archive struct {
	games  int
	tables [][]*table // by player
	reader *reader
	// times are by the index of [errands].
	times []timings
}

func newArchive(games int) *archive {
	return &archive{games: games, times: make([]timings, len(errands))}
}

// errands are what is timed. Each is given the game of the player whose turn it is to visit.
var errands = []struct {
	name string
	run  func(ctx context.Context, a *archive, game *table, visit int) error
}{
	{"a move", func(ctx context.Context, _ *archive, game *table, _ int) error {
		return game.play(ctx, randomMove(game.known))
	}},
	{"My games", fetch("/games")},
	{"a profile", fetch("/u/" + star)},
	{"the leaderboard", fetch("/leaderboard?speed=blitz")},
	{"Watch", fetch("/watch")},
	{"the explorer", func(ctx context.Context, a *archive, _ *table, visit int) error { return a.reader.look(ctx, visit) }},
}

func fetch(path string) func(context.Context, *archive, *table, int) error {
	return func(ctx context.Context, _ *archive, game *table, _ int) error {
		_, err := game.send(ctx, path, nil)
		return err
	}
}

// scale asks the two sites in turn, so that a slow spell hits them alike.
func scale(ctx context.Context, b *bench) error {
	small, large := newArchive(b.games), newArchive(10*b.games)
	openings := make([]game.History, min(realOpenings, b.games/10+1))
	for i := range openings {
		openings[i] = randomOpening(explorer.Depth)
	}
	for _, a := range []*archive{small, large} {
		s, err := b.newSite(ctx, "--rate-limit", "0")
		if err != nil {
			return err
		}
		db, err := s.openStore(ctx)
		if err != nil {
			return err
		}
		defer db.Close()
		if err := a.fill(ctx, b, s, db, openings); err != nil {
			return err
		}
	}
	for visit, began := 0, time.Now(); time.Since(began) < b.duration; visit++ {
		for _, a := range []*archive{small, large} {
			if err := a.visit(ctx, visit); err != nil {
				return err
			}
		}
	}
	for i, errand := range errands {
		for _, a := range []*archive{small, large} {
			b.report("%d games: %s: %v", a.games, errand.name, &a.times[i])
		}
		slower := 100 * (large.times[i].percentile(50).Seconds()/small.times[i].percentile(50).Seconds() - 1)
		b.target(slower <= 20, "the median for %s changes by %+.1f%%", errand.name, slower)
	}
	return nil
}

func (a *archive) visit(ctx context.Context, visit int) error {
	game := a.tables[visit%len(a.tables)][visit/len(a.tables)%gamesEach]
	if game.over() {
		return nil
	}
	for i, errand := range errands {
		began := time.Now()
		if err := errand.run(ctx, a, game, visit); err != nil {
			return fmt.Errorf("%s: %w", errand.name, err)
		}
		a.times[i].since(began)
	}
	return nil
}

// fill has the players start their games over HTTP, and between those it copies
// finished games, ten to an owner, straight into the table. A quarter of all are public.
func (a *archive) fill(ctx context.Context, b *bench, s *site, stored *store.Store, openings []game.History) error {
	db, err := s.open()
	if err != nil {
		return err
	}
	defer db.Close()
	if !b.postgres {
		if _, err := db.ExecContext(ctx, `PRAGMA cache_size = -1000000`); err != nil {
			return err
		}
	}
	public := a.games / 4
	a.tables = make([][]*table, b.players)
	clients := make([]*client, b.players)
	for i := range clients {
		clients[i] = newClient(s.origin)
	}
	for step := range gamesEach {
		for i, c := range clients {
			game, err := c.create(ctx, friend, randomOpening(20))
			if err != nil {
				return err
			}
			a.tables[i] = append(a.tables[i], game)
		}
		model, err := newClient(s.origin).create(ctx, []engine.Level{friend, engine.Medium}[step%2], randomGame(81))
		if err != nil {
			return err
		}
		if err := multiply(ctx, db, model.id(), (a.games-public)/gamesEach-b.players-1); err != nil {
			return err
		}
	}
	if err := a.publish(ctx, s, db, max(2, public-len(openings))); err != nil {
		return err
	}
	if a.reader, err = newReader(ctx, stored, db, openings); err != nil {
		return err
	}
	size := `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`
	if b.postgres {
		size = `SELECT pg_database_size(current_database())`
		if _, err := db.ExecContext(ctx, `ANALYZE`); err != nil { // as autovacuum would have by now
			return err
		}
	}
	var bytes int
	if err := db.QueryRowContext(ctx, `SELECT count(*), (`+size+`) FROM games`).Scan(&a.games, &bytes); err != nil {
		return err
	}
	b.report("%d games take %.0f MB", a.games, float64(bytes)/1e6)
	return nil
}

// multiply copies a game. Multiplying scatters the copies' IDs and owners through their indexes.
func multiply(ctx context.Context, db *sql.DB, id string, copies int) error {
	others, err := columnsToCopy(ctx, db)
	if err != nil || copies < 1 {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf(`WITH RECURSIVE copies (n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM copies WHERE n < %d)
		INSERT INTO games (id, first_player, second_player, updated_at, %s)
		SELECT (1 + scattered) || id, owner, CASE second_player WHEN '' THEN '' ELSE owner END, updated_at, %[2]s
		FROM (SELECT n * 2654435761 %% 4294967296 AS scattered, (n / 10 * 2654435761 %% 4294967296) || $1 AS owner FROM copies) AS numbered
		CROSS JOIN games WHERE id = $1`, copies, others), id)
	return err
}

// columnsToCopy lists those of games but the ID, the players and the time of the last change.
func columnsToCopy(ctx context.Context, db *sql.DB) (string, error) {
	rows, err := db.QueryContext(ctx, `SELECT * FROM games LIMIT 0`)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	names, err := rows.Columns()
	names = slices.DeleteFunc(names, func(name string) bool {
		return name == "id" || name == "updated_at" || strings.HasSuffix(name, "_player")
	})
	return strings.Join(names, ", "), errors.Join(err, rows.Err())
}
