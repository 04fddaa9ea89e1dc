package web

import "context"

func (s *server) wireLobby(_ context.Context) (stop func()) {
	s.site.Hub = s.hub
	return func() {}
}
