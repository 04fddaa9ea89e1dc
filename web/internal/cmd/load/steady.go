package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/uttt/engine"
)

const watchersPerGame = 2

type steadyTrial struct {
	*bench
	site           *site
	end            time.Time
	moves, answers timings
}

// steady runs under the default limits. Any error ends it.
func steady(ctx context.Context, b *bench) error {
	s, err := b.newSite(ctx)
	if err != nil {
		return err
	}
	before, err := s.metrics()
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	// The players arrive during the first interval, and move from the second.
	began := time.Now().Add(b.interval)
	t := &steadyTrial{bench: b, site: s, end: began.Add(b.duration)}
	for i := range b.players {
		level := []engine.Level{engine.Easy, engine.Medium}[i%2]
		if i%10 == 9 {
			level = engine.Hard
		}
		group.Go(func() error { return t.player(ctx, level, began.Add(rand.N(b.interval))) })
	}
	var megabytes, streams []float64
	stolen, stolenShare := 0.0, watchSteal()
	group.Go(func() error {
		for fiftieth := range 50 {
			running := sleep(ctx, time.Until(began.Add(b.duration*time.Duration(fiftieth)/50)))
			stolen = max(stolen, stolenShare())
			if !running {
				return nil
			}
			now, err := s.metrics()
			if err != nil {
				return err
			}
			megabytes, streams = append(megabytes, now[residentBytes]/1e6/float64(b.nodes)), append(streams, now[openStreams])
		}
		return nil
	})
	err = group.Wait()
	b.report("the machine's host held back up to %.0f%% of its CPU between two samples", 100*stolen)
	if err != nil {
		return err
	}
	after, err := s.metrics()
	if err != nil {
		return err
	}

	var fifths []float64
	for fifth := range slices.Chunk(megabytes, 10) {
		fifths = append(fifths, slices.Max(fifth))
	}
	b.report("%d players for %v with no errors, beside %.0f to %.0f open streams", b.players, b.duration, slices.Min(streams), slices.Max(streams))
	b.target(t.moves.percentile(99) < 50*time.Millisecond, "move: %v", &t.moves)
	b.target(t.answers.percentile(99) < time.Second, "answer, with Hard's 500 ms pause: %v", &t.answers)
	b.target(slices.Max(fifths) < 300 && fifths[4] < 1.05*max(fifths[1], fifths[2]), "a node's most MB in each fifth of the run: %.0f", fifths)
	rise := func(metric string) float64 { return after[metric] - before[metric] }
	b.report("server CPU: %.2f ms for a move with its answer and events, of which %.2f ms went on Hard, at %.0f ms a search",
		1000*rise(cpuSeconds)/float64(t.moves.count()), 1000*rise(hardSeconds)/float64(t.moves.count()), 1000*rise(hardSeconds)/rise(hardSearches))
	return nil
}

// player starts somewhere in a game, so that all its stages are in the mix.
func (t *steadyTrial) player(ctx context.Context, level engine.Level, due time.Time) error {
	c := newClient(t.site.origin)
	defer c.http.CloseIdleConnections()
	sleep(ctx, time.Until(due.Add(-t.interval)))
	for plies := 2 * rand.N(20); due.Before(t.end); plies = 0 {
		game, err := c.create(ctx, level, randomOpening(plies))
		if err != nil {
			return fmt.Errorf("new game: %w", err)
		}
		if due, err = t.playOut(ctx, game, due); err != nil {
			return err
		}
	}
	return nil
}

// playOut times each move from when it was due, so a stall cannot hide itself by
// delaying the requests that would show it.
func (t *steadyTrial) playOut(ctx context.Context, game *table, due time.Time) (time.Time, error) {
	for range watchersPerGame {
		watcher := newClient(t.site.origin)
		watching, err := watcher.visit(ctx, game.path)
		if err != nil {
			return due, fmt.Errorf("watcher: %w", err)
		}
		watcher.http.CloseIdleConnections()
		defer watching.close()
		go watching.ignore()
	}
	own, err := game.visit(ctx, game.path)
	if err != nil {
		return due, err
	}
	defer own.close()
	for ; !game.over(); due = due.Add(t.interval) {
		if !due.Before(t.end) {
			sleep(ctx, time.Until(t.end))
			break
		}
		sleep(ctx, time.Until(due))
		if err := game.playOn(ctx, own, randomMove(game.known)); err != nil {
			return due, fmt.Errorf("move: %w", err)
		}
		t.moves.since(due)
		if game.computerToMove() {
			if err := game.awaitAnswerOn(ctx, own); err != nil {
				return due, fmt.Errorf("answer: %w", err)
			}
			t.answers.since(due)
		}
	}
	return due, nil
}
