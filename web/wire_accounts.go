package web

import (
	"context"
	"sync"
	"time"

	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/limit"
)

func (s *server) wireAccounts(ctx context.Context) (stop func()) {
	accounts := account.New(s.store, s.hub, s.site.Play, cores, s.log)
	accounts.SignUpClosed, s.site.Contact, s.site.ExpireDays = s.config.SignUpClosed, s.config.Contact, s.config.ExpireDays
	s.site.Accounts, s.site.Cookies = accounts, identity.NewCookies(s.cookieKey, accounts)
	s.site.Limits, s.site.CarryGuesses = limit.New(s.config.RateLimit), limit.NewThrottle(300, 5*time.Minute)

	ctx, cancel := context.WithCancel(ctx)
	var tidying sync.WaitGroup
	tidying.Go(func() { accounts.Tidy(ctx) })
	return func() { cancel(); tidying.Wait() }
}
