package play

import (
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// Answer accepts or declines the other player's offer of a kind. It returns the game that
// the player is left with, which is the new one if they have accepted a rematch.
func (s *Service) Answer(ctx context.Context, r Request, kind game.OfferKind, accept bool) (store.Game, error) {
	if kind == game.OfferRematch {
		return s.answerRematchOnce(ctx, r, accept)
	}
	return s.Act(ctx, r, func(g *game.Game, side engine.Side) error { return g.Answer(side, kind, accept) })
}

// Withdraw takes back the player's own offer.
func (s *Service) Withdraw(ctx context.Context, r Request, kind game.OfferKind) (store.Game, error) {
	if kind == game.OfferRematch {
		return s.answerRematchOnce(ctx, r, false)
	}
	return s.Act(ctx, r, (*game.Game).Withdraw)
}

// answerRematchOnce takes a request with a key for a repeat, if the offer has had that answer already.
func (s *Service) answerRematchOnce(ctx context.Context, r Request, accept bool) (store.Game, error) {
	g, refused := s.AnswerRematch(ctx, r.ID, r.Player, accept)
	if r.Key == "" || refusal.Code(refused) != "offer-closed" {
		return g, refused
	}
	g, err := s.Look(ctx, r.ID)
	if err == nil && g.Rematch != "" {
		g, err = s.Look(ctx, g.Rematch)
	}
	if accepted := !g.Over(); err == nil && (g.Unaccepted() || accepted != accept) {
		err = refused
	}
	return g, err
}
