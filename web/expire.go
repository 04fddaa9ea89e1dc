package web

import (
	"context"
	"time"
)

const expiryInterval = 6 * time.Hour

// expireGames removes old games, at once and then at intervals, until ctx ends.
func (s *server) expireGames(ctx context.Context) {
	for ctx.Err() == nil {
		removed, err := s.store.Expire(ctx, time.Now().AddDate(0, 0, -s.config.ExpireDays))
		if removed > 0 {
			s.log.Info("old games were removed", "games", removed)
		}
		if err != nil && ctx.Err() == nil {
			s.log.Error("old games could not be removed", "error", err)
		}
		select {
		case <-time.After(expiryInterval):
		case <-ctx.Done():
		}
	}
}
