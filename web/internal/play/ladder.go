package play

import (
	"context"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/store"
)

// lossesToStepDown is how many losses in a row offer the rung below.
const lossesToStepDown = 3

// HasLadder reports whether a variant has every rung. The others have three levels.
func HasLadder(v variant.Variant) bool { return v.Ladder }

// A Ladder is how far a player has climbed, as seen from one game.
type Ladder struct {
	// Beaten marks the rungs beaten without Undo or Hint.
	Beaten [engine.Rungs + 1]bool
	// Counted is set if the game is such a win.
	Counted bool
	// Next is the level to offer after the game, if any: the one above after a win
	// that counted, and the one below after three losses in a row.
	Next engine.Level
}

func onLadder(g *store.Game) bool { return g.Level() != 0 && g.History.Variant().Ladder }

// climber returns the player who has beaten a rung in g, if one has.
func climber(g *store.Game) (player string, climbed bool) {
	winner, won := g.Outcome().Winner()
	return g.Seats[winner].Player, won && g.Seats[winner].Level == 0 && onLadder(g) && !g.Assisted
}

// climb is the effect of a result on the ladder.
func climb(ctx context.Context, tx *store.Tx, g *store.Game) (func(), error) {
	if climber, climbed := climber(g); climbed {
		return nil, tx.AddLadderWin(ctx, climber, g.Level().Rung())
	}
	return nil, nil
}

// Beaten returns a player's ladder, apart from any game.
func (s *Service) Beaten(ctx context.Context, player string) (l Ladder, err error) {
	rungs, err := s.store.LadderWins(ctx, player)
	for _, rung := range rungs {
		if engine.RungLevel(rung) != 0 {
			l.Beaten[rung] = true
		}
	}
	return l, err
}

func (s *Service) ladder(ctx context.Context, g *store.Game, side engine.Side) (Ladder, error) {
	player, rung := g.Seats[side].Player, g.Level().Rung()
	l, err := s.Beaten(ctx, player)
	if _, l.Counted = climber(g); l.Counted {
		l.Next = engine.RungLevel(rung + 1)
	}
	if err != nil || g.Outcome() != side.Other().Wins() {
		return l, err
	}
	losses, err := s.store.LossesInARow(ctx, player, g.Level(), g.History.Variant().ID, lossesToStepDown)
	if losses == lossesToStepDown {
		l.Next = engine.RungLevel(rung - 1)
	}
	return l, err
}
