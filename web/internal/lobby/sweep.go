package lobby

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/store"
)

const (
	// grace is how long a seek outlasts its owner's presence, though it is not listed or paired
	// meanwhile. It covers a look at another app, or a restart of the site.
	grace = 20 * time.Second
	// memory is how long any seek is kept, and so how long a challenge can wait.
	memory = 14 * 24 * time.Hour
)

// Run pairs seeks as their reach widens, and ends those whose owners have left, until ctx
// ends. Every node does so. While nobody seeks, it makes one query an hour.
func (s *Service) Run(ctx context.Context) {
	opened, stop := s.hub.Watch(fleetingTopic)
	defer stop()
	hourly := time.NewTicker(time.Hour)
	defer hourly.Stop()
	s.forget(ctx)
	for ctx.Err() == nil {
		wake, again := opened, (<-chan time.Time)(nil)
		if s.sweep(ctx) {
			wake, again = nil, time.After(time.Second) // a new seek has had a sweep of its own
		}
		select {
		case <-wake:
		case <-again:
		case <-hourly.C:
			s.forget(ctx)
		case <-ctx.Done():
		}
	}
}

func (s *Service) forget(ctx context.Context) {
	if err := s.store.ForgetSeeks(ctx, s.store.Now().Add(-memory)); err != nil && ctx.Err() == nil {
		s.log.Error("old seeks could not be removed", "error", err)
	}
}

// sweep looks after the fleeting seeks once, and reports whether any may be left.
func (s *Service) sweep(ctx context.Context) (more bool) {
	s.sweeping.Lock()
	defer s.sweeping.Unlock()
	seeks, err := s.store.FleetingSeeks(ctx)
	if err == nil {
		present, left := s.callRoll(seeks)
		err = errors.Join(s.pairAll(ctx, present), s.endLeft(ctx, left))
	}
	if err != nil && ctx.Err() == nil {
		s.log.Error("seeks could not be paired", "error", err)
	}
	return err != nil || len(seeks) > 0
}

// callRoll returns the seeks that can be paired, and the IDs of those whose grace is over.
func (s *Service) callRoll(seeks []store.Seek) (present []store.Seek, left []string) {
	for _, seek := range seeks {
		place := live.Online
		if isBot(seek.Owner) {
			place = live.Bots
		}
		// Word of a new seek's owner may still be on its way from another node.
		switch away := min(s.hub.AbsentFor(place, seek.Owner.Player), s.store.Now().Sub(seek.Created)); {
		case away >= grace:
			left = append(left, seek.ID)
		case !seek.Challenge() && s.Online(seek.Owner.Player):
			present = append(present, seek)
		}
	}
	return present, left
}

func (s *Service) endLeft(ctx context.Context, ids []string) (err error) {
	for _, id := range ids {
		err = errors.Join(err, s.ifOpen(ctx, []string{id}, func(tx *store.Tx, seeks []*store.Seek) error {
			return s.end(ctx, tx, seeks[0], store.SeekLeft)
		}))
	}
	return err
}

// pool names the game that a seek asks for.
func pool(seek *store.Seek) string {
	return fmt.Sprintf("%s %s %t", seek.Variant.ID, seek.Clock, seek.Rated)
}

func (s *Service) pairAll(ctx context.Context, seeks []store.Seek) error {
	if len(seeks) < 2 {
		return nil
	}
	blocks, err := s.store.BlocksAmongSeekers(ctx)
	if err != nil {
		return err
	}
	blocked, seekers, now := map[[2]string]bool{}, make([]pairing.Seeker, len(seeks)), s.store.Now()
	for _, block := range blocks {
		blocked[block] = true
	}
	for i, seek := range seeks {
		seekers[i] = pairing.Seeker{Player: seek.Owner.Player, Pool: pool(&seek), Rating: seek.Rating, Waited: now.Sub(seek.Created)}
	}
	for _, pair := range pairing.Pools(seekers, func(player, other string) bool { return blocked[[2]string{player, other}] }) {
		err = errors.Join(err, s.ifOpen(ctx, []string{seeks[pair[0]].ID, seeks[pair[1]].ID}, func(tx *store.Tx, seeks []*store.Seek) error {
			if seeks[0].Owner.Player == seeks[1].Owner.Player { // one has just signed in as the other
				return nil
			}
			return s.meet(ctx, tx, seeks[1].Owner, seeks...)
		}))
	}
	return err
}

// ifOpen changes some seeks, unless another request or node has ended one since the sweep read them.
func (s *Service) ifOpen(ctx context.Context, ids []string, apply func(*store.Tx, []*store.Seek) error) error {
	return s.transact(ctx, func(tx *store.Tx) error {
		var seeks []*store.Seek
		for _, id := range ids {
			switch seek, err := tx.Seek(ctx, id); {
			case errors.Is(err, store.ErrNoSeek):
				return nil
			case err != nil || seek.Ending != store.SeekOpen:
				return err
			default:
				seeks = append(seeks, &seek)
			}
		}
		return apply(tx, seeks)
	})
}
