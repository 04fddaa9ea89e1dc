package web

import "context"

func (s *server) wireLobby(_ context.Context) (stop func()) {
	return func() {}
}
