// Package lobby brings players together: by seeks, which anyone may take and which are
// paired with each other, and by challenges. It also knows whom a player follows and
// blocks, and what waits for them.
package lobby

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// Topic changes when a seek opens or ends, unless it is a challenge.
const Topic = "seeks"

// fleetingTopic changes when there is a new seek for [Service.Run] to look after.
const fleetingTopic = "seeks:new"

// A Service is safe for concurrent use.
type Service struct {
	store *store.Store
	hub   *live.Hub
	play  *play.Service
	log   *slog.Logger

	// sweeping has one sweep at a time on this node, since another would find the same pairs.
	sweeping sync.Mutex
}

// New returns a service. Seeks widen and end only during [Service.Run].
func New(db *store.Store, hub *live.Hub, games *play.Service, log *slog.Logger) *Service {
	s := &Service{store: db, hub: hub, play: games, log: log}
	games.OnUnderWay(s.pairedElsewhere)
	return s
}

// transact runs every change to the lobby, one at a time across all nodes. So what it
// reads of seeks and blocks stays true until it commits.
func (s *Service) transact(ctx context.Context, use func(*store.Tx) error) error {
	err := s.store.Transact(ctx, func(tx *store.Tx) error {
		if err := tx.HoldLobby(ctx); err != nil {
			return err
		}
		return use(tx)
	})
	if errors.Is(err, store.ErrUncertain) {
		s.hub.Notify(Topic, nil) // the pages will see whether it landed
		s.hub.Notify(fleetingTopic, nil)
	}
	return err
}

// announce wakes whoever a seek concerns, once its change has committed.
func (s *Service) announce(tx *store.Tx, seek *store.Seek) {
	topics := []string{live.Player(seek.Owner.Player), Topic}
	if seek.Challenge() {
		topics[1] = live.Player(seek.Invited.Player)
	}
	if seek.Ending == store.SeekOpen {
		topics = append(topics, fleetingTopic)
	}
	tx.AfterCommit(func() {
		for _, topic := range topics {
			s.hub.Notify(topic, nil)
		}
	})
}

// end closes a seek that is open.
func (s *Service) end(ctx context.Context, tx *store.Tx, seek *store.Seek, how store.SeekEnding) error {
	seek.Ending = how
	s.announce(tx, seek)
	return tx.EndSeek(ctx, *seek)
}

// Online reports whether a player has a page or a stream open on which they can be called.
func (s *Service) Online(player string) bool {
	return s.hub.Present(live.Online, player) || s.hub.Present(live.Bots, player)
}
