package main

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/play"
)

// gamesEach fills a page of "My games".
const gamesEach = 20

// An archive is a site with many games, among which its players' are scattered.
type archive struct {
	games        int
	tables       [][]*table // by player
	moves, lists timings
}

// scale asks the two sites in turn, so that a slow spell hits them alike.
func scale(ctx context.Context, b *bench) error {
	small, large := &archive{games: b.games}, &archive{games: 10 * b.games}
	for _, a := range []*archive{small, large} {
		if err := a.fill(ctx, b); err != nil {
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
	for _, a := range []*archive{small, large} {
		b.report("%d games: move: %v", a.games, &a.moves)
		b.report("%d games: My games: %v", a.games, &a.lists)
	}
	slower := func(small, large *timings) float64 {
		return 100 * (large.percentile(50).Seconds()/small.percentile(50).Seconds() - 1)
	}
	move, list := slower(&small.moves, &large.moves), slower(&small.lists, &large.lists)
	b.target(max(move, list) <= 20, "the median changes by %+.1f%% for a move and %+.1f%% for My games", move, list)
	return nil
}

func (a *archive) visit(ctx context.Context, visit int) error {
	game := a.tables[visit%len(a.tables)][visit/len(a.tables)%gamesEach]
	if game.over() {
		return nil
	}
	began := time.Now()
	if err := game.play(ctx, randomMove(game.known)); err != nil {
		return err
	}
	a.moves.since(began)
	defer a.lists.since(time.Now())
	_, err := game.send(ctx, "/games", nil)
	return err
}

// fill has the players start their games over HTTP, and between those it copies
// finished games, ten to an owner, straight into the table.
func (a *archive) fill(ctx context.Context, b *bench) error {
	s, err := b.newSite(ctx, "--rate-limit", "0")
	if err != nil {
		return err
	}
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
		if err := multiply(ctx, db, model.id(), a.games/gamesEach-b.players-1); err != nil {
			return err
		}
	}
	size := `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`
	if b.postgres {
		size = `SELECT pg_total_relation_size('games')`
	}
	var bytes int
	if err := db.QueryRowContext(ctx, `SELECT count(*), (`+size+`) FROM games`).Scan(&a.games, &bytes); err != nil {
		return err
	}
	b.report("%d games take %.0f MB", a.games, float64(bytes)/1e6)
	return nil
}

func multiply(ctx context.Context, db *sql.DB, id string, copies int) error {
	others, err := columns(ctx, db)
	if err != nil {
		return err
	}
	others = slices.DeleteFunc(others, func(name string) bool { return name == "id" || strings.HasSuffix(name, "_player") })
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // after Commit it does nothing
	insert, err := tx.PrepareContext(ctx, fmt.Sprintf(`INSERT INTO games (id, first_player, second_player, %s)
		SELECT $1, CAST($2 AS TEXT), CASE second_player WHEN '' THEN '' ELSE $2 END, %[1]s FROM games WHERE id = $3`, strings.Join(others, ", ")))
	if err != nil {
		return err
	}
	var owner string
	for i := range copies {
		if i%10 == 0 {
			owner = rand.Text()
		}
		if _, err := insert.Exec(play.NewID(), owner, id); err != nil {
			return err
		}
	}
	return tx.Commit()
}

func columns(ctx context.Context, db *sql.DB) ([]string, error) {
	rows, err := db.QueryContext(ctx, `SELECT * FROM games LIMIT 0`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	if err := rows.Err(); err != nil {
		return nil, err
	}
	return rows.Columns()
}
