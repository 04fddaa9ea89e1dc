package web

import (
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/httprate"

	"example.com/uttt/web/internal/play"
)

var errTooManyStreams = errors.New("too many games are open in your tabs: close some")

// What one player may do. An address may do as much as a class of them.
const (
	searchesPerMinute = 240
	gamesPerMinute    = 60
	openStreams       = 32
	// requestsPerMinute is only the measure of that class: see [newLimits].
	requestsPerMinute = 300
)

// limits are counted on each node by itself. With no rate limit there are none.
type limits struct {
	requests        *httprate.RateLimiter
	searches, games rate
	streams         tally
}

// newLimits gives an address the share of as many players as its requests stand for.
func newLimits(addressRequests int) *limits {
	if addressRequests == 0 {
		return nil
	}
	class := max(1, addressRequests/requestsPerMinute)
	return &limits{
		requests: perMinute(addressRequests),
		searches: rate{perMinute(searchesPerMinute), perMinute(class * searchesPerMinute)},
		games:    rate{perMinute(gamesPerMinute), perMinute(class * gamesPerMinute)},
		streams:  tally{perPlayer: openStreams, perAddress: class * openStreams, open: map[string]int{}},
	}
}

// perMinute's limiter sets no headers, and so needs no ResponseWriter.
func perMinute(limit int) *httprate.RateLimiter {
	return httprate.NewRateLimiter(limit, time.Minute, httprate.WithResponseHeaders(httprate.ResponseHeaders{}))
}

// address treats an IPv6 /64 as one address.
func address(r *http.Request) string {
	return httprate.CanonicalizeIP(middleware.GetClientIP(r.Context()))
}

type rate struct{ byPlayer, byAddress *httprate.RateLimiter }

// spend asks about the player first, so that their excess costs their class nothing.
func (l rate) spend(r *http.Request, player string, n int) error {
	r = r.WithContext(httprate.WithIncrement(r.Context(), n))
	if l.byPlayer.OnLimit(nil, r, player) || l.byAddress.OnLimit(nil, r, address(r)) {
		return errTooFast
	}
	return nil
}

// A tally limits what is open at once.
type tally struct {
	perPlayer, perAddress int
	mu                    sync.Mutex
	open                  map[string]int // by player and by address, which never look alike
}

// add counts one more, or one fewer, and refuses to go over a limit.
func (t *tally) add(player, address string, n int) (ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open[player]+n > t.perPlayer || t.open[address]+n > t.perAddress {
		return false
	}
	for _, key := range []string{player, address} {
		if t.open[key] += n; t.open[key] == 0 {
			delete(t.open, key)
		}
	}
	return true
}

// limit makes middleware of a handler that may refuse a request, if limits are on.
func (s *server) limit(next http.Handler, handler func(http.ResponseWriter, *http.Request) error) http.Handler {
	if s.limits == nil {
		return next
	}
	return s.handle(handler)
}

// limitRate limits requests, and those among them that turn out to need a search.
func (s *server) limitRate(next http.Handler) http.Handler {
	return s.limit(next, func(w http.ResponseWriter, r *http.Request) error {
		if s.limits.requests.OnLimit(nil, r, address(r)) {
			return errTooFast
		}
		spend := func(searches int) error { return s.limits.searches.spend(r, s.visitor(r).player, searches) }
		next.ServeHTTP(w, r.WithContext(play.WithAllowance(r.Context(), spend)))
		return nil
	})
}

func (s *server) limitGames(next http.Handler) http.Handler {
	return s.limit(next, func(w http.ResponseWriter, r *http.Request) error {
		if err := s.limits.games.spend(r, s.visitor(r).player, 1); err != nil {
			return err
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func (s *server) limitStreams(next http.Handler) http.Handler {
	return s.limit(next, func(w http.ResponseWriter, r *http.Request) error {
		player := s.visitor(r).player
		if !s.limits.streams.add(player, address(r), +1) {
			return errTooManyStreams
		}
		defer s.limits.streams.add(player, address(r), -1)
		next.ServeHTTP(w, r)
		return nil
	})
}
