package play

import (
	"context"
	"errors"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/store"
)

// A Request says who acts on which game.
type Request struct {
	ID     string
	Player string
	// Version is the one the player saw, as their form sent it.
	Version string
}

// check returns the side that the request acts for, if it may act on g. With
// forgiveAnswer it may be one version behind, where that is the computer's move.
func (r Request) check(g *store.Game, forgiveAnswer bool) (engine.Side, error) {
	side, seated := g.SideOf(r.Player)
	version, err := strconv.Atoi(r.Version)
	switch {
	case !seated:
		return 0, ErrNotSeated
	case err != nil:
		return 0, Illegal(errors.New("the form's version is missing or not a number"))
	case version == g.Version, forgiveAnswer && g.Answered && version == g.Version-1:
		return side, nil
	}
	return 0, ErrStale
}

// An Action is a change that the rules of a game may refuse.
type Action func(*game.Game, engine.Side) error

// Act applies an action for the holder of a seat who saw the current version.
func (s *Service) Act(ctx context.Context, r Request, action Action) (store.Game, error) {
	return s.act(ctx, r, false, action)
}

// Undo is [Service.Act] with [game.Game.Undo], except that it also succeeds
// when the computer's answer got in first.
func (s *Service) Undo(ctx context.Context, r Request) (store.Game, error) {
	return s.act(ctx, r, true, (*game.Game).Undo)
}

func (s *Service) act(ctx context.Context, r Request, forgiveAnswer bool, action Action) (store.Game, error) {
	return s.change(ctx, r.ID, func(g *store.Game) error {
		side, err := r.check(g, forgiveAnswer)
		if err != nil {
			return err
		}
		if err := action(&g.Game, side); err != nil {
			return Illegal(err)
		}
		return s.admit(ctx, &g.Game)
	})
}

// Move returns the action of playing a move as a person typed it.
func Move(text string) Action {
	return func(g *game.Game, side engine.Side) error {
		if err := g.CanMove(side); err != nil {
			return err
		}
		m, err := game.ParseMove(g.Position(), text)
		if err != nil {
			return err
		}
		return g.Play(side, m)
	}
}

// CanHint returns the reason, if any, that a side gets no hint.
func CanHint(g *game.Game, side engine.Side) error {
	if g.Opponent() == game.Link && !g.Over() {
		return errors.New("hints are off in a game by link")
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
	return g, Illegal(CanHint(&g.Game, side))
}

// Hint searches the end of a history at full strength.
func (s *Service) Hint(ctx context.Context, h game.History) (analysis engine.Analysis, err error) {
	err = s.Pool.Do(ctx, ForHint, h.Variant(), func(ctx context.Context, e engine.Engine) error {
		analysis, err = e.Analyse(ctx, h.Last(), engine.Limits{Lines: 1})
		return err
	})
	return analysis, err
}
