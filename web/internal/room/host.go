package room

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// The most rooms that one player hosts, and the most of them that are public.
const (
	mostHosted = 50
	mostListed = 3
)

// Settings are what a host chooses for a room.
type Settings struct {
	Name            string
	MadeNames, Bots bool
}

// ReadSettings reads the fields "name", "names" and "bots".
func ReadSettings(get func(field string) string) (Settings, error) {
	bots, err := refusal.Switch("bots", get("bots"), false)
	return Settings{Name: get("name"), MadeNames: get("names") == "made", Bots: bots}, err
}

func (s Settings) applyTo(r *store.Room) (err error) {
	r.MadeNames, r.Bots = s.MadeNames, s.Bots
	if r.Name, err = name.Clean(s.Name); err == nil && r.Name == "" {
		err = refusal.New("room-needs-name")
	}
	return err
}

// A Spec says what room to make.
type Spec struct {
	Settings
	// Arena, unless nil, makes the room public and announces its first arena.
	Arena *Plan
	// Key, unless empty, makes a repeat of the request return the same room.
	Key string
}

// Create makes a room with a visitor as its host, and returns its code.
func (s *Service) Create(ctx context.Context, v Visitor, spec Spec) (code string, err error) {
	row := store.Room{ID: play.NewID(), Host: v.Player, Listed: spec.Arena != nil}
	if err := spec.applyTo(&row); err != nil {
		return "", err
	}
	if spec.Key != "" {
		sum := sha256.Sum256(fmt.Appendf(nil, "room %q %q %q", v.Player, spec.Key, row.Name))
		row.ID = strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10]))
	}
	for err = store.ErrConflict; errors.Is(err, store.ErrConflict); {
		row.Code = newCode()
		err = s.store.Transact(ctx, func(tx *store.Tx) error {
			if made, err := tx.Room(ctx, row.ID); !errors.Is(err, store.ErrNoRoom) {
				row = made
				return err
			}
			e := edit{Room: Room{Room: row, Now: s.store.Now()}, ctx: ctx, tx: tx}
			return e.add(v, spec.Arena)
		})
	}
	if err == nil && row.Listed {
		s.hub.Notify(ArenasTopic, nil)
	}
	return row.Code, err
}

func (e *edit) add(v Visitor, arena *Plan) error {
	rooms, err := e.tx.RoomsOf(e.ctx, v.Player)
	if err != nil {
		return err
	}
	hosted := slices.DeleteFunc(rooms, func(r store.Room) bool { return r.Host != v.Player })
	switch {
	case len(hosted) >= mostHosted:
		return refusal.New("too-many-rooms", "most", mostHosted)
	case e.Listed && len(slices.DeleteFunc(hosted, func(r store.Room) bool { return !r.Listed })) >= mostListed:
		return refusal.New("too-many-public-rooms", "most", mostListed)
	}
	if err := e.tx.AddRoom(e.ctx, e.Room.Room); err != nil || arena == nil {
		return err
	}
	return e.start(v, *arena)
}

// Configure replaces a room's settings.
func (s *Service) Configure(ctx context.Context, id string, v Visitor, settings Settings) error {
	return s.command(ctx, id, v, func(e *edit) error {
		if err := settings.applyTo(&e.Room.Room); err != nil {
			return err
		}
		return e.save()
	})
}

// Lock shuts or opens the door to newcomers.
func (s *Service) Lock(ctx context.Context, id string, v Visitor, locked bool) error {
	return s.command(ctx, id, v, func(e *edit) error {
		e.Locked = locked
		return e.save()
	})
}

// Delete removes a room with its results and every nickname, in its games too.
func (s *Service) Delete(ctx context.Context, id string, v Visitor) error {
	return s.remove(ctx, id, func(r *Room) bool { return r.HostedBy(v) })
}

// remove ends any tournament first, so that no game is left without its room.
func (s *Service) remove(ctx context.Context, id string, allowed func(*Room) bool) error {
	err := s.change(ctx, id, func(e *edit) error {
		if !allowed(&e.Room) {
			return errNotHost
		}
		return e.end()
	})
	if err != nil {
		return err
	}
	return s.change(ctx, id, func(e *edit) error {
		if e.UnderWay() && e.Tournament.Rated {
			return errRatedGames
		} else if e.UnderWay() {
			return refusal.Busy
		}
		games, err := e.tx.ForgetNames(ctx, id)
		if err != nil {
			return err
		}
		e.topics = append(e.topics, games...)
		return e.tx.DeleteRoom(ctx, id)
	})
}
