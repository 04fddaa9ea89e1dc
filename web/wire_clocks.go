package web

import (
	"context"

	"example.com/uttt/web/internal/play"
)

func (s *server) wireGames(_ context.Context) (stop func()) {
	s.site.Play = play.New(s.store, s.hub, s.site.Pool, s.log)
	return s.site.Play.Close
}
