package web

import (
	"context"

	"example.com/uttt/web/internal/coach"
)

func (s *server) wireCoach(_ context.Context) (stop func()) {
	s.site.Reviews = coach.NewReviews(s.store, s.site.Pool)
	return s.site.Reviews.Close
}
