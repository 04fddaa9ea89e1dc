package play

import (
	"context"
	"errors"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// A Spec says what game to make, and for whom.
type Spec struct {
	Settings
	Player, Name string
	// Position and Moves are where it starts, as [game.Replay] takes them.
	Position, Moves string
	// First, unless nil, is the player's first action. With it, a random side is
	// the side to move: the coin was tossed when the fresh board was drawn.
	First Action
}

// Create makes a game and stores it.
func (s *Service) Create(ctx context.Context, spec Spec) (store.Game, error) {
	g, err := spec.game()
	if err != nil {
		return store.Game{}, err
	}
	return s.add(ctx, g)
}

func (spec Spec) game() (game.Game, error) {
	name, err := game.CleanName(spec.Name)
	if err != nil {
		return game.Game{}, err
	}
	h, err := game.Replay(spec.Variant, strings.TrimSpace(spec.Position), spec.Moves)
	if err != nil {
		return game.Game{}, err
	}
	side := spec.side()
	if !spec.HasSide() || spec.Side == "random" && spec.First != nil {
		side = h.Last().Turn()
	}
	g := game.New(h, [2]game.Seat{})
	g.Seats[side], g.Terms.Source = game.Seat{Player: spec.Player, Name: name}, game.FromMenu
	switch spec.Opponent {
	case game.Computer:
		g.Seats[side.Other()].Level = spec.Level
	case game.Friend:
		g.Seats = [2]game.Seat{{Player: spec.Player}, {Player: spec.Player}}
	case game.Link: // the other seat stays open
		g.Terms.Source = game.FromLink
	}
	if spec.First != nil {
		err = spec.First(&g, side)
	}
	return g, err
}

func (s *Service) add(ctx context.Context, g game.Game) (store.Game, error) {
	if err := s.admit(ctx, &g); err != nil {
		return store.Game{}, err
	}
	return s.insert(ctx, store.Game{Game: g, ID: NewID()})
}

// insert stores a game, or returns the one that has its ID already.
func (s *Service) insert(ctx context.Context, g store.Game) (store.Game, error) {
	stored, err := s.store.Insert(ctx, g)
	if errors.Is(err, store.ErrConflict) {
		return s.Look(ctx, g.ID)
	} else if err != nil {
		return store.Game{}, err
	}
	s.scheduleReply(stored, false)
	return stored, nil
}

// SetUp replaces a game with a new one under the same ID, so that a link to it
// keeps working. It leaves alone a game that is no longer untouched.
func (s *Service) SetUp(ctx context.Context, id string, spec Spec) (store.Game, error) {
	return s.changeAs(ctx, id, spec.Player, func(g *store.Game, _ engine.Side) error {
		if !g.Untouched() {
			return errUnchanged
		}
		fresh, err := spec.game()
		if err != nil {
			return err
		}
		fresh.Version = g.Version + 1
		g.Game = fresh
		return s.admit(ctx, &g.Game)
	})
}

// Rematch returns the game that follows a finished one, with the sides swapped.
// Whichever player asks first creates it.
func (s *Service) Rematch(ctx context.Context, id, player string) (store.Game, error) {
	old, err := s.changeAs(ctx, id, player, func(g *store.Game, side engine.Side) error {
		switch {
		case !g.Over():
			return refusal.New("rematch-too-soon")
		case g.Rematch != "":
			return errUnchanged
		case g.Left[side.Other()]:
			return refusal.New("opponent-left")
		}
		g.Rematch = NewID()
		return nil
	})
	if err != nil {
		return store.Game{}, err
	}
	next := game.New(old.History.Until(0), [2]game.Seat{old.Seats[1], old.Seats[0]})
	next.Terms = old.Terms
	return s.insert(ctx, store.Game{Game: next, ID: old.Rematch})
}
