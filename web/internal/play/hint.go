package play

import (
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

// CanHint returns the reason, if any, that a side gets no hint.
func CanHint(g *game.Game, side engine.Side) error {
	if !g.Policy().Help {
		return refusal.New("no-hints")
	}
	return g.CanMove(side)
}

// CheckHint returns the game if the request may have a hint in it.
func (s *Service) CheckHint(ctx context.Context, r Request) (store.Game, error) {
	g, err := s.Look(ctx, r.ID)
	if err != nil {
		return store.Game{}, err
	}
	side, err := r.check(&g, false)
	if err != nil {
		return store.Game{}, err
	}
	if err := CanHint(&g.Game, side); err != nil {
		return g, err
	}
	return g, s.allowSparring(ctx, r.Player, g.Played())
}

// Hint searches a game's position at full strength. A win with its help does not
// count on the ladder.
func (s *Service) Hint(ctx context.Context, r Request) (g store.Game, hint engine.Analysis, err error) {
	if g, err = s.CheckHint(ctx, r); err != nil {
		return g, hint, err
	}
	err = s.pool.Do(ctx, workers.ForHint, g.History.Variant(), func(ctx context.Context, e engine.Engine) error {
		hint, err = e.Analyse(ctx, g.Position(), engine.Limits{Lines: 1})
		return err
	})
	if err != nil || g.Assisted || !onLadder(&g) {
		return g, hint, err
	}
	g, err = s.change(ctx, r.ID, func(now *store.Game) error {
		now.Assisted = true
		_, err := r.check(now, false)
		return err
	})
	return g, hint, err
}
