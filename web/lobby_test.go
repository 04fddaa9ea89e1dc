package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"example.com/uttt/web/internal/pgtest"
)

// feed opens a page's feed. until reads messages up to one whose text has a phrase.
func (c *client) feed(query string) (until func(phrase string) page, conn *websocket.Conn) {
	c.t.Helper()
	conn, response, err := (&websocket.Dialer{Jar: c.http.Jar}).Dial("ws"+strings.TrimPrefix(c.url, "http")+"/live?"+query, c.header)
	if err != nil {
		c.t.Fatal(err)
	}
	response.Body.Close()
	c.t.Cleanup(func() { conn.Close() })
	equal(c.t, "deadline", conn.SetReadDeadline(time.Now().Add(patience)), nil)
	return func(phrase string) page {
		c.t.Helper()
		for {
			_, message, err := conn.ReadMessage()
			if err != nil {
				c.t.Fatalf("the feed ended before %q: %v", phrase, err)
			}
			if p := (page{t: c.t, body: string(message)}); strings.Contains(p.text("", ""), phrase) {
				return p
			}
		}
	}, conn
}

func TestAScriptSeeksAndPolls(t *testing.T) {
	s := newSite(t)
	ann, bob, onlooker := s.client(), s.client(), s.client()
	first := ann.post("/seeks", "variant", "classic", "clock", "1+0").location()
	seek := ann.post("/seeks", "variant", "classic", "clock", "3+2").location()
	ann.get(seek).want(http.StatusOK, "Looking for an opponent", "Classic · 3+2", "Nobody else is online")
	ended := ann.get(first).want(http.StatusGone, "You cancelled it.")
	equal(t, "another try", strings.Contains(strings.Join(ended.fieldsOf("seek"), " "), "variant classic clock 1+0"), true)
	onlooker.get("/people").want(http.StatusOK, "1 other person is online", "A guest", "Classic · 3+2")
	onlooker.get(seek).want(http.StatusOK, "A guest is looking for a game")
	ann.get(seek).want(http.StatusOK, "1 other person is online")

	game := bob.get(bob.post("/seeks", "variant", "classic", "clock", "3+2").location()).location()
	equal(t, "Ann's game", ann.get(seek).location(), game)
	ann.get(game).want(http.StatusOK)
	p := ann.get("/rules").want(http.StatusOK, "(1) Your game is ready · ")
	equal(t, "the call", p.attribute("class", "errand awaited urgent", "href"), game)
	equal(t, "the game's own page", ann.get(game).text("id", "waiting"), "")
	equal(t, "too late", onlooker.post(seek+"/accept").text("id", "refusal"), "That game is no longer on offer.")
	equal(t, "a reload of that", onlooker.get(seek+"/accept").location(), "/people")
}

func TestABadSeekIsExplainedOnPeople(t *testing.T) {
	c := newSite(t).client()
	for reason, fields := range map[string][]string{
		"Choose a clock": {}, "is not a clock": {"clock", "soon"}, "needs an account": {"clock", "3+2", "rated", "1"},
		`Unknown rated "maybe"`: {"clock", "3+2", "rated", "maybe"}, "chess": {"clock", "3+2", "variant", "chess"},
	} {
		p := c.post("/seeks", fields...)
		if p.code/100 != 4 || !strings.Contains(p.text("id", "refusal"), reason) || len(p.find("id", "seek")) != 1 {
			t.Errorf("%v: status %d, %q", fields, p.code, p.text("id", "refusal"))
		}
	}
	p := c.post("/challenge", "username", "<b>Zed", "variant", "wild", "clock", "custom", "clock-minutes", "7").want(http.StatusUnprocessableEntity, `"<b>Zed"`)
	equal(t, "what was typed", p.attribute("id", "username", "value")+p.attribute("id", "clock-minutes", "value"), "<b>Zed7")
	c.get("/live?topics=a%00b").want(http.StatusUnprocessableEntity)
	c.get("/live?present=a+b").want(http.StatusUnprocessableEntity)
	c.get("/live?topics=" + strings.Repeat("a+", 129)).want(http.StatusUnprocessableEntity)
}

func TestAGuestWhoPlaysTheComputerHasNoFeed(t *testing.T) {
	c := newSite(t).client()
	hasFeed := func(path string) bool { return strings.Contains(c.get(path).want(http.StatusOK).body, "js/updates.js") }
	game := c.create("move", "5-5")
	equal(t, "on People", hasFeed("/people"), true)
	for _, path := range []string{"/", game, "/puzzles/daily", "/games"} {
		equal(t, "on "+path, hasFeed(path), false)
	}
	c.create("opponent", "link")
	equal(t, "once a friend is invited", hasFeed(game), true)
}

