package web

import "context"

func (s *server) wireStudy(_ context.Context) (stop func()) {
	return func() {}
}
