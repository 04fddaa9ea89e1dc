package web

import (
	"context"

	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/limit"
)

func (s *server) wireAccounts(_ context.Context) (stop func()) {
	s.site.Cookies, s.site.Limits = identity.NewCookies(s.cookieKey), limit.New(s.config.RateLimit)
	return func() {}
}