func TestAChallengeCrossesNodes(t *testing.T) {
	url := pgtest.Database(t)
	one, other := newSite(t, onPostgres(url)), newSite(t, onPostgres(url))
	ann, bob := one.client().signUp("Ann"), other.client().signUp("Bob")
	annHears, _ := ann.feed("here=/rules")
	bobHears, bobsFeed := bob.feed("here=/rules")
	equal(t, "after following", ann.post("/u/bob/follow").location(), "/u/Bob")
	eventually(t, "Bob shows as online", func() bool {
		p := ann.get("/people")
		return strings.HasPrefix(p.text("id", "following"), "Bob Online") && p.text("id", "online") == "1 other person is online"
	})

	challenge := ann.post("/challenge", "username", "bob", "clock", "5+3", "rated", "1").location()
	bobHears("You are challenged \u2068Ann\u2069 · Rated 5+3")
	equal(t, "after declining", bob.post(challenge+"/decline").location(), "/people")
	ann.get(challenge).want(http.StatusGone, "Bob declined.")

	challenge = ann.post("/challenge", "username", "bob", "clock", "5+3").location()
	equal(t, "a stranger's look", other.client().get(challenge).code/100, 4)
	game := bob.post(challenge + "/accept").location()
	equal(t, "the call", annHears("Your game is ready").attribute("class", "errand awaited urgent", "href"), game)

	bob.post("/u/Ann/block").want(http.StatusSeeOther)
	bob.get("/people").want(http.StatusOK, "Blocked: 1")
	equal(t, "after a block", ann.post("/challenge", "username", "Bob", "clock", "3d").text("id", "refusal"), "Bob cannot be challenged.")

	bob.post("/signout").want(http.StatusSeeOther)
	var err error
	for err == nil {
		_, _, err = bobsFeed.ReadMessage()
	}
	equal(t, "the feed ends at signing out", websocket.IsUnexpectedCloseError(err), true)
}

func TestAGuestKeepsSeeksAndBlocksOnSigningUp(t *testing.T) {
	s := newSite(t)
	ann, bob, guest := s.client().signUp("Ann"), s.client().signUp("Bob"), s.client()
	guest.post("/u/Ann/block").want(http.StatusSeeOther)
	seek := guest.post("/seeks", "clock", "3+2").location()
	guest.signUp("Cat").get(seek).want(http.StatusOK, "Looking for an opponent")
	equal(t, "Ann's list", ann.get("/people").text("id", "seeks"), "")
	bob.get("/people").want(http.StatusOK, "Cat 1500?")
}

func TestEveryWordOfTheLobbyIsFromTheCatalogue(t *testing.T) {
	s := newSite(t, unlimited)
	s.stop()
	s.language = pseudoLanguage(t)
	s.start()
	r := proofreader{t, map[string]bool{}, map[string]bool{}}
	ann, bob, guest := s.client().signUp("王小明"), s.client().signUp("李大华"), s.client()
	ann.post("/u/李大华/follow").want(http.StatusSeeOther)
	declined := guest.post("/challenge", "username", "王小明").location()
	ann.post(declined+"/decline", "block", "1").want(http.StatusSeeOther)
	paths := []string{
		"/people", "/challenge", declined,
		ann.post("/seeks", "clock", "3+2", "rated", "1").location(), guest.post("/seeks", "clock", "3d").location(),
		bob.post("/challenge", "username", "王小明", "clock", "1+0").location(),
	}
	for _, c := range []*client{ann, bob, guest} {
		for _, path := range paths {
			r.proofread(c, path)
		}
	}
	ann.post(paths[5] + "/accept").want(http.StatusSeeOther)
	r.proofread(ann, "/people")
}

// proofread checks one page, and follows no links.
func (r proofreader) proofread(c *client, path string) {
	r.t.Helper()
	p := c.get(path)
	p.body = strings.ReplaceAll(p.body, "noscript>", "div>") // whose markup would be parsed as text
	for _, text := range escapes(p) {
		r.t.Errorf("%s: %q is not from the catalogue", path, text)
	}
}

func TestPeopleLeavesOlderGamesToMe(t *testing.T) {
	c := newSite(t).client()
	c.create("variant", "classic", "opponent", "friend", "moves", "5")
	for range 5 {
		c.create("variant", "classic", "opponent", "friend", "moves", "1 4 2 5 3")
	}
	p := c.get("/people")
	equal(t, "games", len(p.find("class", "thumbnail")), 4)
	all := c.get(attribute(p.find("class", "pager")[0].FirstChild, "href"))
	equal(t, "games behind the link", len(all.find("class", "thumbnail")), 6)
}

func TestFeedsLeaveRoomForTheSocketsOfTwentyGames(t *testing.T) {
	c := newSite(t).client()
	game := c.create("opponent", "link")
	for range 20 {
		until, _ := c.feed("here=" + game)
		until("changed")
		_, status := c.dial(game)
		equal(t, "the game's socket", status, http.StatusSwitchingProtocols)
	}
	c.header.Set("Origin", "http://elsewhere.example")
	_, response, _ := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(c.url, "http")+"/live", c.header)
	defer response.Body.Close()
	equal(t, "another site's feed", response.StatusCode, http.StatusForbidden)
}
