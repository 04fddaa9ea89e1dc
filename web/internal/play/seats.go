package play

import (
	"context"
	"errors"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/store"
)

// The changes in this file concern seats, not the position, so they take no version.

// Join gives the open seat to a player who has none.
func (s *Service) Join(ctx context.Context, id, player, name string) (store.Game, error) {
	return s.change(ctx, id, func(g *store.Game) error {
		if _, seated := g.SideOf(player); seated {
			return errUnchanged
		}
		open := slices.IndexFunc(g.Seats[:], game.Seat.Open)
		if open < 0 {
			return ErrSeatTaken
		}
		name, err := game.CleanName(name)
		g.Seats[open] = game.Seat{Player: player, Name: name}
		return Illegal(err)
	})
}

// changeAs is change for the holder of a seat.
func (s *Service) changeAs(ctx context.Context, id, player string, apply func(*store.Game, engine.Side) error) (store.Game, error) {
	return s.change(ctx, id, func(g *store.Game) error {
		side, seated := g.SideOf(player)
		if !seated {
			return ErrNotSeated
		}
		return apply(g, side)
	})
}

// Rename sets a player's display name in a game.
func (s *Service) Rename(ctx context.Context, id, player, name string) (store.Game, error) {
	return s.changeAs(ctx, id, player, func(g *store.Game, side engine.Side) (err error) {
		g.Seats[side].Name, err = game.CleanName(name)
		return Illegal(err)
	})
}

// Reset replaces a game with a new one under the same ID, so that a link to it
// keeps working. It leaves alone a game that is no longer untouched.
func (s *Service) Reset(ctx context.Context, id, player string, fresh game.Game) (store.Game, error) {
	return s.changeAs(ctx, id, player, func(g *store.Game, _ engine.Side) error {
		if !g.Untouched() {
			return errUnchanged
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
			return Illegal(errors.New("finish this game before a rematch"))
		case g.Rematch != "":
			return errUnchanged
		case g.Left[side.Other()]:
			return Illegal(errors.New("your friend has left this game, so send them a link to a new one"))
		}
		g.Rematch = NewID()
		return nil
	})
	if err != nil {
		return store.Game{}, err
	}
	next := game.New(old.History.Until(0), [2]game.Seat{old.Seats[1], old.Seats[0]})
	created, err := s.store.Insert(ctx, store.Game{Game: next, ID: old.Rematch})
	if errors.Is(err, store.ErrConflict) {
		return s.Look(ctx, old.Rematch)
	} else if err != nil {
		return store.Game{}, err
	}
	s.scheduleAnswer(created, false)
	return created, nil
}

// Delete takes a game off a player's list, and removes it unless a friend by
// link still has it on theirs. Leaving such a game unfinished resigns it.
func (s *Service) Delete(ctx context.Context, id, player string) error {
	for {
		g, err := s.changeAs(ctx, id, player, func(g *store.Game, side engine.Side) error {
			if !sharedWith(g, side.Other()) {
				return errUnchanged
			}
			g.Left[side] = true
			if g.Over() {
				return nil
			}
			return g.Resign(side)
		})
		if err != nil {
			return err
		}
		if side, _ := g.SideOf(player); sharedWith(&g, side.Other()) {
			return nil
		}
		if err := s.store.Delete(ctx, g); !errors.Is(err, store.ErrConflict) {
			s.hub.notify(id)
			return err
		}
	}
}

func sharedWith(g *store.Game, other engine.Side) bool {
	return g.Opponent() == game.Link && !g.Waiting() && !g.Left[other]
}
