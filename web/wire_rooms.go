package web

import "context"

func (s *server) wireRooms(_ context.Context) (stop func()) {
	return func() {}
}
