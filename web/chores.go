package web

import (
	"context"
	"time"
)

const expiryInterval = 6 * time.Hour

// startChores starts the work that every node does in the background, until ctx ends or endChores.
func (s *server) startChores(ctx context.Context) {
	ctx, s.endChores = context.WithCancel(ctx)
	s.site.Play.WatchClocks(ctx)
	s.chores.Go(func() { s.site.Lobby.Run(ctx) })
	s.chores.Go(func() { s.site.Rooms.Run(ctx) })
	s.repeat(ctx, 15*time.Minute, "lapsed tickets could not be removed", s.site.Accounts.Tidy)
	s.repeat(ctx, time.Minute, "the explorer still counts deleted games", s.site.Explorer.ForgetAll)
	s.repeat(ctx, expiryInterval, "old studies could not be removed", func(ctx context.Context) error {
		return s.site.Studies.Expire(ctx, s.config.ExpireDays)
	})
	if s.config.ExpireDays > 0 {
		s.repeat(ctx, expiryInterval, "old games could not be removed", s.expireGames)
	}
}

// repeat does a chore at once and then at intervals, and logs its failures.
func (s *server) repeat(ctx context.Context, interval time.Duration, failure string, chore func(context.Context) error) {
	s.chores.Go(func() {
		for ctx.Err() == nil {
			if err := chore(ctx); err != nil && ctx.Err() == nil {
				s.log.Error(failure, "error", err)
			}
			select {
			case <-time.After(interval):
			case <-ctx.Done():
			}
		}
	})
}

func (s *server) expireGames(ctx context.Context) error {
	removed, err := s.store.Expire(ctx, s.store.Now().AddDate(0, 0, -s.config.ExpireDays))
	if removed > 0 {
		s.log.Info("old games were removed", "games", removed)
	}
	return err
}
