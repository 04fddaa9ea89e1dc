package play

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/store"
)

// A Spec says what game to make, and for whom.
type Spec struct {
	Settings
	Player string
	// Name has been cleaned and checked.
	Name string
	// Event is the ID of whatever the game is played beside, such as a tournament.
	Event string
	// Position and Moves are where it starts, as [game.Replay] takes them.
	Position, Moves string
	// First, unless nil, is the player's first action. With it, a random side is
	// the side to move: the coin was tossed when the fresh board was drawn.
	First Action
	// Tentative keeps a game at one device off the player's list until they do something in it.
	Tentative bool
	// Key, unless empty, makes a repeat of the request return the same game.
	Key string
}

// Create makes a game and stores it.
func (s *Service) Create(ctx context.Context, spec Spec) (store.Game, error) {
	g, err := s.gameOf(ctx, spec)
	if err != nil {
		return store.Game{}, err
	}
	g.ID = cmp.Or(spec.digest(), NewID())
	return s.add(ctx, g)
}

// digest is the same for a request and its repeat, and empty without a key.
func (spec Spec) digest() string {
	if spec.Key == "" {
		return ""
	}
	return digest(spec.Player, spec.Key, spec.Values().Encode(), spec.Position, spec.Moves)
}

// gameOf is [Spec.game], unless the computer may not play from there.
func (s *Service) gameOf(ctx context.Context, spec Spec) (store.Game, error) {
	g, err := spec.game()
	if err == nil && spec.Opponent == game.Computer {
		err = s.allowSparring(ctx, spec.Player, g.History)
	}
	return g, err
}

// game returns the game that a spec describes, with no ID.
func (spec Spec) game() (store.Game, error) {
	h, err := game.Replay(spec.Variant, strings.TrimSpace(spec.Position), spec.Moves)
	if err != nil {
		return store.Game{}, err
	}
	side := spec.side()
	if !spec.HasSide() || spec.Side == "random" && spec.First != nil {
		side = h.Last().Turn()
	}
	g := store.Game{Game: game.New(h, [2]game.Seat{})}
	// The computer's opening comes back from the fresh board as a move.
	g.Assisted = h.Setup() != "" || h.Len() > int(side)
	g.Seats[side], g.Terms = game.Seat{Player: spec.Player, Name: spec.Name}, game.Terms{Source: game.FromMenu, Clock: spec.clockInForce(), Event: spec.Event}
	switch spec.Opponent {
	case game.Computer:
		g.Seats[side.Other()].Level = spec.LevelInForce()
	case game.Friend:
		g.Seats = [2]game.Seat{{Player: spec.Player}, {Player: spec.Player}}
	case game.Link: // the other seat stays open
		g.Terms.Source = game.FromLink
	}
	if spec.Tentative && spec.First == nil && !g.Policy().Remote && g.Untouched() {
		g.Left = [2]bool{true, true}
	}
	if spec.First != nil {
		before := g.Game
		err = spec.First(&g.Game, side)
		g.KeepTime(&before, time.Time{}, 0) // a first move takes no time
	}
	return g, err
}

// add stores a game, or returns the one that has its ID already.
func (s *Service) add(ctx context.Context, g store.Game) (store.Game, error) {
	if err := s.admit(ctx, &g.Game); err != nil {
		return store.Game{}, err
	}
	s.windUp(&g)
	stored, err := s.commit(ctx, g, stage{}, writer.Insert)
	if errors.Is(err, store.ErrConflict) {
		return s.Look(ctx, g.ID)
	} else if err != nil {
		return store.Game{}, err
	}
	s.scheduleReply(ctx, stored, false)
	if stageOf(&stored).met {
		s.announce(&stored, nil)
	}
	return stored, nil
}

// SetUp replaces a game with a new one under the same ID, so that a link to it
// keeps working. It leaves alone a game that is no longer untouched.
func (s *Service) SetUp(ctx context.Context, id string, spec Spec) (store.Game, error) {
	return s.changeAs(ctx, id, spec.Player, func(g *store.Game, _ engine.Side) error {
		act := spec.digest()
		if !g.Untouched() || act != "" && act == g.LastActs[0] {
			return errUnchanged
		}
		fresh, err := s.gameOf(ctx, spec)
		if err != nil {
			return err
		}
		fresh.Version, fresh.Terms.Event = g.Version+1, g.Terms.Event
		g.Game, g.Assisted, g.Created, g.LastActs = fresh.Game, fresh.Assisted, s.store.Now(), [2]string{act}
		return s.admit(ctx, &g.Game)
	})
}

// StartOver is [Service.SetUp] if the game is untouched, so that no empty game is left
// behind, and otherwise [Service.Create].
func (s *Service) StartOver(ctx context.Context, id string, spec Spec) (store.Game, error) {
	g, err := s.SetUp(ctx, id, spec)
	if err != nil || g.Untouched() {
		return g, err
	}
	return s.Create(ctx, spec)
}
