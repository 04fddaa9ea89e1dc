package web

import (
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// unstoredGame is the start of a game with the visitor's settings.
func (v *visitor) unstoredGame(side engine.Side) (store.Game, error) {
	if v.settings.Opponent == game.Link {
		v.settings.Opponent = game.Computer // there is no link to a game that is not stored
	}
	h, err := game.Replay(v.settings.Variant, "", "")
	if err != nil {
		return store.Game{}, err
	}
	return store.Game{Game: game.New(h, v.seats(side))}, nil
}

// freshGame is a game that is not stored, with the visitor to move.
func (s *server) freshGame(ctx context.Context, v *visitor) (store.Game, error) {
	g, err := v.unstoredGame(chosenSide(v.settings.Side))
	if err != nil || !g.ComputerToMove() {
		return g, err
	}
	m, err := s.play.Choose(ctx, g.History, g.Level(), play.NewID())
	if err == nil {
		err = g.Play(engine.First, m)
	}
	return g, err
}

// postedFreshGame is the fresh game that a form was on, given the computer's
// opening that it carried. It never searches, since no limit counts a refusal.
func postedFreshGame(v *visitor, opening string) (store.Game, error) {
	side := engine.First
	if v.settings.Side == "o" || v.settings.Side == "random" && opening != "" {
		side = engine.Second
	}
	g, err := v.unstoredGame(side)
	if err == nil && g.ComputerToMove() {
		err = play.Move(opening)(&g.Game, engine.First)
	}
	return g, err
}
