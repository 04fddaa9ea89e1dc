package play

import (
	"cmp"
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/store"
)

// A Match is a game whose players are both known from the start.
type Match struct {
	// ID is one from [NewID], or empty for a new one.
	ID      string
	Variant variant.Variant
	// Position and Moves are where it starts, as [game.Replay] takes them.
	Position, Moves string
	Seats           [2]game.Seat
	Terms           game.Terms
}

func (m Match) game() (store.Game, error) {
	h, err := game.Replay(m.Variant, m.Position, m.Moves)
	if err != nil {
		return store.Game{}, err
	}
	g := store.Game{Game: game.New(h, m.Seats), ID: cmp.Or(m.ID, NewID()), Assisted: h.Setup() != "" || h.Len() > 0}
	g.Terms = m.Terms
	return g, nil
}

// Begin stores a match in the caller's transaction, or returns [store.ErrConflict] if its
// ID is taken. Once that has committed, both players' topics are notified.
func (s *Service) Begin(ctx context.Context, tx *store.Tx, m Match) (store.Game, error) {
	g, err := m.game()
	if err != nil {
		return store.Game{}, err
	}
	s.windUp(&g)
	if g, err = writeWithEffects(ctx, tx, g, writer.Insert, s.effects(stage{}, &g)); err != nil {
		return store.Game{}, err
	}
	tx.AfterCommit(func() { s.announce(&g, nil) })
	return g, nil
}

// windUp starts the first turn of a new game.
func (s *Service) windUp(g *store.Game) {
	if g.Terms.Clock.Timed() {
		g.Timing.Since = s.store.Now()
	}
}

// Rule is [game.Game.Rule] for a stored game. Who may ask is for the caller to know.
func (s *Service) Rule(ctx context.Context, id string, result engine.Outcome, reason game.Termination) (store.Game, error) {
	return s.change(ctx, id, func(g *store.Game) error { return g.Rule(result, reason) })
}
