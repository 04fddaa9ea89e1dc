package lobby

import (
	"context"

	"example.com/uttt/web/internal/store"
)

// Affairs returns a player's open seeks and the challenges to them, and then their unfinished
// games against others. In that order, a seek that has just been taken is never missing from both.
func (s *Service) Affairs(ctx context.Context, player string) ([]store.Seek, []store.Game, error) {
	seeks, err := s.store.SeeksOf(ctx, player)
	if err != nil {
		return nil, nil, err
	}
	games, err := s.store.RemoteGames(ctx, player, maxGames)
	return seeks, games, err
}
