package play

import (
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// Rematch returns the game that follows a finished one, with the sides swapped.
// Whichever player asks first creates it. Unless nil, menus are their choices
// for their next game, of which it takes the variant and the level.
func (s *Service) Rematch(ctx context.Context, id, player string, menus *Settings) (store.Game, error) {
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
	start, seats := old.History.Until(0), [2]game.Seat{old.Seats[1], old.Seats[0]}
	if menus != nil && menus.Variant.ID != start.Variant().ID {
		if start, err = game.Replay(menus.Variant, "", ""); err != nil {
			return store.Game{}, err
		}
	}
	for side, seat := range seats {
		if menus != nil && seat.Level != 0 {
			seats[side].Level = menus.LevelInForce()
		}
	}
	next := store.Game{Game: game.New(start, seats), ID: old.Rematch, Assisted: start.Setup() != ""}
	next.Terms = old.Terms
	return s.add(ctx, next)
}
