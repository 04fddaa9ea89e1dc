package web

import (
	"context"
	"sync"
	"time"

	"example.com/uttt/web/internal/coach"
)

func (s *server) wireStudy(ctx context.Context) (stop func()) {
	s.site.Studies = coach.Studies{Store: s.store}
	ctx, cancel := context.WithCancel(ctx)
	var expiry sync.WaitGroup
	expiry.Go(func() { s.expireStudies(ctx) })
	return func() {
		cancel()
		expiry.Wait()
	}
}

// expireStudies removes old studies, at once and then at intervals, until ctx ends.
func (s *server) expireStudies(ctx context.Context) {
	for ctx.Err() == nil {
		if err := s.site.Studies.Expire(ctx, s.config.ExpireDays); err != nil && ctx.Err() == nil {
			s.log.Error("old studies could not be removed", "error", err)
		}
		select {
		case <-time.After(expiryInterval):
		case <-ctx.Done():
		}
	}
}
