package web_test

import (
	"image/png"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	qr "github.com/piglig/go-qr"

	"example.com/uttt/web"
)

// linked returns a game of Classic between two clients, the first as X.
func linked(s *site) (game string, x, o *client) {
	x, o = s.client(), s.client()
	game = x.create("variant", "classic", "opponent", "link")
	o.post(game + "/join").want(http.StatusSeeOther)
	return game, x, o
}

func TestOnlyOneOfManyTakesTheSeat(t *testing.T) {
	s := newSite(t)
	host := s.client()
	game := host.create("opponent", "link")
	s.client().get(game).want(http.StatusOK, "Join the game") // as a link preview does
	host.post(game + "/join").want(http.StatusSeeOther)

	var joins sync.WaitGroup
	codes := make([]int, 8)
	for i := range codes {
		c := s.client()
		joins.Go(func() { codes[i] = c.post(game + "/join").code })
	}
	joins.Wait()
	slices.Sort(codes)
	equal(t, "first answer", codes[0], http.StatusSeeOther)
	equal(t, "second answer", codes[1], http.StatusForbidden)
	equal(t, "last answer", codes[7], http.StatusForbidden)
}

func TestArrivalsAndOffersMakeNoMoveStale(t *testing.T) {
	game, x, o := linked(newSite(t))
	o.post(game+"/draw", "version", "0").want(http.StatusSeeOther)
	o.post(game+"/name", "name", "Ada").want(http.StatusSeeOther)
	o.post(game+"/move", "move", "5", "version", "0").want(http.StatusUnprocessableEntity, "not your turn")
	x.post(game+"/move", "move", "5", "version", "0").want(http.StatusSeeOther)
	x.act(game, "accept", "offer", "draw").want(http.StatusUnprocessableEntity, "no longer open")
}

func TestOffersNeedTheOtherPlayersConsent(t *testing.T) {
	game, x, o := linked(newSite(t))
	x.play(game, "5")
	x.act(game, "undo").want(http.StatusSeeOther)
	x.act(game, "accept", "offer", "undo").want(http.StatusUnprocessableEntity)
	o.act(game, "decline", "offer", "undo").want(http.StatusSeeOther)
	x.get(game).want(http.StatusOK, "Your request was declined.")
	o.act(game, "accept", "offer", "declined").want(http.StatusUnprocessableEntity)
	equal(t, "moves", len(x.moves(game)), 1)

	x.act(game, "hint").want(http.StatusUnprocessableEntity, "Hints are off")
	if status := o.get(game + "?hint=" + o.get(game).version()).status(); strings.Contains(status, "Hint") {
		t.Errorf("the address gave a hint: %s", status)
	}

	x.act(game, "draw").want(http.StatusSeeOther)
	o.get(game).want(http.StatusOK, "Your friend offers a draw.")
	o.act(game, "accept", "offer", "draw").want(http.StatusSeeOther)
	x.get(game).want(http.StatusOK, "Draw. Both players agreed.", "Drawn 1")
}

func TestAnOfferPutsAcceptWhereTheSameRequestWas(t *testing.T) {
	game, x, o := linked(newSite(t))
	x.play(game, "5")
	buttons := func() string {
		shown, _, _ := strings.Cut(o.get(game).text("id", "actions"), " More")
		return shown
	}
	equal(t, "before", buttons(), "Ask to undo UOffer draw")
	x.act(game, "draw")
	equal(t, "a draw", buttons(), "Decline Accept draw")
	x.act(game, "undo")
	equal(t, "an undo", buttons(), "Accept undo Decline")
	o.act(game, "accept", "offer", "undo")
	x.get(game).want(http.StatusOK, "Your turn. Your move was taken back.")
}

func TestBothPlayersReachTheSameRematch(t *testing.T) {
	game, x, o := linked(newSite(t))
	x.post(game + "/rematch").want(http.StatusUnprocessableEntity)
	x.act(game, "resign").want(http.StatusSeeOther)
	next := x.post(game + "/rematch").want(http.StatusSeeOther).header.Get("Location")
	equal(t, "the other's rematch", o.post(game+"/rematch").header.Get("Location"), next)
	o.get(next).want(http.StatusOK, "Your turn", "Won 1 · Drawn 0 · Lost 0")
}

