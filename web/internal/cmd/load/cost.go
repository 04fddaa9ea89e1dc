package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/uttt/engine"
)

// A costing is what one server spent on a kind of game.
type costing struct {
	moves, bytes atomic.Int64
	seconds      float64
}

func (c *costing) milliseconds() float64 { return 1000 * c.seconds / float64(c.moves.Load()) }

func (c *costing) kilobytes() float64 {
	return float64(c.bytes.Load()) / 1000 / float64(c.moves.Load())
}

// cost plays the same kind of game on this server and on a release at once, so that a
// slow spell hits both. Starting the games and loading their pages count too.
func cost(ctx context.Context, b *bench) error {
	if b.release == "" {
		return errors.New("name the binary to compare with, as --release")
	}
	ours, err := b.newSite(ctx, "--rate-limit", "0")
	if err != nil {
		return err
	}
	released, err := b.newSiteOf(ctx, b.release, "--rate-limit", "0")
	if err != nil {
		return err
	}
	for people, kind := range []string{1: "against Medium", 2: "by link"}[1:] {
		var now, then costing
		var largest maximum
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return now.measure(ctx, b, ours, onSockets(&largest), people+1) })
		group.Go(func() error { return then.measure(ctx, b, released, onStreams, people+1) })
		if err := group.Wait(); err != nil {
			return err
		}
		b.target(now.milliseconds() <= then.milliseconds()/4, "a move %s: %.2f ms of CPU, %.0f%% of the release's %.2f ms",
			kind, now.milliseconds(), 100*now.milliseconds()/then.milliseconds(), then.milliseconds())
		b.target(now.kilobytes() <= 2 && largest.Load() <= 2000, "to each screen: %.2f KB a move against %.1f KB, and %d bytes in the largest message",
			now.kilobytes(), then.kilobytes(), largest.Load())
	}
	return nil
}

func (c *costing) measure(ctx context.Context, b *bench, s *site, seat seating, people int) error {
	// A server in use has built the engine's tables.
	if _, err := newClient(s.origin).create(ctx, engine.Hard, randomOpening(1)); err != nil {
		return err
	}
	sleep(ctx, time.Second)
	before, err := s.metrics()
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	end := time.Now().Add(b.duration)
	for range b.players {
		group.Go(func() error {
			clients := newClients(s, people)
			err := keepPlaying(ctx, seat, clients, 0, time.Now().Add(rand.N(b.interval)), end, b.interval, func(time.Time) { c.moves.Add(1) })
			for _, client := range clients {
				c.bytes.Add(client.received.Load() / int64(people))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	after, err := s.metrics()
	c.seconds = after[cpuSeconds] - before[cpuSeconds]
	return err
}

func newClients(s *site, people int) (clients []*client) {
	for range people {
		clients = append(clients, newClient(s.origin))
	}
	return clients
}

// keepPlaying plays match after match, the first from so many random moves, with a
// turn at every interval from due to end. It calls played with when each turn was due.
func keepPlaying(ctx context.Context, seat seating, clients []*client, plies int, due, end time.Time, interval time.Duration, played func(due time.Time)) error {
	for ; due.Before(end); plies = 0 {
		m, err := seat(ctx, clients, randomOpening(plies))
		if err != nil {
			return err
		}
		for _, c := range clients {
			c.http.CloseIdleConnections() // as a browser soon does
		}
		for ; err == nil && !m.over() && sleep(ctx, min(time.Until(due), time.Until(end))) && due.Before(end); due = due.Add(interval) {
			if err = m.turn(ctx); err == nil {
				played(due)
			}
		}
		m.close()
		if err != nil || ctx.Err() != nil {
			return errors.Join(err, context.Cause(ctx))
		}
	}
	return nil
}
