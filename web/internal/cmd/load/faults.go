package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/uttt/engine"
)

// An outage is a site under load from auditors, to which a fault is done.
type outage struct {
	*site
	auditors []*auditor
	events   tally
}

// survive causes a fault in each round. Half of the players pass and play, and
// half play the computer. Of each, half post their moves and half use a socket. Beside
// every four of them, two accounts play rated games.
func survive(ctx context.Context, b *bench, fault func(ctx context.Context, o *outage, round int) error) error {
	s, err := b.newSite(ctx, "--rate-limit", "0")
	if err != nil {
		return err
	}
	o := &outage{site: s}
	for i := range b.players {
		a := &auditor{client: newClient(s.origin), level: []engine.Level{friend, engine.Easy}[i%2], live: i%4 >= 2, events: &o.events}
		o.auditors = append(o.auditors, a)
	}
	for range (b.players + 3) / 4 {
		pair, err := s.newRivals(ctx)
		if err != nil {
			return err
		}
		o.auditors = append(o.auditors, &auditor{rivals: pair, events: &o.events})
	}
	group, playing := errgroup.WithContext(ctx)
	var stop atomic.Bool
	for _, a := range o.auditors {
		group.Go(func() error { return a.play(playing, &stop) })
	}
	var recovery timings
	group.Go(func() error {
		defer stop.Store(true)
		err := o.awaitEveryone(playing)
		for round := 0; round < b.rounds && err == nil && playing.Err() == nil; round++ {
			sleep(playing, rand.N(300*time.Millisecond))
			// Under ctx, since a node that it starts must outlive the players.
			if err = fault(ctx, o, round); err == nil {
				ended := time.Now()
				err = o.awaitEveryone(playing)
				recovery.since(ended)
			}
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}

	games, rated := 0, 0
	for _, a := range o.auditors {
		for _, t := range a.games {
			if err := a.verify(ctx, t, nil); err != nil {
				return err
			}
			games++
		}
		if a.rivals != nil {
			rated += len(a.games)
		}
	}
	if err := auditLedger(ctx, s.database, rated); err != nil {
		return err
	}
	b.report("%d rounds: no move was lost or doubled in %d games, and every answer came", b.rounds, games)
	b.report("each of %d rated games moved both ratings, and the explorer, exactly once", rated)
	b.report("%v", &o.events)
	b.report("from the fault's end until every player had finished a turn: %v", &recovery)
	return nil
}

func (o *outage) awaitEveryone(ctx context.Context) error {
	var turns []int64
	for _, a := range o.auditors {
		turns = append(turns, a.turns.Load())
	}
	for i, a := range o.auditors {
		if err := await(ctx, "every player finishes a turn", func() bool { return a.turns.Load() > turns[i] }); err != nil {
			return err
		}
	}
	return nil
}

// awaitRefusals waits until players have been told that nothing could be saved.
func (o *outage) awaitRefusals(ctx context.Context) error {
	told := func() int { return o.events.count(fmt.Sprintf("%q", errUnchanged)) }
	enough := told() + 20*len(o.auditors)
	return await(ctx, "moves are refused", func() bool { return told() >= enough })
}

// killNodes kills each node in turn. If there is another, everyone must play on
// before the dead one is back.
func killNodes(ctx context.Context, b *bench) error {
	return survive(ctx, b, func(ctx context.Context, o *outage, round int) error {
		victim := o.nodes[round%len(o.nodes)]
		if victim.kill(); len(o.nodes) > 1 {
			if err := o.awaitEveryone(ctx); err != nil {
				return err
			}
		}
		return victim.start(ctx)
	})
}

func restartPostgres(ctx context.Context, b *bench) error {
	if !b.postgres {
		return errors.New("this trial needs PostgreSQL")
	}
	return survive(ctx, b, func(ctx context.Context, o *outage, round int) error {
		if err := []func() error{b.cluster.Stop, b.cluster.Crash}[round%2](); err != nil {
			return err
		}
		if err := o.awaitRefusals(ctx); err != nil {
			return err
		}
		return b.cluster.Start()
	})
}

// mostBallast keeps a mistaken --dir from filling a real disk.
const mostBallast = 64 << 20

// fillDisk also kills and restarts the server on the full disk, in every other round.
func fillDisk(ctx context.Context, b *bench) error {
	if b.dir == "" || b.postgres {
		return errors.New("this trial needs SQLite, and --dir on a file system of its own of at most 64 MB")
	}
	ballast := filepath.Join(b.data, "ballast")
	return survive(ctx, b, func(ctx context.Context, o *outage, round int) error {
		if err := os.WriteFile(ballast, make([]byte, mostBallast), 0o600); !errors.Is(err, syscall.ENOSPC) {
			return errors.Join(errors.New("64 MB did not fill the file system at --dir"), err)
		}
		if err := o.awaitRefusals(ctx); err != nil {
			return err
		}
		if round%2 == 1 {
			o.nodes[0].kill()
			if err := o.nodes[0].start(ctx); err != nil {
				return err
			}
		}
		if _, err := newClient(o.origin).send(ctx, "/games", nil); err != nil {
			return fmt.Errorf("a page, while the disk is full: %w", err)
		}
		return os.Remove(ballast)
	})
}
