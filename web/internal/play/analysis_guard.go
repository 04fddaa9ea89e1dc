package play

import (
	"context"
	"slices"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

const (
	// mostUnfinished bounds the games of one player that an analysis is compared with.
	mostUnfinished = 100
	// sharedOpening is how many moves other games may well have in common with one.
	sharedOpening = 6
)

var errInPlay = refusal.New("position-in-play")

// AllowAnalysis is asked before the engine's view of the end of h is shown to a player. It
// refuses what bears on a strict game that they are playing. What bears on a game of the
// ladder is allowed, and counts as a hint. An empty board is always allowed.
func (s *Service) AllowAnalysis(ctx context.Context, player string, h game.History) error {
	if player == "" || h.Len() == 0 && h.Setup() == "" {
		return nil
	}
	games, err := s.store.Unfinished(ctx, player, mostUnfinished)
	if err != nil {
		return err
	}
	for _, g := range games {
		switch counts := onLadder(&g) && !g.Assisted; {
		case !g.Policy().Strict && !counts, !bearsOn(h, &g.Game):
		case !counts:
			return errInPlay
		default:
			if _, err := s.change(ctx, g.ID, func(g *store.Game) error { g.Assisted = true; return nil }); err != nil {
				return err
			}
		}
	}
	return nil
}

// allowSparring is asked before the computer plays or hints from the end of h in another game.
// It refuses what bears on a strict game of the player's, past the opening.
func (s *Service) allowSparring(ctx context.Context, player string, h game.History) error {
	if h.Len() <= sharedOpening && h.Setup() == "" {
		return nil
	}
	games, err := s.store.Unfinished(ctx, player, mostUnfinished)
	if slices.ContainsFunc(games, func(g store.Game) bool { return g.Policy().Strict && bearsOn(h, &g.Game) }) {
		return errInPlay
	}
	return err
}

// bearsOn reports whether h ends in a game's position, in any mirror image and under either
// of Ultimate's rules, or goes on from it once that is the game's own.
func bearsOn(h game.History, g *game.Game) bool {
	if h.Variant().ID != g.History.Variant().ID && (!isUltimate(h) || !isUltimate(g.History)) {
		return false
	}
	key := symmetry.Of(g.Position()).Key
	return symmetry.Of(h.Last()).Key == key ||
		sharedOpening < g.Cursor && g.Cursor < h.Len() && symmetry.Of(h.Position(g.Cursor)).Key == key
}

func isUltimate(h game.History) bool {
	_, is := h.Last().(ultimate.Position)
	return is
}
