package web

import (
	"context"

	"example.com/uttt/web/internal/play"
)

func (s *server) wireGames(ctx context.Context) (stop func()) {
	s.site.Play = play.New(s.store, s.hub, s.site.Pool, s.log)
	s.starts = append(s.starts, func() { s.site.Play.WatchClocks(ctx) })
	return s.site.Play.Close
}
