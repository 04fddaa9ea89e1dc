package play

import (
	"context"
	"errors"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// A fresh board is a game with no ID and the player to move. Their first action
// stores it, so a visit costs no write.

// resultShown is how long a finished game greets its player.
const resultShown = 4 * time.Hour

// current returns the game that a player last sat at, unless it ended long ago.
func (s *Service) current(ctx context.Context, id string) (store.Game, error) {
	g, err := s.Look(ctx, id)
	if err == nil && g.Over() && s.store.Now().Sub(g.Updated) > resultShown {
		return store.Game{}, refusal.NoGame
	}
	return g, err
}

// Resume returns a player's current game, or else a fresh board made to a spec.
func (s *Service) Resume(ctx context.Context, current string, spec Spec) (store.Game, error) {
	g, err := s.current(ctx, current)
	if !errors.Is(err, refusal.NoGame) {
		return g, err
	}
	if g, err = spec.fresh(); err != nil {
		return g, err
	}
	return g, s.replyNow(ctx, &g.Game, NewID())
}

// ResumeAfterRefusal is [Service.Resume] for a fresh board that had the given
// opening by the computer, if any. It never searches, since no limit counts a refusal.
func (s *Service) ResumeAfterRefusal(ctx context.Context, current string, spec Spec, opening string) (store.Game, error) {
	g, err := s.current(ctx, current)
	if !errors.Is(err, refusal.NoGame) {
		return g, err
	}
	if spec.Side == "random" {
		if spec.Side = sides[engine.First]; opening != "" {
			spec.Side = sides[engine.Second]
		}
	}
	if g, err = spec.fresh(); err == nil && g.ComputerToMove() {
		err = Move(opening)(&g.Game, engine.First)
	}
	return g, err
}

func (spec Spec) fresh() (store.Game, error) {
	if spec.Opponent == game.Link {
		spec.Opponent = game.Computer // there is no link to a game that is not stored
	}
	return spec.game()
}
