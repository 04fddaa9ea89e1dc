// Package room runs rooms: their people, their tournaments and the work that a host sets.
//
// Every change locks the room, loads it, and writes in one transaction. A tournament's
// stored deadline is its job: a change or a finished game makes it due, and any node that
// finds it due takes the next step. So a restart or a second node pairs nobody twice.
package room

import (
	"context"
	"log/slog"
	"time"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/throttle"
)

// Names checks what guests call themselves in public.
type Names func(ctx context.Context, text string) (string, error)

// A Service is safe for concurrent use.
type Service struct {
	store       *store.Store
	hub         *live.Hub
	play        *play.Service
	publicNames Names
	log         *slog.Logger
	// guesses are at rooms' codes and passes.
	guesses throttle.Throttle
	// started is when this node began to learn who is present.
	started time.Time
	// due wakes [Service.Run] before its next tick.
	due chan struct{}
}

// New returns a service that scores the games of rooms as they finish. Tournaments go on
// by themselves only during [Service.Run].
func New(db *store.Store, hub *live.Hub, games *play.Service, publicNames Names, log *slog.Logger) *Service {
	s := &Service{store: db, hub: hub, play: games, publicNames: publicNames, log: log, started: db.Now(), due: make(chan struct{}, 1)}
	games.OnFinish(s.score)
	return s
}

// A Visitor is whoever asks.
type Visitor struct {
	Player string
	// Username is empty for a guest.
	Username  string
	Moderator bool
	// Address is where they ask from.
	Address string
}

// Topic is what a room's pages watch, and where its people are present.
func Topic(room string) string { return "room:" + room }

// ArenasTopic changes with the list of public arenas.
const ArenasTopic = "arenas"

// An edit is a room that is locked, and the transaction in which it changes.
type edit struct {
	Room
	ctx context.Context
	tx  *store.Tx
	// topics are notified after the commit.
	topics []string
}

// transact locks a room and calls use with its newest state. prepare runs between the two.
func (s *Service) transact(ctx context.Context, id string, prepare func(*store.Tx) error, use func(*edit) error) (Room, error) {
	var e edit
	err := s.store.Transact(ctx, func(tx *store.Tx) (err error) {
		e = edit{ctx: ctx, tx: tx}
		if err := tx.LockRoom(ctx, id); err != nil {
			return err
		}
		if err := prepare(tx); err != nil {
			return err
		}
		if e.Room, err = load(ctx, tx, id, s.store.Now()); err != nil {
			return err
		}
		return use(&e)
	})
	if refusal.Code(err) == "" { // a write in doubt may have landed
		for _, topic := range e.topics {
			s.hub.Notify(topic, nil)
		}
	}
	return e.Room, err
}

// change applies a change to a room, and then takes whatever step it has made possible.
func (s *Service) change(ctx context.Context, id string, apply func(*edit) error) error {
	r, err := s.transact(ctx, id, func(*store.Tx) error { return nil }, func(e *edit) error {
		e.notifyRoom()
		if err := apply(e); err != nil {
			return err
		}
		return e.tx.MarkDue(ctx, id)
	})
	if err == nil && r.UnderWay() {
		s.tendOrLog(ctx, id) // the change stands, and the tournament stays due
	}
	return err
}

var errNotHost = refusal.New("not-host")

// command is change for the host alone.
func (s *Service) command(ctx context.Context, id string, v Visitor, apply func(*edit) error) error {
	return s.change(ctx, id, func(e *edit) error {
		if !e.HostedBy(v) {
			return errNotHost
		}
		return apply(e)
	})
}

func (e *edit) notifyRoom() {
	if e.topics = append(e.topics, Topic(e.ID)); e.Listed {
		e.topics = append(e.topics, ArenasTopic)
	}
}

func (e *edit) save() error { return e.tx.SaveRoom(e.ctx, e.Room.Room) }

func (e *edit) put(m store.Member) error { return e.tx.PutMember(e.ctx, e.ID, m) }

// reseat is put for a member whose name or player has changed.
func (e *edit) reseat(m store.Member) error {
	games, err := e.tx.Reseat(e.ctx, e.ID, m)
	if err != nil {
		return err
	}
	e.topics = append(e.topics, games...)
	return e.put(m)
}
