package play

import (
	"context"
	"errors"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// The changes in this file concern seats, not the position, so they take no version.

// A Naming returns a player's name, cleaned and checked. It is asked only once the seat is
// known to be theirs, so that a bad name is the last reason for a refusal.
type Naming func() (string, error)

// Join gives the open seat to a player who has none.
func (s *Service) Join(ctx context.Context, id, player string, name Naming) (store.Game, error) {
	return s.change(ctx, id, func(g *store.Game) (err error) {
		if _, seated := g.SideOf(player); seated {
			return errUnchanged
		}
		open := slices.IndexFunc(g.Seats[:], game.Seat.Open)
		if open < 0 {
			return refusal.SeatTaken
		}
		if g.Aborted() {
			return engine.ErrGameOver
		}
		g.Seats[open].Player = player
		g.Seats[open].Name, err = name()
		return err
	})
}

// changeAs is change for the holder of a seat.
func (s *Service) changeAs(ctx context.Context, id, player string, apply func(*store.Game, engine.Side) error) (store.Game, error) {
	return s.change(ctx, id, func(g *store.Game) error {
		side, seated := g.SideOf(player)
		if !seated {
			return refusal.NotSeated
		}
		return apply(g, side)
	})
}

// CanRename returns the reason, if any, that a side's name cannot be changed.
func CanRename(g *game.Game, side engine.Side) error {
	switch {
	case g.Seats[side].Account:
		return refusal.New("name-is-username")
	case g.Policy().Binding:
		return refusal.New("name-is-hosts")
	}
	return nil
}

// Rename sets a player's display name in a game.
func (s *Service) Rename(ctx context.Context, id, player string, name Naming) (store.Game, error) {
	return s.changeAs(ctx, id, player, func(g *store.Game, side engine.Side) (err error) {
		if err := CanRename(&g.Game, side); err != nil {
			return err
		}
		g.Seats[side].Name, err = name()
		return err
	})
}

// Delete takes a game off a player's list, and removes it unless it is kept for others.
// Leaving such a game unfinished resigns it, or aborts a rematch that was not accepted.
// With a key, a game that is gone already counts as deleted.
func (s *Service) Delete(ctx context.Context, r Request) error {
	id, player := r.ID, r.Player
	for {
		g, err := s.changeAs(ctx, id, player, func(g *store.Game, side engine.Side) error {
			if !keptFor(g, side.Other()) {
				return errUnchanged
			}
			g.Left[side] = true
			switch {
			case g.Over():
				return nil
			case g.Unaccepted():
				return g.Abort(side)
			}
			return g.Resign(side)
		})
		if errors.Is(err, refusal.NoGame) && r.Key != "" {
			return nil
		} else if err != nil {
			return err
		}
		if side, _ := g.SideOf(player); keptFor(&g, side.Other()) {
			return nil
		}
		if err := s.store.Delete(ctx, g); !errors.Is(err, store.ErrConflict) {
			s.recent.forget(id)
			s.hub.Notify(id, nil)
			return err
		}
	}
}

// keptFor reports whether the other side still has a game, or else profiles and standings do.
func keptFor(g *store.Game, other engine.Side) bool {
	policy := g.Policy()
	return policy.Remote && !g.Waiting() && (!g.Left[other] || policy.Paired)
}
