package web

import "context"

func (s *server) wireStanding(_ context.Context) (stop func()) {
	return func() {}
}
