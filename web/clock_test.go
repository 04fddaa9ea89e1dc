package web_test

import (
	"cmp"
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"example.com/uttt/web/internal/store"
)

// timed returns a game of Classic with a clock between two clients, the first as X.
func timed(s *site, clock string) (game string, x, o *client) {
	x, o = s.client(), s.client()
	game = x.create("variant", "classic", "opponent", "link", "clock", clock)
	o.post(game + "/join").want(http.StatusSeeOther)
	return game, x, o
}

// leaveTime sets the clock of the side to move, whose turn begins now.
func (s *site) leaveTime(game string, left time.Duration) {
	s.t.Helper()
	ctx := s.t.Context()
	db, err := store.Open(ctx, s.config.DataDir)
	equal(s.t, "open", err, nil)
	defer db.Close()
	g, err := db.Load(ctx, path.Base(game))
	equal(s.t, "load", err, nil)
	g.Timing.Left[len(g.Timing.Left)-2], g.Timing.Since = left, time.Now()
	_, err = db.Save(ctx, g)
	equal(s.t, "save", err, nil)
}

func TestAFlagFallsOnEveryScreen(t *testing.T) {
	s := newSite(t)
	game, x, o := timed(s, "3+2")
	equal(t, "before the start", x.get(game).want(http.StatusOK, "Clocks start once both have moved.", "3+2 · Blitz · Casual").text("id", "first-clock"), "3:00")
	x.play(game, "5")
	o.play(game, "1")
	equal(t, "running", x.get(game).attribute("id", "first-clock", "class"), "clock running")
	until, _ := s.client().watch(game)
	s.leaveTime(game, time.Millisecond)
	equal(t, "at the end", until("X ran out of time.").text("id", "first-clock"), "0:00.0")
	x.act(game, "move", "move", "9").want(http.StatusUnprocessableEntity, "You ran out of time.")
	o.get(game).want(http.StatusOK, "You won. Your friend ran out of time.")
}

func TestAbortAndClaimNeedNoFields(t *testing.T) {
	s := newSite(t)
	game, x, o := timed(s, "1+0")
	x.play(game, "5")
	s.client().post(game + "/abort").want(http.StatusForbidden)
	o.post(game+"/abort", "version", "0").want(http.StatusConflict)
	o.post(game + "/abort").want(http.StatusSeeOther)
	x.get(game).want(http.StatusOK, "Game aborted", "It counts for nobody.")
	x.get("/games").want(http.StatusOK, "Aborted")

	game, x, o = timed(s, "1+0")
	x.play(game, "5")
	o.play(game, "1")
	x.post(game+"/abort").want(http.StatusUnprocessableEntity, "once both sides have moved")
	x.post(game+"/claim").want(http.StatusUnprocessableEntity, "gone for 30 seconds")
	x.post(game+"/claim", "result", "loss").want(http.StatusUnprocessableEntity, "win, draw")
	x.post(x.create()+"/abort").want(http.StatusUnprocessableEntity, "cannot be aborted")

	game = x.create("opponent", "link")
	x.post(game + "/abort").want(http.StatusSeeOther)
	o.post(game+"/join").want(http.StatusUnprocessableEntity, "is over")
}

func TestTheClockIsChosenOnlyAgainstPeople(t *testing.T) {
	c := newSite(t).client()
	for _, p := range []page{c.get("/"), c.get(c.create("clock", "3+2"))} {
		equal(t, "the clock against the computer", strings.Contains(p.body, `<select id="clock"`) || strings.Contains(p.body, "clock.js"), false)
	}
	unescaped := c.send(c.request(http.MethodPost, "/games", "opponent=friend&clock=5+3")).want(http.StatusSeeOther).header.Get("Location")
	c.get(unescaped).want(http.StatusOK, "5+3 · Blitz")
	c.post("/games", "opponent", "link", "clock", "soon").want(http.StatusUnprocessableEntity, `"soon" is not a clock`)

	game := c.create("opponent", "link")
	for _, test := range []struct{ clock, minutes, face string }{
		{"3d", "", "3d 0h"}, {"custom", "", "15:00"}, {"custom", " 1,5", "1:30"}, {"custom", "９０", "1:30:00"}, {"none", "90", ""},
	} {
		c.post(game+"/setup", "clock", test.clock, "clock-minutes", test.minutes).want(http.StatusSeeOther)
		equal(t, test.clock+" "+test.minutes, c.get(game).text("id", "first-clock"), test.face)
	}
}

