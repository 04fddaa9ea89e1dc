package web_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"testing"
	"time"

	"example.com/uttt/web"
)

// untilRefused repeats a request until it gets 429, which must be just after it
// has been allowed so often.
func untilRefused(t *testing.T, allowed int, request func(i int) page) page {
	t.Helper()
	began := time.Now()
	for i := 0; ; i++ {
		p := request(i)
		if p.code == http.StatusTooManyRequests && i >= allowed {
			return p
		}
		if p.code >= http.StatusBadRequest || i >= allowed && time.Since(began) < time.Minute/2 {
			t.Fatalf("request %d, of %d allowed, got %d", i+1, allowed, p.code)
		}
	}
}

// classOf gives an address the limits of so many players.
func classOf(players int) func(*web.Config) {
	return func(c *web.Config) { c.RateLimit = 300 * players }
}

func TestNewGamesAreLimitedByPlayerAndByAddress(t *testing.T) {
	s := newSite(t, classOf(2))
	create := func(c *client) page { return c.post("/games", "opponent", "friend") }
	eager := s.client()
	refusal := untilRefused(t, 60, func(int) page { return create(eager) })
	equal(t, "Retry-After", refusal.header.Get("Retry-After"), "60")
	untilRefused(t, 60, func(int) page { return create(s.client()) })
	eager.get("/games").want(http.StatusOK)
}

func TestSearchesAreLimitedByPlayer(t *testing.T) {
	s := newSite(t)
	c := s.client().htmx()
	game := htmxGame(c, "variant", "classic", "level", "easy")
	reviewable := htmxGame(c, "variant", "classic", "opponent", "friend", "move", "5")
	untilRefused(t, 240, func(int) page { return c.post(game+"/hint", "version", "0") })
	c.post(game+"/move", "move", "5", "version", "0").want(http.StatusTooManyRequests)
	c.get("/analysis?variant=classic").want(http.StatusTooManyRequests)
	c.get(reviewable + "/review").want(http.StatusTooManyRequests)
	c.post(reviewable+"/move", "move", "1", "version", "1").want(http.StatusOK)
	s.client().get("/analysis?variant=classic").want(http.StatusOK)
}

func htmxGame(c *client, fields ...string) string {
	return c.post("/games", fields...).want(http.StatusOK).header.Get("HX-Replace-Url")
}

func TestSearchesAreLimitedByAddress(t *testing.T) {
	c := newSite(t, classOf(1)).client()
	untilRefused(t, 240, func(int) page { return c.get("/analysis?variant=classic") })
}

func TestOpenStreamsAreLimitedByPlayerAndByAddress(t *testing.T) {
	s := newSite(t, classOf(2))
	owner, stranger := s.client(), s.client()
	game := owner.create("opponent", "friend")
	var stop func()
	for _, c := range []*client{owner, stranger} {
		for range 32 {
			var until func(string) page
			until, stop = c.watch(game)
			until("to move")
		}
		c.get(game+"/events").want(http.StatusTooManyRequests, "close some")
	}
	stop()
	eventually(t, "a closed stream makes room", func() bool {
		return stranger.send(stranger.request(http.MethodHead, game+"/events", "")).code == http.StatusOK
	})
}

func TestRateLimitZeroLiftsEveryLimit(t *testing.T) {
	c := newSite(t, unlimited).client()
	for range 70 {
		until, _ := c.watch(c.create("variant", "classic", "opponent", "friend"))
		until("to move")
		for range 4 {
			c.get("/analysis?variant=classic").want(http.StatusOK)
		}
	}
}

func TestOnlyATrustedProxyNamesTheClient(t *testing.T) {
	forwarded := func(proxies string) func(client string) page {
		c := newSite(t, func(c *web.Config) {
			c.RateLimit, c.TrustedProxies = 3, []netip.Prefix{netip.MustParsePrefix(proxies)}
		}).client()
		return func(client string) page {
			c.header.Set("X-Forwarded-For", client)
			return c.get("/games")
		}
	}
	untrusted := forwarded("10.0.0.0/8")
	untilRefused(t, 3, func(i int) page { return untrusted(fmt.Sprint("192.0.2.", i)) })

	trusted := forwarded("127.0.0.1/32")
	untilRefused(t, 3, func(i int) page { return trusted(fmt.Sprintf("192.0.2.%d, 198.51.100.1", i)) })
	untilRefused(t, 3, func(i int) page { return trusted(fmt.Sprint("2001:db8::", i)) })
	untilRefused(t, 3, func(int) page { return trusted("") })
}
