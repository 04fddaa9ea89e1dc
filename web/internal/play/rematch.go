package play

import (
	"context"
	"errors"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// A rematch is a game as soon as either player asks for it. Between remote players it is
// also an offer, which the finished game shows, until the other accepts or it is aborted.

// Rematch returns the game that follows a finished one, with the sides swapped.
// Whichever player asks first creates it, and the other accepts it by asking. Unless nil,
// menus are their choices for their next game, of which it takes the variant, the level and the clock.
func (s *Service) Rematch(ctx context.Context, id, player string, menus *Settings) (store.Game, error) {
	old, err := s.changeAs(ctx, id, player, func(g *store.Game, side engine.Side) error {
		switch {
		case g.Policy().Binding:
			return refusal.New("no-rematch")
		case !g.Over():
			return refusal.New("rematch-too-soon")
		case g.Rematch != "":
			return errUnchanged
		case g.Left[side.Other()]:
			return refusal.New("opponent-left")
		case stageOf(g).met:
			g.Offer = game.Offer{Kind: game.OfferRematch, By: side}
		}
		g.Rematch = NewID()
		return nil
	})
	if err != nil {
		return store.Game{}, err
	}
	next, err := s.addRematch(ctx, &old, menus)
	if err != nil || !next.Unaccepted() {
		return next, err
	}
	return s.changeAs(ctx, next.ID, player, func(g *store.Game, side engine.Side) error {
		if !g.Unaccepted() || !g.Invited[side] {
			return errUnchanged
		}
		g.Invited[side] = false
		return nil
	})
}

// addRematch stores the game that old names as its rematch, unless it is there already.
func (s *Service) addRematch(ctx context.Context, old *store.Game, menus *Settings) (store.Game, error) {
	m := Match{
		ID: old.Rematch, Variant: old.History.Variant(), Position: old.History.Setup(),
		Seats: [2]game.Seat{old.Seats[1], old.Seats[0]}, Terms: old.Terms,
	}
	if menus != nil && !old.Policy().Paired { // the terms of a pairing are not one player's to change
		m.follow(menus, old.Opponent())
	}
	next, err := m.game()
	if err != nil {
		return store.Game{}, err
	}
	next.Previous = old.ID
	next.Invited[old.Offer.By] = old.Offer.Kind == game.OfferRematch // the sides have swapped
	return s.add(ctx, next)
}

// follow changes a rematch against a kind of opponent to what a player's menus say.
func (m *Match) follow(menus *Settings, opponent game.Opponent) {
	if menus.Variant.ID != m.Variant.ID {
		m.Variant, m.Position = menus.Variant, ""
	}
	for side, seat := range m.Seats {
		if seat.Level != 0 {
			m.Seats[side].Level = menus.LevelInForce()
		}
	}
	if menus.Opponent == opponent {
		m.Terms.Clock = menus.clockInForce()
	}
}

// AnswerRematch accepts an offer of a rematch, or else declines or withdraws it, given
// either game's ID. It returns the game that the player is left with.
func (s *Service) AnswerRematch(ctx context.Context, id, player string, accept bool) (store.Game, error) {
	g, err := s.changeAs(ctx, id, player, func(*store.Game, engine.Side) error { return errUnchanged })
	if err == nil && g.Offer.Kind == game.OfferRematch {
		g, err = s.addRematch(ctx, &g, nil) // in case whoever offered it was cut short
	}
	if err == nil {
		g, err = s.changeAs(ctx, g.ID, player, func(g *store.Game, side engine.Side) error {
			switch {
			case !g.Unaccepted() || accept && !g.Invited[side]:
				return refusal.New("offer-closed")
			case !accept:
				return g.Abort(side)
			}
			g.Invited[side] = false
			return nil
		})
	}
	if err != nil || accept {
		return g, err
	}
	if old, err := s.Look(ctx, g.Previous); err == nil {
		return old, nil
	}
	return g, nil
}

// closeRematchOffer tells the game before a rematch what became of it.
func (s *Service) closeRematchOffer(ctx context.Context, tx *store.Tx, g *store.Game) (func(), error) {
	old, err := tx.Load(ctx, g.Previous)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if old.Offer.Kind = ""; g.Aborted() {
		old.Rematch, old.Offer.Kind = "", g.Offer.Kind
	}
	old, err = tx.Save(ctx, old)
	return func() { s.hub.Notify(old.ID, &old) }, err
}
