package lobby

import (
	"context"
	"time"

	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// Affairs returns a player's open seeks and the challenges to them, and then their unfinished
// games against others. In that order, a seek that has just been taken is never missing from both.
// Their own seeks of the last minute are there even if they have ended, since one can
// come and go between two looks.
func (s *Service) Affairs(ctx context.Context, player string) ([]store.Seek, []store.Game, error) {
	seeks, err := s.store.SeeksOfSince(ctx, player, s.store.Now().Add(-time.Minute))
	if err != nil {
		return nil, nil, err
	}
	games, err := s.store.RemoteGames(ctx, player, play.MostRemoteGames)
	return seeks, games, err
}
