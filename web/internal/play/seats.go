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

// Join gives the open seat to a player who has none.
func (s *Service) Join(ctx context.Context, id, player, name string) (store.Game, error) {
	return s.change(ctx, id, func(g *store.Game) error {
		if _, seated := g.SideOf(player); seated {
			return errUnchanged
		}
		open := slices.IndexFunc(g.Seats[:], game.Seat.Open)
		if open < 0 {
			return refusal.SeatTaken
		}
		name, err := game.CleanName(name)
		g.Seats[open] = game.Seat{Player: player, Name: name}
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

// Rename sets a player's display name in a game.
func (s *Service) Rename(ctx context.Context, id, player, name string) (store.Game, error) {
	return s.changeAs(ctx, id, player, func(g *store.Game, side engine.Side) (err error) {
		g.Seats[side].Name, err = game.CleanName(name)
		return err
	})
}

// Delete takes a game off a player's list, and removes it unless a friend by
// link still has it on theirs. Leaving such a game unfinished resigns it.
// With a key, a game that is gone already counts as deleted.
func (s *Service) Delete(ctx context.Context, r Request) error {
	id, player := r.ID, r.Player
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
		if errors.Is(err, refusal.NoGame) && r.Key != "" {
			return nil
		} else if err != nil {
			return err
		}
		if side, _ := g.SideOf(player); sharedWith(&g, side.Other()) {
			return nil
		}
		if err := s.store.Delete(ctx, g); !errors.Is(err, store.ErrConflict) {
			s.recent.forget(id)
			s.hub.Notify(id, nil)
			return err
		}
	}
}

func sharedWith(g *store.Game, other engine.Side) bool {
	return g.Policy().Remote && !g.Waiting() && !g.Left[other]
}