func TestAPageWithoutJavaScriptStaysPresent(t *testing.T) {
	s := newSite(t)
	game, x, o := timed(s, "3+2")
	equal(t, "a frame", strings.Contains(s.client().get(game).body, "/here"), false)
	equal(t, "the player's frame", strings.Contains(x.get(game).body, `<iframe hidden src="`+game+`/here"`), true)
	equal(t, "refresh", o.get(game+"/here").want(http.StatusOK).header.Get("Refresh"), "10")
	equal(t, "presence", x.get(game).attribute("id", "game", "data-presence"), ",here")
}

func TestAnOfferCanBeWithdrawn(t *testing.T) {
	game, x, o := linked(newSite(t))
	x.act(game, "draw").want(http.StatusSeeOther)
	o.act(game, "withdraw").want(http.StatusUnprocessableEntity, "no longer open")
	x.get(game).want(http.StatusOK, "Withdraw")
	x.act(game, "withdraw").want(http.StatusSeeOther)
	o.act(game, "accept", "offer", "draw").want(http.StatusUnprocessableEntity, "no longer open")
}

func TestARematchCanBeDeclinedWithdrawnOrDeletedAtNoLoss(t *testing.T) {
	s := newSite(t)
	game, x, o := linked(s)
	x.act(game, "resign").want(http.StatusSeeOther)
	offer := func() string { return x.post(game + "/rematch").want(http.StatusSeeOther).header.Get("Location") }

	next := offer()
	x.post(next+"/accept", "offer", "rematch").want(http.StatusUnprocessableEntity)
	s.client().post(game+"/decline", "offer", "rematch").want(http.StatusForbidden)
	for range 2 {
		o.post(game+"/decline", "offer", "rematch", "key", strings.Repeat("k", 26)).want(http.StatusSeeOther)
	}
	x.get(next).want(http.StatusOK, "The rematch was declined.")
	x.get(game).want(http.StatusOK, "The rematch was declined.")

	next = offer()
	equal(t, "after a withdrawal", x.post(next+"/withdraw", "offer", "rematch").header.Get("Location"), game)
	o.post(game+"/accept", "offer", "rematch").want(http.StatusUnprocessableEntity, "no longer open")

	o.post(offer() + "/delete").want(http.StatusSeeOther)
	o.get(game).want(http.StatusOK, "Won 1 · Drawn 0 · Lost 0")

	until, _ := s.client().watch(game)
	next = offer()
	equal(t, "offered", len(s.client().get(game).find("data-rematch", next)), 0)
	o.play(next, "5") // which accepts it
	equal(t, "accepted", until("Watch the rematch").attribute("id", "game", "data-rematch"), next)
	x.post(next+"/withdraw", "offer", "rematch").want(http.StatusUnprocessableEntity, "no longer open")
}

func TestASignedInPlayersSeatCarriesTheirUsername(t *testing.T) {
	s := newSite(t)
	ann, guest := s.client().signUp("Ann"), s.client()
	game := guest.create("opponent", "link")
	equal(t, "fields for a name", len(ann.get(game).find("name", "name")), 0)
	ann.post(game+"/join", "name", "Zoe").want(http.StatusSeeOther)
	ann.post(game+"/name", "name", "Zoe").want(http.StatusUnprocessableEntity, "carries your username")
	guest.post(game+"/name", "name", "ANN").want(http.StatusUnprocessableEntity)
	equal(t, "the link", guest.get(game).text("href", "/u/Ann"), "Ann")
}

