package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/uttt/engine"
)

const pagesPerSecond = 50

type overloadTrial struct {
	site *site
	// connections are shared by all the visitors, as behind a proxy.
	connections http.RoundTripper
	outcomes    tally
	pages       timings

	mu               sync.Mutex
	games, reviewing []*table // those that were accepted
}

// overload turns the limits off, since every visitor has the same address.
func overload(ctx context.Context, b *bench) error {
	s, err := b.newSite(ctx, "--rate-limit", "0")
	if err != nil {
		return err
	}
	t := &overloadTrial{site: s, connections: &http.Transport{MaxIdleConnsPerHost: 1000, ResponseHeaderTimeout: patience}}
	hardCost, reviewCost, err := t.costs(ctx)
	if err != nil {
		return err
	}
	offered := float64(b.factor * runtime.NumCPU())
	b.report("a Hard answer takes %.0f ms and a review %.0f ms, so %d cores are offered %.0f and %.1f a second",
		1000*hardCost, 1000*reviewCost, runtime.NumCPU(), offered/hardCost, offered/reviewCost)

	group, flood := errgroup.WithContext(ctx)
	var peak float64
	group.Go(func() error {
		sampling, stop := context.WithTimeout(flood, b.duration)
		defer stop()
		peak = s.peakMegabytes(sampling)
		return nil
	})
	for _, stream := range []struct {
		perSecond float64
		visit     func(context.Context) error
	}{{offered / hardCost, t.playHard}, {offered / reviewCost, t.askForReview}, {pagesPerSecond, t.browse}} {
		group.Go(func() error {
			began, gap := time.Now(), time.Duration(float64(time.Second)/stream.perSecond)
			for due := began; due.Sub(began) < b.duration && sleep(flood, time.Until(due)); due = due.Add(gap) {
				group.Go(func() error { return stream.visit(flood) })
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	turnedAway := t.outcomes.count("pages busy")
	b.target(t.pages.percentile(99) < 100*time.Millisecond && turnedAway == 0, "pages and pass-and-play moves: %v, with %d busy", &t.pages, turnedAway)
	b.target(t.outcomes.count("Hard games busy") > 0 && t.outcomes.count("reviews busy") > 0, "%v", &t.outcomes)
	b.target(0 < peak && peak < 600, "a node's most memory: %.0f MB", peak)

	ended := time.Now()
	if err := errors.Join(s.awaitRows(ctx, answerRow, t.games...), s.awaitRows(ctx, reviewRow, t.reviewing...)); err != nil {
		return err
	}
	b.report("every accepted game had its answer, and every review was ready, within %.1f s of the end", time.Since(ended).Seconds())
	return nil
}

func (t *overloadTrial) visitor() *client {
	c := newClient(t.site.origin)
	c.http.Transport = t.connections
	return c
}

func (t *overloadTrial) newHardGame(ctx context.Context) (*table, error) {
	return t.visitor().create(ctx, engine.Hard, randomOpening(1+2*rand.N(15)))
}

// costs measures the seconds of a Hard answer and of a review, on the idle server.
func (t *overloadTrial) costs(ctx context.Context) (hard, review float64, err error) {
	const answers, reviews = 20, 2
	for range answers {
		if _, err := t.newHardGame(ctx); err != nil {
			return 0, 0, err
		}
	}
	for range reviews {
		game, err := t.visitor().create(ctx, friend, randomGame(81))
		if err == nil {
			_, err = game.send(ctx, game.path+"/review?wait", nil)
		}
		if err != nil {
			return 0, 0, err
		}
	}
	spent, err := t.site.metrics()
	return spent[hardSeconds] / spent[hardSearches], spent[analysisSeconds] / reviews, err
}

func (t *overloadTrial) playHard(ctx context.Context) error {
	game, err := t.newHardGame(ctx)
	return t.note("Hard games", &t.games, game, err)
}

func (t *overloadTrial) askForReview(ctx context.Context) error {
	game, err := t.visitor().create(ctx, friend, randomGame(81))
	if err == nil {
		_, err = game.send(ctx, game.path+"/review", nil)
	}
	return t.note("reviews", &t.reviewing, game, err)
}

func (t *overloadTrial) note(kind string, accepted *[]*table, game *table, err error) error {
	if errors.Is(err, errBusy) {
		t.outcomes.add(kind + " busy")
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", kind, err)
	}
	t.outcomes.add(kind + " accepted")
	t.mu.Lock()
	defer t.mu.Unlock()
	*accepted = append(*accepted, game)
	return nil
}

// browse times one of the things that need no search.
func (t *overloadTrial) browse(ctx context.Context) (err error) {
	defer func() {
		if errors.Is(err, errBusy) {
			t.outcomes.add("pages busy")
			err = nil
		}
	}()
	game, err := t.visitor().create(ctx, friend, randomOpening(20))
	if err != nil {
		return err
	}
	defer t.pages.since(time.Now())
	paths := []string{"/", "/rules", "/games", "/puzzles", game.path}
	if i := rand.N(len(paths) + 1); i < len(paths) {
		_, err = game.send(ctx, paths[i], nil)
		return err
	}
	return game.play(ctx, randomMove(game.known))
}

const (
	answerRow = `SELECT count(*) FROM games WHERE id = $1 AND version = 1 AND answered`
	reviewRow = `SELECT count(*) FROM reviews WHERE game = $1`
)

// awaitRows reads the database, because looking at a game would ask for its answer
// or its review again.
func (s *site) awaitRows(ctx context.Context, query string, games ...*table) error {
	db, err := s.open()
	if err != nil {
		return err
	}
	defer db.Close()
	// Reviews take turns, so with a full queue none is ready until nearly all are.
	ctx, cancel := context.WithTimeout(ctx, 10*patience)
	defer cancel()
	for _, game := range games {
		for rows := 0; db.QueryRowContext(ctx, query, game.id()).Scan(&rows) != nil || rows == 0; {
			if !sleep(ctx, 100*time.Millisecond) {
				return fmt.Errorf("no row came for %s: %w", query, context.Cause(ctx))
			}
		}
	}
	return nil
}
