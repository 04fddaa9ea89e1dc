package web

import (
	"context"
	"sync"
	"time"

	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/standing"
)

func (s *server) wireStanding(ctx context.Context) (stop func()) {
	s.site.Standing, s.site.Explorer = standing.New(s.store, s.hub), explorer.New(s.store)
	s.site.Play.OnBegin(s.site.Standing.Begin)
	s.site.Play.OnFinish(s.site.Standing.Finish)
	s.site.Play.OnFinish(s.site.Explorer.Count)

	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { s.forgetDeletedGames(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

// forgetDeletedGames keeps the explorer's counts up with expiry, until ctx ends.
func (s *server) forgetDeletedGames(ctx context.Context) {
	for {
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return
		}
		if err := s.site.Explorer.ForgetAll(ctx); err != nil && ctx.Err() == nil {
			s.log.Error("the explorer still counts deleted games", "error", err)
		}
	}
}