func TestNewGameListsNothingUntilItIsPlayed(t *testing.T) {
	c := newSite(t).client()
	for _, opponent := range []string{"computer", "friend"} {
		game := c.create("opponent", opponent, "side", "o", "leaving", "")
		equal(t, "listed at once", len(c.get("/games").find("href", game)), 0)
		c.play(game, c.get(game).playable()[0])
		equal(t, "listed after a move", len(c.get("/games").find("href", game)) > 0, true)
	}
	game := c.create("leaving", "")
	c.post(game+"/setup", "opponent", "link").want(http.StatusSeeOther)
	equal(t, "listed as an invitation", len(c.get("/games").find("href", game)) > 0, true)
}

func TestBrowserCountsDownWarnsOnceAndFollowsARematch(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b, friend := s.tab(t, phone), s.client()
	b.open("/")
	board := eval[string](b, `JSON.stringify($("#board").getBoundingClientRect().width)`)
	b.choose("opponent", "link")
	b.until(`$("#clock")`)
	b.choose("clock", "10+5")
	b.until(`text("#first-clock") === "10:00"`)
	game := eval[string](b, `location.pathname`)
	friend.post(game + "/join").want(http.StatusSeeOther)
	b.until(`$("#abort")`)
	top := eval[float64](b, `$("#board").getBoundingClientRect().top + scrollY`)
	b.click(square("5-5"))
	b.says("to move")
	friend.play(game, "5-1")
	b.until(`/^9:5/.test(text("#first-clock")) && text("#second-clock") === "10:00"`)
	b.until(`$("#board").getBoundingClientRect().width === %s && $("#board").getBoundingClientRect().top + scrollY === %v`, board, top)
	b.accessible("a running clock")
	b.press("c")
	b.until(`/^Your clock: \d+:\d\d. O's clock: 10:00.$/.test(text("#announcer"))`)

	eval[bool](b, `!document.addEventListener("uttt:sound", () => window.warnings++, window.warnings = 0)`)
	s.leaveTime(game, 58*time.Second)
	friend.act(game, "draw").want(http.StatusSeeOther)
	b.poll(`$("#first-clock.low") && text("#announcer").startsWith("Time is low")`)
	friend.act(game, "withdraw").want(http.StatusSeeOther)
	b.until(`$("#draw") && warnings === 1`)
	b.accessible("low time")

	watcher := s.tab(t, device{dark: true})
	watcher.open(game)
	watcher.accessible("clocks beside the board")
	s.leaveTime(game, time.Millisecond)
	b.says("You ran out of time.")
	watcher.says("ran out of time.")
	next := friend.post(game + "/rematch").header.Get("Location")
	b.says("A rematch is waiting.")
	b.click("#rematch")
	watcher.until(`location.pathname === %q`, next)
}

func TestNewOpponentSeeksTheSameTerms(t *testing.T) {
	s := newSite(t)
	a, b := s.client(), s.client()
	seek := func(c *client, fields ...string) string {
		address := c.post("/seeks", fields...).want(http.StatusSeeOther).header.Get("Location")
		return cmp.Or(c.get(address).header.Get("Location"), address)
	}
	seek(a, "variant", "classic", "clock", "7+1")
	game := seek(b, "variant", "classic", "clock", "7+1")
	b.post(game + "/abort").want(http.StatusSeeOther)

	card := b.get(game).want(http.StatusOK, "Your opponent")
	var fields []string
	for input := range card.find("id", card.attribute("id", "new-opponent", "form"))[0].ChildNodes() {
		fields = append(fields, attribute(input, "name"), attribute(input, "value"))
	}
	seek(b, fields...)
	c := s.client()
	c.get(seek(c, "variant", "classic", "clock", "7+1")).want(http.StatusOK, "7+1 · Blitz · Casual", "Abort")
}
