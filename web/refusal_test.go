package web_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"example.com/uttt/web"
)

func TestRefusalsComeInOrderAndShowTheBoard(t *testing.T) {
	s := newSite(t)
	player, stranger := s.client(), s.client()
	game := player.create("opponent", "friend", "move", "5-3")
	version, huge := player.get(game).version(), strings.Repeat("5", 1<<20)
	for _, test := range []struct {
		who                 *client
		path, move, version string
		code                int
		reason              string
	}{
		{stranger, "/g/none", huge, "9", http.StatusRequestEntityTooLarge, "more than the server accepts"},
		{player, game, huge, version, http.StatusRequestEntityTooLarge, "more than the server accepts"},
		{stranger, "/g/aaaaaaaaaaaaaaaa", "?", "9", http.StatusNotFound, "no such game"},
		{stranger, "/g/%00%ff", "?", "9", http.StatusNotFound, "no such game"},
		{stranger, game, "?", "9", http.StatusForbidden, "watching"},
		{player, game, "?", "9", http.StatusConflict, "moved on"},
		{player, game, "3-1", "nine", http.StatusUnprocessableEntity, "version"},
		{player, game, "", version, http.StatusUnprocessableEntity, "is not a move"},
		{player, game, "<b>", version, http.StatusUnprocessableEntity, `"<b>" is not a move`},
		{player, game, "1-1", version, http.StatusUnprocessableEntity, "You must play in the top-right board."},
	} {
		for _, c := range []*client{test.who, test.who.htmx()} {
			p := c.post(test.path+"/move", "move", test.move, "version", test.version).want(test.code, test.reason)
			equal(t, "shows the board", len(p.find("id", "board")) == 1, test.path == game)
		}
	}
	equal(t, "moves", len(player.moves(game)), 1)
}

func TestABodyOfUnknownLengthIsLimitedToo(t *testing.T) {
	c := newSite(t).client()
	request := c.request(http.MethodPost, "/games", "")
	request.Body, request.ContentLength = io.NopCloser(strings.NewReader("moves="+strings.Repeat("+", 100<<10))), -1
	c.send(request).want(http.StatusRequestEntityTooLarge)
}

func TestABadNewGameIsRefusedWithItsCause(t *testing.T) {
	c := newSite(t).client()
	for body, reason := range map[string]string{
		"variant=chess":          `Unknown variant "chess"`,
		"opponent=cat":           `Unknown opponent "cat"`,
		"level=11":               "easy, medium, hard",
		"side=z":                 "x, o, random",
		"moves=5-5+1-1":          `Move 2, "1-1": you must play in the centre board`,
		"position=xo":            "three parts",
		"side=o&move=5-5":        "not your turn",
		"opponent=link&hint=1":   "Hints are off",
		"variant=%zz":            "could not be read",
		"variant=classic&move=0": "is not a move",
	} {
		c.send(c.request(http.MethodPost, "/games", body)).want(http.StatusUnprocessableEntity, reason)
	}
	c.get("/games").want(http.StatusOK, "No games yet")
}

func TestARefusedFirstMoveKeepsTheComputersOpening(t *testing.T) {
	c := newSite(t).client()
	for _, side := range []string{"o", "random"} {
		p := c.post("/games", "side", side, "moves", "1-9", "move", "5-5").want(http.StatusUnprocessableEntity, "bottom-right board")
		equal(t, "opening", p.attribute("name", "moves", "value"), "1-9")
		equal(t, "first playable square", p.playable()[0], "9-1")
	}
}

func TestTooFastIsRefusedWithTheBoard(t *testing.T) {
	c := newSite(t, func(c *web.Config) { c.RateLimit = 5 }).client()
	game := c.create("opponent", "friend")
	for range 20 { // enough to pass the limit although a new minute begins
		if p := c.post(game+"/redo", "version", "0"); p.code != http.StatusUnprocessableEntity {
			p.want(http.StatusTooManyRequests, "X to move")
			c.get("/healthz").want(http.StatusOK)
			return
		}
	}
	t.Fatal("the limit was never met")
}

func TestAFormFromAnotherSiteIsRefused(t *testing.T) {
	c := newSite(t).client()
	game := c.create("opponent", "friend")
	c.header.Set("Origin", "http://elsewhere.example")
	c.post(game+"/move", "move", "5-5", "version", "0").want(http.StatusForbidden, "another site")
	c.header.Set("Origin", c.url)
	c.post(game+"/move", "move", "5-5", "version", "0").want(http.StatusSeeOther)
}

func TestTheCookieIsSecureOnlyOverHTTPS(t *testing.T) {
	c := newSite(t).client()
	for protocol, secure := range map[string]bool{"http": false, "https": true} {
		c.header.Set("X-Forwarded-Proto", protocol)
		cookie, err := http.ParseSetCookie(c.post("/games").header.Get("Set-Cookie"))
		if err != nil {
			t.Fatal(err)
		}
		if cookie.Secure != secure || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.MaxAge < 365*24*60*60 {
			t.Errorf("over %s: %s", protocol, cookie)
		}
	}
}
