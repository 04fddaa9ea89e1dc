// Package limit bounds what one player, and one address, may ask of a node.
package limit

import (
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/httprate"

	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/workers"
)

// What one player may do. An address may do as much as a class of them.
const (
	searchesPerMinute = 240
	gamesPerMinute    = 60
	signUpsPerMinute  = 3
	exportsPerMinute  = 10
	openStreams       = 32
	// RequestsPerMinute is only the measure of that class: see [New].
	RequestsPerMinute = 300
)

// Limits are counted on each node by itself. Nil limits allow everything.
type Limits struct {
	requests, signUps        *httprate.RateLimiter
	searches, games, exports rate
	streams                  tally
}

// New gives an address the share of as many players as its requests stand for.
// With 0 it returns nil.
func New(addressRequests int) *Limits {
	if addressRequests == 0 {
		return nil
	}
	class := max(1, addressRequests/RequestsPerMinute)
	return &Limits{
		requests: perMinute(addressRequests),
		signUps:  perMinute(max(class, 10) * signUpsPerMinute),
		searches: rate{perMinute(searchesPerMinute), perMinute(class * searchesPerMinute)},
		games:    rate{perMinute(gamesPerMinute), perMinute(class * gamesPerMinute)},
		exports:  rate{perMinute(exportsPerMinute), perMinute(class * exportsPerMinute)},
		streams:  tally{perPlayer: openStreams, perAddress: class * openStreams, open: map[string]int{}},
	}
}

// perMinute's limiter sets no headers, and so needs no ResponseWriter.
func perMinute(limit int) *httprate.RateLimiter {
	return httprate.NewRateLimiter(limit, time.Minute, httprate.WithResponseHeaders(httprate.ResponseHeaders{}))
}

// Address returns where a request came from. An IPv6 /64 is one address.
func Address(r *http.Request) string {
	return httprate.CanonicalizeIP(middleware.GetClientIP(r.Context()))
}

type rate struct{ byPlayer, byAddress *httprate.RateLimiter }

// spend asks about the player first, so that their excess costs their class nothing.
func (l rate) spend(r *http.Request, player string, n int) error {
	r = r.WithContext(httprate.WithIncrement(r.Context(), n))
	if l.byPlayer.OnLimit(nil, r, player) || l.byAddress.OnLimit(nil, r, Address(r)) {
		return refusal.TooFast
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

// Asking returns the request with its asker, by which the workers share their time.
// A newcomer has no player.
func Asking(r *http.Request, player string) *http.Request {
	return r.WithContext(workers.WithAsker(r.Context(), workers.Asker{Address: Address(r), Player: player}))
}

// Request counts a request. It returns the request with the player's allowance of
// searches, for those that turn out to need one.
func (l *Limits) Request(r *http.Request, player string) (*http.Request, error) {
	if l == nil {
		return r, nil
	}
	if l.requests.OnLimit(nil, r, Address(r)) {
		return r, refusal.TooFast
	}
	spend := func(searches int) error { return l.searches.spend(r, player, searches) }
	return r.WithContext(workers.WithAllowance(r.Context(), spend)), nil
}

// Game counts a new game.
func (l *Limits) Game(r *http.Request, player string) error {
	if l == nil {
		return nil
	}
	return l.games.spend(r, player, 1)
}

// Export counts a download of all that a player has.
func (l *Limits) Export(r *http.Request, player string) error {
	if l == nil {
		return nil
	}
	return l.exports.spend(r, player, 1)
}

// SignUp counts an attempt at a new account.
func (l *Limits) SignUp(r *http.Request) error {
	if l != nil && l.signUps.OnLimit(nil, r, Address(r)) {
		return refusal.TooFast
	}
	return nil
}

// Stream counts a live connection until closed is called.
func (l *Limits) Stream(r *http.Request, player string) (closed func(), err error) {
	if l == nil {
		return func() {}, nil
	}
	address := Address(r)
	if !l.streams.add(player, address, +1) {
		return nil, refusal.TooManyStreams
	}
	return func() { l.streams.add(player, address, -1) }, nil
}

// FindClient is middleware that finds who sent a request. It reads X-Forwarded-For only
// from a trusted proxy, and takes the proxy itself for the client if that names nobody.
func FindClient(trustedProxies []netip.Prefix) func(http.Handler) http.Handler {
	var networks []string
	for _, network := range trustedProxies {
		networks = append(networks, network.String())
	}
	return func(next http.Handler) http.Handler {
		if len(networks) > 0 {
			next = middleware.ClientIPFromXFF(networks...)(next)
		}
		return middleware.ClientIPFromRemoteAddr(next)
	}
}
