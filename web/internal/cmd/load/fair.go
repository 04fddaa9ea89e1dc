package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
)

const (
	scriptAddress = "198.19.0.1"
	// scriptWarmUp lets a script fill its queue before anyone is timed beside it.
	scriptWarmUp = 1500 * time.Millisecond
)

// waits are what a player waits for.
type waits struct{ hint, hard, medium, move timings }

type fairTrial struct {
	*bench
	site *site
	// openings are the same with and without a script.
	openings []game.History
}

// fair times --players players, one after another, alone and then beside each of a few
// scripts that ask again as soon as they are answered. Every other player has the
// script's address. The limits on an address are raised, or the script would use up theirs.
func fair(ctx context.Context, b *bench) (err error) {
	t := &fairTrial{bench: b}
	if t.site, err = b.newSite(ctx, append(behindProxy, "--rate-limit", "3000000")...); err != nil {
		return err
	}
	for range b.players {
		t.openings = append(t.openings, randomOpening(2+2*rand.N(12)))
	}
	if err := t.time(ctx, new(waits)); err != nil { // which makes the engines
		return err
	}
	always := func(form string) func() string { return func() string { return form } }
	for _, c := range []struct {
		*script
		connections int
	}{
		{&script{path: "/games", form: always("level=hard&move=5-5")}, 160},
		{&script{path: "/import", form: always("text=" + strings.Repeat("5", 64_000))}, 32},
		{&script{path: "/board.png?" + url.Values{"moves": {randomGame(81).String()}}.Encode()}, 32},
	} {
		if err := t.compare(ctx, c.script, c.connections); err != nil {
			return err
		}
	}
	return t.class(ctx)
}

func (t *fairTrial) compare(ctx context.Context, s *script, connections int) error {
	var alone, beside waits
	if err := t.time(ctx, &alone); err != nil {
		return err
	}
	s.site, s.address = t.site, func(int) string { return scriptAddress }
	scripting, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { s.run(ctx, scripting, connections, 0) })
	sleep(ctx, scriptWarmUp)
	err := t.time(ctx, &beside)
	stop()
	if running.Wait(); err != nil {
		return err
	}
	route, _, _ := strings.Cut(s.path, "?")
	t.report("beside a script at %s, which got %v", route, &s.statuses)
	for _, w := range []struct {
		name          string
		alone, beside *timings
	}{
		{"a hint", &alone.hint, &beside.hint}, {"Hard's answer", &alone.hard, &beside.hard},
		{"Medium's answer", &alone.medium, &beside.medium}, {"a move with no answer", &alone.move, &beside.move},
	} {
		usual := w.alone.percentile(50)
		ratio := float64(w.beside.percentile(50)) / float64(usual)
		t.target(ratio <= 2, "  %s takes %.1f times its usual %.1f ms: %v", w.name, ratio, 1000*usual.Seconds(), w.beside)
	}
	return nil
}

func (t *fairTrial) player(address string) *client {
	c := newClient(t.site.origin)
	c.http.Transport, c.plain = forwarded{c.http.Transport, address}, true
	return c
}

// time uses plain posts, which wait for the computer's answer and skip its pause.
func (t *fairTrial) time(ctx context.Context, into *waits) error {
	for i, opening := range t.openings {
		c := t.player([]string{scriptAddress, nthAddress(i)}[i%2])
		for level, wait := range map[engine.Level]*timings{engine.Hard: &into.hard, engine.Medium: &into.medium, friend: &into.move} {
			game, err := c.create(ctx, level, opening)
			if err == nil && level == engine.Hard {
				began := time.Now()
				c.plain = false // or it would only be sent to the page that searches
				_, err = c.send(ctx, game.path+"/hint", url.Values{"version": {"0"}})
				c.plain = true
				into.hint.since(began)
			}
			if sleep(ctx, 20*time.Millisecond); err == nil {
				began := time.Now()
				err = game.play(ctx, opening.Last().Moves()[0])
				wait.since(began)
			}
			if err != nil {
				return fmt.Errorf("a player: %w", err)
			}
		}
	}
	return nil
}

// class has --players pupils at one address open their reviews together.
func (t *fairTrial) class(ctx context.Context) error {
	var ready timings
	pupils, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for range t.players {
		pupils.Go(func() error {
			game, err := t.player(scriptAddress).create(ctx, friend, randomGame(81))
			if err != nil {
				return err
			}
			if _, err := game.send(ctx, game.path+"/review", nil); err != nil {
				return fmt.Errorf("a pupil's review: %w", err)
			}
			defer ready.since(began)
			return t.site.awaitRows(ctx, reviewRow, game)
		})
	}
	if err := pupils.Wait(); err != nil {
		return err
	}
	t.report("reviews opened together, with none refused, were ready after: %v", &ready)
	return nil
}
