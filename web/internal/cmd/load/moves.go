package main

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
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
	site *site // nil for the bare handler
	// steps holds one for each player. Each call makes one update.
	steps   []func(context.Context) error
	done    atomic.Int64
	took    time.Duration
	seconds float64 // of the server's CPU
}

func (c *contender) rate() float64 { return float64(c.done.Load()) / c.took.Seconds() }

func (c *contender) run(ctx context.Context, d time.Duration) error {
	if c.site == nil {
		return c.race(ctx, d)
	}
	before, err := c.site.metrics()
	if err = cmp.Or(err, c.race(ctx, d)); err != nil {
		return err
	}
	after, err := c.site.metrics()
	c.seconds += after[cpuSeconds] - before[cpuSeconds]
	return err
}

func (c *contender) race(ctx context.Context, d time.Duration) error {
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
	for i := range b.players {
		c := newClient(func() (string, error) { return server.URL, nil })
		bare.steps = append(bare.steps, func(ctx context.Context) error {
			_, err := c.send(ctx, "/", url.Values{"id": {strconv.Itoa(i)}, "move": {"5-5"}})
			return err
		})
	}
	contenders, err := b.movers(ctx, b.program, "", overSocket, plainPost, htmxPost)
	if err == nil && b.release != "" {
		var released []*contender
		released, err = b.movers(ctx, b.release, "the release's ", plainPost, htmxPost)
		contenders = append(contenders, released...)
	}
	if err != nil {
		return err
	}
	const turns = 10
	for range turns {
		for _, c := range append([]*contender{bare}, contenders...) {
			if err := c.run(ctx, b.duration/time.Duration(turns*(1+len(contenders)))); err != nil {
				return err
			}
		}
	}
	b.report("%s: %.0f updates a second", bare.name, bare.rate())
	for _, c := range contenders {
		figures := fmt.Sprintf("%s: %.0f moves a second, %.0f%% of that, at %.2f ms of server CPU each",
			c.name, c.rate(), 100*c.rate()/bare.rate(), 1000*c.seconds/float64(c.done.Load()))
		if c == contenders[0] {
			b.target(c.rate() >= bare.rate()/2, "%s", figures)
		} else {
			b.report("%s", figures)
		}
	}
	return nil
}

// The ways to send a move.
const (
	overSocket = "move from the page, over its socket"
	plainPost  = "plain post, answered by a redirect"
	htmxPost   = "htmx post, answered by the compressed board"
)

// movers starts a server, and returns a contender for each way of moving on it.
func (b *bench) movers(ctx context.Context, program, whose string, ways ...string) (contenders []*contender, err error) {
	s, err := b.newSiteOf(ctx, program, "--rate-limit", "0")
	if err != nil {
		return nil, err
	}
	for _, way := range ways {
		c := &contender{name: whose + way, site: s}
		for range b.players {
			c.steps = append(c.steps, passAndPlay(s, way))
		}
		contenders = append(contenders, c)
	}
	// A server in use holds the engine's tables, and so collects garbage less often.
	_, err = newClient(s.origin).create(ctx, engine.Hard, randomOpening(1))
	return contenders, err
}

// passAndPlay plays whole games. Starting one takes time and counts for nothing.
func passAndPlay(s *site, way string) func(context.Context) error {
	c := newClient(s.origin)
	c.plain = way == plainPost
	var game *table
	var open *page
	return func(ctx context.Context) (err error) {
		if game == nil || game.over() {
			if open != nil {
				open.close()
			}
			if game, err = c.create(ctx, friend, randomGame(0)); err == nil && way == overSocket {
				open, err = c.visit(ctx, game.path)
			}
			if err != nil {
				return err
			}
		}
		if open != nil {
			return game.playOn(ctx, open, randomMove(game.known))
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
