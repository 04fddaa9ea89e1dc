package play

import (
	"context"
	"slices"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// A Request says who acts on which game.
type Request struct {
	ID     string
	Player string
	// Version is the one the player saw, as their form sent it.
	Version string
	// Key, unless empty, tells this request from every other. A repeat of the
	// player's last one succeeds, and does nothing.
	Key string

	// anyVersion lets Version be left out.
	anyVersion bool
}

// check returns the side that the request acts for, if it may act on g. With
// forgiveReply it may be one version behind, where that is the computer's move.
func (r Request) check(g *store.Game, forgiveReply bool) (engine.Side, error) {
	side, seated := g.SideOf(r.Player)
	version, err := strconv.Atoi(r.Version)
	switch {
	case !seated:
		return 0, refusal.NotSeated
	case r.anyVersion && r.Version == "":
		return side, nil
	case err != nil:
		return 0, refusal.New("bad-version")
	case version == g.Version, forgiveReply && g.Answered && version == g.Version-1:
		return side, nil
	}
	return 0, refusal.Stale
}

// An Action is a change that the rules of a game may refuse.
type Action func(*game.Game, engine.Side) error

// Act applies an action for the holder of a seat who saw the current version.
func (s *Service) Act(ctx context.Context, r Request, action Action) (store.Game, error) {
	return s.change(ctx, r.ID, func(g *store.Game) error {
		s.Seen(g, r.Player, 0)
		if err := r.apply(g, false, action); err != nil {
			return err
		}
		return s.admit(ctx, &g.Game)
	})
}

// Undo is [Service.Act] with [game.Game.Undo], except that it also succeeds
// when the computer's reply got in first.
func (s *Service) Undo(ctx context.Context, r Request) (store.Game, error) {
	return s.change(ctx, r.ID, func(g *store.Game) error {
		if err := r.apply(g, true, (*game.Game).Undo); err != nil {
			return err
		}
		g.Assisted = true
		return s.admit(ctx, &g.Game)
	})
}

func (r Request) apply(g *store.Game, forgiveReply bool, action Action) error {
	act := ""
	if r.Key != "" {
		if act = digest(r.Player, r.Version, r.Key); slices.Contains(g.LastActs[:], act) {
			return errUnchanged
		}
	}
	side, err := r.check(g, forgiveReply)
	if err != nil {
		return err
	}
	g.LastActs[side] = act
	err = action(&g.Game, side)
	if !g.Aborted() { // to act in a rematch is to accept it
		g.Invited[side] = false
	}
	return err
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

// Redo is the action of playing again what was undone.
func Redo(g *game.Game, _ engine.Side) error { return g.Redo() }
