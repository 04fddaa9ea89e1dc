package web_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"example.com/uttt/web"
)

func TestGzipIsSentOnlyToThoseWhoTakeIt(t *testing.T) {
	c := newSite(t).client()
	stylesheet := c.get("/").attribute("rel", "stylesheet", "href")
	for accepted, want := range map[string]string{
		"gzip": "gzip", "br, GZIP ; q=0.5": "gzip", "deflate;q=0, gzip": "gzip",
		"identity": "", "gzip;q=0": "", "br, gzip; Q=0.000, *": "", "notgzip": "",
	} {
		c.header.Set("Accept-Encoding", accepted)
		for _, path := range []string{"/", stylesheet} {
			p := c.get(path).want(http.StatusOK)
			equal(t, path+" for "+accepted, p.header.Get("Content-Encoding"), want)
			equal(t, path+" is compressed for "+accepted, strings.HasPrefix(p.body, "\x1f\x8b"), want != "")
		}
	}
}

func TestRequestsPastTheGateAreRefusedAtOnce(t *testing.T) {
	s := newSite(t, unlimited, func(c *web.Config) { c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")} })
	from := func(address string) *client {
		c := s.client()
		c.header.Set("X-Forwarded-For", address)
		return c
	}
	// fill starts uploads that never finish, for as long as they are told to continue.
	var uploads []net.Conn
	fill := func(address string) {
		for _, path := range []string{"/import", "/games"} {
			for status := "HTTP/1.1 100"; status == "HTTP/1.1 100"; {
				conn, err := net.Dial("tcp", s.config.Addr)
				equal(t, "dial", err, nil)
				t.Cleanup(func() { conn.Close() })
				uploads = append(uploads, conn)
				equal(t, "the gate has no bound", len(uploads) > 5000, false)
				fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: uttt\r\nX-Forwarded-For: %s\r\nExpect: 100-continue\r\n"+
					"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 9\r\n\r\n", path, address)
				line := make([]byte, len(status))
				_, err = io.ReadFull(conn, line)
				equal(t, "read", err, nil)
				status = string(line)
			}
		}
	}
	neighbour := from("192.0.2.1")
	game := neighbour.create("opponent", "friend")
	fill("192.0.2.1")
	neighbour.play(game, "5-5")
	from("192.0.2.1").get("/").want(http.StatusServiceUnavailable, "busy")
	from("192.0.2.2").get("/").want(http.StatusOK)
	open := neighbour.screen(game)
	fill("192.0.2.2")
	equal(t, "a move by socket", open.move("5-1"), "refused")
	open.page().want(http.StatusOK, "busy")
	late := from("192.0.2.3")
	late.post("/games").want(http.StatusServiceUnavailable, "busy")
	late.get("/readyz").want(http.StatusOK)

	for _, conn := range uploads {
		conn.Close()
	}
	eventually(t, "there is room again", func() bool { return late.get("/").code == http.StatusOK })
	equal(t, "the same move again", open.move("5-1"), "played")
}

func TestAScriptWithoutCookiesIsRefusedAndItsNeighbourIsNot(t *testing.T) {
	s := newSite(t, func(c *web.Config) { c.Workers = 1 })
	neighbour, script := s.client().htmx(), s.client().htmx()
	game := htmxGame(neighbour, "level", "hard")
	script.http.Jar = nil
	for posts, status := 0, http.StatusOK; status != http.StatusTooManyRequests; posts++ {
		equal(t, "the script's status", status, http.StatusOK)
		equal(t, "the script is never refused", posts > 2000, false)
		status = script.post("/games", "level", "hard", "move", "5-5").code
	}
	neighbour.post(game+"/hint", "version", "0").want(http.StatusOK)
	neighbour.post(game+"/move", "move", "5-5", "version", "0").want(http.StatusOK)
}

func TestRobotsAreKeptOutOfTheGameTree(t *testing.T) {
	rules := newSite(t).client().get("/robots.txt").want(http.StatusOK).body
	for _, rule := range []string{"User-agent: *\n", "Disallow: /*?\n", "Disallow: /analysis\n"} {
		equal(t, rule, strings.Contains(rules, rule), true)
	}
}
