package play

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

const (
	// sweepInterval is the longest that a node goes without looking at the deadlines.
	sweepInterval = 250 * time.Millisecond
	// settling is how many overdue games are ended at once, which lets them share a commit.
	settling = 8
)

// WatchClocks ends games as their deadlines come, until ctx ends or the service is closed.
func (s *Service) WatchClocks(ctx context.Context) {
	s.running.Go(func() {
		for failing := false; ; {
			wait, err := s.Sweep(ctx)
			if err != nil && !failing && ctx.Err() == nil && s.life.Err() == nil {
				s.log.Warn("deadlines cannot be kept for now", "error", err)
			}
			failing = err != nil
			select {
			case <-time.After(wait):
			case <-ctx.Done():
				return
			case <-s.life.Done():
				return
			}
		}
	})
}

// Sweep keeps up the pulse, ends the games that are overdue, and returns how long
// the next sweep can wait.
func (s *Service) Sweep(ctx context.Context) (wait time.Duration, err error) {
	next, err := s.store.NextDeadline(ctx)
	if err != nil {
		return sweepInterval, err
	}
	now, promise := s.store.Now().Round(0), quickPromise
	if next.IsZero() && s.pulse.own.Load() != nil {
		return sweepInterval, nil
	} else if next.Sub(now) > soon {
		promise = slowPromise
	}
	if s.pulse.needsBeat(now, promise) {
		err = s.beat(promise)
	}
	switch {
	case err != nil || next.IsZero():
		return sweepInterval, err
	case next.After(now):
		return min(next.Sub(s.store.Now()), sweepInterval), nil
	}
	if err := s.settleOverdue(ctx, now); err != nil {
		return sweepInterval, err
	}
	return sweepInterval / 10, nil // another deadline may be close behind
}

func (s *Service) settleOverdue(ctx context.Context, now time.Time) error {
	overdue, err := s.store.OverdueGames(ctx, now)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(settling)
	for _, id := range overdue {
		group.Go(func() error {
			if _, err := s.settle(ctx, id); !errors.Is(err, refusal.NoGame) {
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

// settle returns a game, having ended it if it is overdue.
func (s *Service) settle(ctx context.Context, id string) (store.Game, error) {
	return s.change(ctx, id, func(*store.Game) error { return errUnchanged })
}
