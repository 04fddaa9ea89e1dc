package play

import (
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"example.com/uttt/web/internal/store"
)

// While any game has a deadline, every node keeps writing a beat to the database, with a
// promise of the next. A broken promise means that no node could save a move, so the
// next to beat takes that time out of every turn. No node judges time unless a promise
// of its own covers it.

const (
	// quickPromise is made while a deadline is within soon, and slowPromise otherwise, so
	// that games of days do not keep a disk busy.
	quickPromise = 2 * time.Second
	slowPromise  = 2 * time.Minute
	soon         = 6 * time.Hour
	// beatsToPromise is how many beats a node makes in the time that it has promised.
	beatsToPromise = 4
	// comeBack is added to an outage, for the pages to connect again.
	comeBack = 3 * time.Second
)

type pulse struct {
	// own is this node's last beat. It is nil before the first, and after one that failed.
	own     atomic.Pointer[store.Beat]
	beating singleflight.Group
}

func (p *pulse) covers(now time.Time) bool {
	own := p.own.Load()
	return own != nil && now.Sub(own.At) <= own.Promise
}

// needsBeat reports whether it is time to make a promise, or to renew it.
func (p *pulse) needsBeat(now time.Time, promise time.Duration) bool {
	own := p.own.Load()
	return own == nil || own.Promise != promise || now.Sub(own.At) >= promise/beatsToPromise
}

// timeIn returns the time for a change to a game. If its clock counts, every outage until
// then has been made good, which has left any earlier revision stale.
func (s *Service) timeIn(g *store.Game) (time.Time, error) {
	now := s.store.Now().Round(0) // the time of day: a machine's own count stops while it sleeps
	for !g.Deadline().IsZero() && !s.pulse.covers(now) {
		if err := s.beat(quickPromise); err != nil {
			return now, err
		}
	}
	return now, nil
}

// beat is shared by those who ask meanwhile.
func (s *Service) beat(promise time.Duration) error {
	_, err, _ := s.pulse.beating.Do("", func() (any, error) {
		err := s.store.Transact(s.life, func(tx *store.Tx) error { return s.writeBeat(tx, promise) })
		if err != nil {
			s.pulse.own.Store(nil)
		}
		return nil, err
	})
	return err
}

func (s *Service) writeBeat(tx *store.Tx, promise time.Duration) error {
	last, err := tx.LockBeat(s.life)
	if err != nil {
		return err
	}
	beat := store.Beat{At: s.store.Now().Round(0), Promise: promise}
	if gap, usual := beat.At.Sub(last.At), s.usualGap(last); gap > usual {
		stopped, err := tx.StopClocks(s.life, last.At, beat.At.Add(comeBack), beat.At.Add(-usual))
		if err != nil {
			return err
		}
		tx.AfterCommit(func() { s.announceOutage(gap, stopped) })
	}
	tx.AfterCommit(func() { s.pulse.own.Store(&beat) })
	if beat.At.Before(last.At) { // a node whose clock is ahead must not find this beat old
		return tx.SetBeat(s.life, store.Beat{At: last.At, Promise: promise})
	}
	return tx.SetBeat(s.life, beat)
}

// usualGap is the longest time since a beat that is no outage. A node that has itself been
// away needs better evidence that another was not.
func (s *Service) usualGap(last store.Beat) time.Duration {
	switch {
	case s.pulse.own.Load() != nil:
		return last.Promise
	case s.store.Shared():
		return last.Promise / 2
	}
	return 0
}

func (s *Service) announceOutage(length time.Duration, stopped []string) {
	if len(stopped) > 0 {
		s.log.Info("clocks were given back the time of an outage", "length", length.Round(time.Millisecond), "games", len(stopped))
	}
	for _, id := range stopped {
		s.hub.Notify(id, nil)
	}
}
