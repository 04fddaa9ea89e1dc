package main

import (
	"context"
	"database/sql"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/uttt/engine"
)

// A contender is something that each player does as fast as they can.
type contender struct {
	name string
	// steps holds one for each player. Each call makes one update.
	steps   []func(context.Context) error
	done    atomic.Int64
	took    time.Duration
	seconds float64 // of the server's CPU
}

func (c *contender) rate() float64 { return float64(c.done.Load()) / c.took.Seconds() }

func (c *contender) run(ctx context.Context, d time.Duration) error {
	began := time.Now()
	defer func() { c.took += time.Since(began) }()
	group, ctx := errgroup.WithContext(ctx)
	for _, step := range c.steps {
		group.Go(func() error {
			for time.Since(began) < d {
				if err := step(ctx); err != nil {
					return err
				}
				c.done.Add(1)
			}
			return nil
		})
	}
	return group.Wait()
}

// moves takes turns between the contenders, so that a slow spell hits them alike.
func moves(ctx context.Context, b *bench) error {
	s, err := b.newSite(ctx, "--rate-limit", "0")
	if err != nil {
		return err
	}
	// A server in use holds the engine's tables, and so collects garbage less often.
	if _, err := newClient(s.origin).create(ctx, engine.Hard, randomOpening(1)); err != nil {
		return err
	}
	bareDatabase, err := b.newDatabase()
	if err != nil {
		return err
	}
	db, err := bareDatabase.open()
	if err != nil {
		return err
	}
	defer db.Close()
	handler, err := bareHandler(ctx, db, b.players)
	if err != nil {
		return err
	}
	server := httptest.NewServer(handler)
	defer server.Close()

	bare := &contender{name: "bare handler"}
	plain := &contender{name: "plain post, answered by a redirect"}
	htmx := &contender{name: "htmx post, answered by the compressed board"}
	for i := range b.players {
		c := newClient(func() (string, error) { return server.URL, nil })
		bare.steps = append(bare.steps, func(ctx context.Context) error {
			_, err := c.send(ctx, "/", url.Values{"id": {strconv.Itoa(i)}, "move": {"5-5"}})
			return err
		})
		plain.steps, htmx.steps = append(plain.steps, passAndPlay(s, true)), append(htmx.steps, passAndPlay(s, false))
	}
	const turns = 10
	contenders := []*contender{bare, plain, htmx}
	for turn := range turns * len(contenders) {
		c := contenders[turn%len(contenders)]
		before, err := s.metrics()
		if err != nil {
			return err
		}
		if err := c.run(ctx, b.duration/time.Duration(turns*len(contenders))); err != nil {
			return err
		}
		after, err := s.metrics()
		if err != nil {
			return err
		}
		c.seconds += after[cpuSeconds] - before[cpuSeconds]
	}
	b.report("%s: %.0f updates a second", bare.name, bare.rate())
	for _, c := range contenders[1:] {
		b.target(c.rate() >= bare.rate()/2, "%s: %.0f moves a second, %.0f%% of that, at %.2f ms of server CPU each",
			c.name, c.rate(), 100*c.rate()/bare.rate(), 1000*c.seconds/float64(c.done.Load()))
	}
	return nil
}

// passAndPlay plays whole games. Starting one takes time and counts for nothing.
func passAndPlay(s *site, plain bool) func(context.Context) error {
	c := newClient(s.origin)
	c.plain = plain
	var game *table
	return func(ctx context.Context) (err error) {
		if game == nil || game.over() {
			if game, err = c.create(ctx, friend, randomGame(0)); err != nil {
				return err
			}
		}
		return game.play(ctx, randomMove(game.known))
	}
}

// bareHandler is the baseline: one prepared update of one row, and an empty reply.
func bareHandler(ctx context.Context, db *sql.DB, rows int) (http.HandlerFunc, error) {
	if _, err := db.ExecContext(ctx, `CREATE TABLE bare (id TEXT PRIMARY KEY, move TEXT, version BIGINT)`); err != nil {
		return nil, err
	}
	for i := range rows {
		if _, err := db.ExecContext(ctx, `INSERT INTO bare VALUES ($1, '', 0)`, strconv.Itoa(i)); err != nil {
			return nil, err
		}
	}
	update, err := db.PrepareContext(ctx, `UPDATE bare SET move = $2, version = version + 1 WHERE id = $1`)
	if err != nil {
		return nil, err
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := update.Exec(r.FormValue("id"), r.FormValue("move")); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}, nil
}
