package room

import (
	"context"
	"time"

	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// A reader is the store, or a transaction of it.
type reader interface {
	Room(context.Context, string) (store.Room, error)
	Members(context.Context, string) ([]store.Member, error)
	Tournaments(context.Context, string, int) ([]store.Tournament, error)
	Bouts(context.Context, string, int) ([]store.Bout, error)
}

func load(ctx context.Context, from reader, id string, now time.Time) (Room, error) {
	row, err := from.Room(ctx, id)
	if err != nil {
		return Room{}, err
	}
	return complete(ctx, from, row, now)
}

// complete reads members after bouts, so that outside a transaction too, every entrant is among them.
func complete(ctx context.Context, from reader, row store.Room, now time.Time) (Room, error) {
	r := Room{Room: row, Now: now}
	latest, err := from.Tournaments(ctx, r.ID, 1)
	if err == nil && len(latest) > 0 {
		r.Tournament, err = withBouts(ctx, from, latest[0])
	}
	if err != nil {
		return Room{}, err
	}
	if r.Members, err = from.Members(ctx, r.ID); err == nil && len(r.Members) == 0 && r.Tournament != nil && len(r.Tournament.Bouts) > 0 {
		err = store.ErrNoRoom // it was deleted between the two
	}
	return r, err
}

// Guess is [Service.Look] for a code that a visitor has sent. An address that has missed too
// often finds only the rooms that its visitor is in, so a prankster cannot shut out a class that has joined.
func (s *Service) Guess(ctx context.Context, code string, v Visitor) (Room, error) {
	r, err := s.Look(ctx, code)
	if err != nil || !r.Knows(v) {
		err = s.guesses.Guess(s.store.Now(), v.Address, store.ErrNoRoom, func() error { return err })
	}
	if err != nil {
		return Room{}, err
	}
	return r, nil
}

// Look returns the room with a code, as a person might type it.
func (s *Service) Look(ctx context.Context, code string) (Room, error) {
	code, ok := readCode(code)
	if !ok {
		return Room{}, store.ErrNoRoom
	}
	row, err := s.store.RoomWithCode(ctx, code)
	if err != nil {
		return Room{}, err
	}
	return complete(ctx, s.store, row, s.store.Now())
}

// Find returns the room with an ID, to someone who may know its code.
func (s *Service) Find(ctx context.Context, id string, v Visitor) (Room, error) {
	if !play.ValidID(id) {
		return Room{}, store.ErrNoRoom
	}
	r, err := load(ctx, s.store, id, s.store.Now())
	if err == nil && !r.Knows(v) {
		return Room{}, store.ErrNoRoom
	}
	return r, err
}

// Of returns the rooms that a player hosts or is in.
func (s *Service) Of(ctx context.Context, player string) ([]store.Room, error) {
	return s.store.RoomsOf(ctx, player)
}

// PublicArenas returns those that can be joined.
func (s *Service) PublicArenas(ctx context.Context) ([]store.PublicArena, error) {
	return s.store.PublicArenas(ctx, 50)
}
