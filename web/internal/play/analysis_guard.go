package play

import (
	"context"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// mostUnfinished bounds the games of one player that an analysis is compared with.
const mostUnfinished = 100

// AllowAnalysis is asked before the engine's view of the end of h is shown to a player. It
// refuses the position of a strict game that they are playing, in any mirror image. That of
// a game on the ladder is allowed, and counts as a hint. An empty board is always allowed.
func (s *Service) AllowAnalysis(ctx context.Context, player string, h game.History) error {
	if player == "" || h.Len() == 0 && h.Setup() == "" {
		return nil
	}
	games, err := s.store.Unfinished(ctx, player, mostUnfinished)
	if err != nil || len(games) == 0 {
		return err
	}
	key := symmetry.Of(h.Last()).Key
	for _, g := range games {
		switch counts := onLadder(&g) && !g.Assisted; {
		case !g.Policy().Strict && !counts:
		case g.History.Variant().ID != h.Variant().ID || symmetry.Of(g.Position()).Key != key:
		case !counts:
			return refusal.New("position-in-play")
		default:
			if _, err := s.change(ctx, g.ID, func(g *store.Game) error { g.Assisted = true; return nil }); err != nil {
				return err
			}
		}
	}
	return nil
}