func TestAPlayerWhoLeftGetsOnlyARematchThatTheyAskedFor(t *testing.T) {
	s := newSite(t)
	game, x, o := linked(s)
	x.post(game + "/delete").want(http.StatusSeeOther)
	o.post(game+"/rematch").want(http.StatusUnprocessableEntity, "has left")
	x.get("/games").want(http.StatusOK, "No games yet")

	game, x, o = linked(s)
	x.act(game, "resign").want(http.StatusSeeOther)
	x.post(game + "/rematch").want(http.StatusSeeOther)
	x.post(game + "/delete").want(http.StatusSeeOther)
	o.get(game).want(http.StatusOK, "Go to rematch")
}

func TestMyGamesPutsYourTurnFirst(t *testing.T) {
	game, x, o := linked(newSite(t))
	x.play(game, "5")
	o.create()
	equal(t, "first game", o.get("/games").firstGame(), game)
}

func TestDeletingASharedGameLeavesItToTheOther(t *testing.T) {
	game, x, o := linked(newSite(t))
	x.post(game + "/delete").want(http.StatusSeeOther)
	x.get("/games").want(http.StatusOK, "No games yet")
	o.get(game).want(http.StatusOK, "You won. Your friend resigned.")
	o.post(game + "/delete").want(http.StatusSeeOther)
	o.get(game).want(http.StatusNotFound)
}

func TestANameStaysText(t *testing.T) {
	s := newSite(t)
	game, x, o := linked(s)
	until, _ := x.watch(game)
	o.post(game+"/name", "name", "\"]\r\n\n<i>\\\u202e\x00&é\xff").want(http.StatusSeeOther)
	const shown = `"] <i>\ &é�`
	until(shown)
	s.client().get(game).want(http.StatusOK, "X against "+shown)
	equal(t, "record", x.get(game+"/record").body, "[Variant \"classic\"]\n"+`[O "\"] <i>\\ &é�"]`+"\n\n\n")
	o.post(game+"/name", "name", strings.Repeat("é", 31)).want(http.StatusUnprocessableEntity, "at most 30")
}

func TestTheLinkIsOneThatOtherDevicesCanOpen(t *testing.T) {
	const warning = "only on this computer"
	c := newSite(t).client()
	game := c.create("opponent", "link")
	c.get(game).want(http.StatusOK, warning, "--public-url")

	c = newSite(t, func(c *web.Config) { c.PublicURL = "https://uttt.example.com/" }).client()
	game = c.create("opponent", "link")
	p := c.get(game)
	equal(t, "warned", strings.Contains(p.body, warning), false)
	equal(t, "link", p.attribute("id", "link", "value"), "https://uttt.example.com"+game)

	code, err := png.Decode(strings.NewReader(c.get(game + "/qr.png").body))
	if err != nil {
		t.Fatal(err)
	}
	scanned, err := qr.Decode(code)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "QR code", scanned, "https://uttt.example.com"+game)
}

func TestALinkPreviewShowsTheBoard(t *testing.T) {
	s := newSite(t)
	game := s.client().create("variant", "classic", "opponent", "link", "move", "5")
	preview := s.client().get(game)
	equal(t, "title", preview.attribute("property", "og:title", "content"), "Join a game of Classic · Ultimate Tic-Tac-Toe")
	address := strings.TrimPrefix(preview.attribute("property", "og:image", "content"), s.url)
	picture, err := png.Decode(strings.NewReader(s.client().get(address).want(http.StatusOK).body))
	if err != nil {
		t.Fatal(err)
	}
	middle := picture.Bounds().Max.Div(2)
	if r, _, b, _ := picture.At(middle.X, middle.Y).RGBA(); b < 2*r {
		t.Errorf("the middle of the picture is not the blue of an X")
	}
}
