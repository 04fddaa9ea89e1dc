package main

import (
	"context"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"
)

// arrivals is how many games of a crowd start in each interval. Each is played up to its
// middle at once, so that arriving is more work than the trial itself.
const arrivals = 300

// crowd has --players people in games by link, each game with a move at every
// --interval. Times count from when a move was due, to the opponent's screen.
func crowd(ctx context.Context, b *bench) error {
	s, err := b.newSite(ctx, "--rate-limit", "0")
	if err != nil {
		return err
	}
	games, arrival := max(1, b.players/2), b.interval/arrivals
	began := time.Now().Add(time.Duration(games)*arrival + b.interval)
	end := began.Add(b.duration)
	group, ctx := errgroup.WithContext(ctx)
	var delays timings
	for game := range games {
		group.Go(func() error {
			sleep(ctx, time.Duration(game)*arrival)
			// They start all through a game, so that games end at their usual rate.
			return keepPlaying(ctx, onSockets(new(maximum)), newClients(s, 2), rand.N(50), began.Add(rand.N(b.interval)), end, b.interval, delays.since)
		})
	}
	var megabytes, connected, seconds float64
	group.Go(func() error {
		var atStart float64
		for tenth := range 10 {
			sleep(ctx, time.Until(began.Add(b.duration*time.Duration(tenth)/9).Add(-b.interval/10)))
			now, err := s.metrics()
			if err != nil {
				return err
			}
			if tenth == 0 {
				atStart = now[cpuSeconds]
			}
			megabytes, connected = max(megabytes, now[residentBytes]/1e6/float64(b.nodes)), max(connected, now[openStreams])
			seconds = now[cpuSeconds] - atStart
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	b.report("%d people on %.0f sockets, making %.0f moves a second, at %.2f ms of server CPU each",
		2*games, connected, float64(delays.count())/b.duration.Seconds(), 1000*seconds/float64(delays.count()))
	b.target(delays.percentile(99) < 100*time.Millisecond, "to the opponent's screen: %v", &delays)
	b.target(megabytes < 600, "a node's most memory: %.0f MB", megabytes)
	return nil
}
