package web_test

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestEachTabOfPeopleLeadsToTheOthers(t *testing.T) {
	c := newSite(t).client()
	for path, current := range map[string]string{"/people": "Play", "/rooms": "Rooms", "/print": "Rooms", "/watch": "Watch", "/leaderboard": "Leaderboard"} {
		p := c.get(path).want(http.StatusOK)
		equal(t, "the tabs of "+path, strings.ReplaceAll(p.text("id", "tabs"), " ", ""), "PlayRoomsWatchLeaderboard")
		equal(t, "the tab of "+path, p.text("aria-current", "true"), current)
	}
}

func TestAPageBelowAnotherLeadsBackToIt(t *testing.T) {
	c := newSite(t).client().signUp("Ann")
	game, room := c.create("move", "5-5"), c.post("/rooms", "name", "7B").location()
	for path, above := range map[string]string{
		"/account/tokens": "/account", "/account/password": "/account", "/account/delete": "/account", "/recover": "/signin",
		game + "/export": game, room + "/work": room, "/print/boards": "/print",
	} {
		equal(t, "above "+path, c.get(path).attribute("id", "crumb", "href"), above)
	}
}

func TestWhoeverSignsUpToPlayRatedFindsItTicked(t *testing.T) {
	s := newSite(t)
	ticked := func(p page) bool {
		return slices.ContainsFunc(p.find("id", "rated")[0].Attr, func(a html.Attribute) bool { return a.Key == "checked" })
	}
	for name, path := range map[string]string{"Ann": "/people", "Bob": "/challenge?username=Ann"} {
		c := s.client()
		signIn, err := url.Parse(c.get(path).attribute("id", "sign-in-to-rate", "href"))
		if err != nil {
			t.Fatal(err)
		}
		c.signUp(name)
		equal(t, "ticked at first on "+path, ticked(c.get(path)), false)
		p := c.get(signIn.Query().Get("next"))
		equal(t, "ticked on returning to "+path, ticked(p), true)
		if update := p.attribute("id", "main", "data-address"); update != "" {
			equal(t, "ticked after an update", ticked(c.get(update)), true)
		}
	}
}

func TestNoKeyHasTwoJobs(t *testing.T) {
	c := newSite(t).client()
	shortcuts := regexp.MustCompile(`aria-keyshortcuts="([^"]*)"`)
	for _, path := range []string{
		c.create("opponent", "friend", "clock", "5+3", "moves", "5-5 5-3"),
		"/analysis?game=5-5+5-3+3-1&moves=5-5+5-1", "/learn", "/puzzles/daily",
	} {
		var keys []string
		for _, found := range shortcuts.FindAllStringSubmatch(c.get(path).body, -1) {
			keys = append(keys, strings.Fields(strings.ToUpper(found[1]))...)
		}
		slices.Sort(keys)
		if len(keys) == 0 || len(slices.Compact(slices.Clone(keys))) < len(keys) {
			t.Errorf("%s has the keys %v", path, keys)
		}
	}
}

func TestMeAndTheProfileListARatedGameAlike(t *testing.T) {
	s := newSite(t)
	ann, bob := s.client().signUp("Ann"), s.client().signUp("Bob")
	game := ann.post(bob.post("/challenge", "username", "Ann", "clock", "5+3", "rated", "1").location() + "/accept").location()
	for _, move := range []string{"5-5", "5-1"} { // whichever of the two is to move
		ann.act(game, "move", "move", move)
		bob.act(game, "move", "move", move)
	}
	bob.act(game, "resign").want(http.StatusSeeOther)
	for _, path := range []string{"/games", "/u/Ann"} {
		equal(t, "the row on "+path, strings.Contains(ann.get(path).text("class", "won"), "Rated 5+3 +162"), true)
	}
}

func TestARoomListsAsPastOnlyWhatItDoesNotShow(t *testing.T) {
	c := newSite(t).class("Ann", "Bo")
	for earlier := range 2 {
		c.command("start", "rounds", "1", "variant", "classic")
		c.playRound()
		c.await(c.host, "Final standings")
		equal(t, "past results", strings.Count(c.host.get(c.path).text("id", "past"), "Swiss"), earlier)
	}
}

func TestBrowserShowsTheLongestGameWholeInTheAnalysisMenu(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	for _, d := range []device{{}, phone} {
		b.become(d)
		b.open("/analysis?variant=ultimate-count")
		cut := eval[int](b, `(menu => { const now = menu.offsetWidth; menu.style.flex = "none"; return menu.offsetWidth - now })($("#variant-menu"))`)
		if cut > 0 {
			t.Errorf("on %+v the menu is %d px too narrow", d, cut)
		}
	}
}

func TestAFinishedGameOfARoomHasNothingToCheckFor(t *testing.T) {
	c := newSite(t).class("Ann", "Bo")
	c.command("start", "variant", "classic")
	game := c.gameOf(c.pupils[0])
	c.playRound()
	equal(t, "links to check again", len(c.pupils[0].get(game).find("id", "check")), 0)
}

func TestBrowserWritesAnEarlyHourAsOnATwentyFourHourClock(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.open("/rooms")
	// In one go, or an update of the page would take the element away.
	written := eval[string](b, `($("#arenas").innerHTML = '<time datetime="2027-01-03T02:00" data-exact></time>',
		document.dispatchEvent(new Event("htmx:after:swap")), text("time"))`)
	equal(t, "the start", written, "3 Jan 2027, 02:00")
}
