package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"example.com/uttt/web"
)

// pairUp has two clients seek the same game, and returns it with its X and O.
func pairUp(a, b *client, fields ...string) (game string, x, o *client) {
	a.t.Helper()
	fields = append(fields, "clock", "10+5")
	a.post("/seeks", fields...).want(http.StatusSeeOther)
	seek := b.post("/seeks", fields...).want(http.StatusSeeOther).header.Get("Location")
	game = b.get(seek).want(http.StatusSeeOther).header.Get("Location")
	x, o = bySide(game, a, b)
	return game, x, o
}

func bySide(fresh string, a, b *client) (x, o *client) {
	if len(a.get(fresh).playable()) == 0 {
		return b, a
	}
	return a, b
}

// beatInPublic plays a short game by pairing, which the loser resigns.
func beatInPublic(winner, loser *client, fields ...string) (game string) {
	winner.t.Helper()
	game, x, o := pairUp(winner, loser, fields...)
	x.play(game, "5-5")
	o.play(game, "5-1")
	loser.act(game, "resign").want(http.StatusSeeOther)
	return game
}

func TestARatedGameReachesProfilesTheLeaderboardAndWatch(t *testing.T) {
	s := newSite(t)
	ann, zoe, visitor := s.client().signUp("Ann"), s.client().signUp("Zoë"), s.client()
	visitor.get("/watch").want(http.StatusOK, "Nobody is playing")
	visitor.get("/leaderboard").want(http.StatusOK, "Nobody has a rating")
	visitor.get("/u/ann").want(http.StatusOK, "Ann", "No rated games yet")

	game := beatInPublic(ann, zoe, "rated", "1")
	profile := visitor.get("/u/Ann").want(http.StatusOK, "1662?", "1 won", "Zoë", "+162")
	if summary := profile.attribute("id", "graph", "aria-label"); !strings.Contains(summary, "from 1500") || !strings.Contains(summary, "to 1662") {
		t.Errorf("the graph says %q", summary)
	}
	equal(t, "links to the game", len(profile.find("href", game)), 1)
	visitor.get("/u/zo%c3%ab?speed=daily&before=x").want(http.StatusOK, "1338?", "1 lost", "−162")
	equal(t, "the game, among the latest", len(visitor.get("/watch").want(http.StatusOK, "Latest games").find("href", game)), 1)

	board := ann.get("/leaderboard").want(http.StatusOK, "Rapid", "1662?", "1338?")
	equal(t, "links to bots", len(board.find("id", "bots")), 0)
	visitor.get("/leaderboard?variant=gomoku").want(http.StatusOK, "Nobody has a rating")
	visitor.get("/leaderboard?bots=1").want(http.StatusOK, "No bot")
	visitor.get("/leaderboard?speed=warp").want(http.StatusUnprocessableEntity, "is not a speed")
	for _, name := range []string{"nobody", "%00", "%ff", strings.Repeat("a", 5000)} {
		visitor.get("/u/"+name).want(http.StatusNotFound, "no such account")
	}
}

func TestAGameByLinkIsNowhereButAtItsLink(t *testing.T) {
	s := newSite(t)
	ann, bob, visitor := s.client().signUp("Ann"), s.client().signUp("Bob"), s.client()
	game := ann.create("opponent", "link", "side", "x", "clock", "10+5")
	bob.act(game, "join").want(http.StatusSeeOther)
	ann.play(game, "5-5")
	bob.play(game, "5-1")
	for _, finished := range []bool{false, true} {
		if finished {
			bob.act(game, "resign").want(http.StatusSeeOther)
		}
		for _, path := range []string{"/watch", "/u/Ann", "/u/Bob", "/leaderboard", "/people"} {
			if strings.Contains(visitor.get(path).want(http.StatusOK).body, strings.TrimPrefix(game, "/g/")) {
				t.Errorf("%s gives the game away", path)
			}
		}
	}
}

func TestAGuestIsNamelessInPublicAndKeepsTheirGamesOnSigningUp(t *testing.T) {
	s := newSite(t)
	guest, bob := s.client(), s.client().signUp("Bob")
	game := beatInPublic(guest, bob, "name", "Rude words")
	for _, path := range []string{"/watch", "/u/Bob"} {
		if strings.Contains(bob.get(path).want(http.StatusOK, "Guest").body, "Rude") {
			t.Errorf("%s shows what a guest typed", path)
		}
	}
	equal(t, "the game on the new profile", len(guest.signUp("Gil").get("/u/Gil").find("href", game)), 1)
	guest.post("/account/delete", "password", goodPassword).want(http.StatusSeeOther)
	if strings.Contains(bob.get("/u/Bob").want(http.StatusOK, "Against Guest").body, "Gil") {
		t.Error("a deleted account's name is on its opponent's profile")
	}
}

func TestFromAReportToACancelledRating(t *testing.T) {
	s := newSite(t)
	moderator, victim, cheat := s.client().signUp("Mo"), s.client().signUp("Ann"), s.client().signUp("Cheat")
	if err := web.SetModerator(t.Context(), s.config, "Mo", true); err != nil {
		t.Fatal(err)
	}
	beatInPublic(cheat, victim, "rated", "1")
	victim.post("/u/Cheat/report", "details", "<b>kept</b>").want(http.StatusUnprocessableEntity, "Choose what is wrong", "<b>kept</b>")
	sent := victim.post("/u/Cheat/report", "reason", "cheating", "details", "<b>An engine</b>").want(http.StatusSeeOther)
	victim.get(sent.header.Get("Location")).want(http.StatusOK, "The moderators have your report")

	moderator.get("/moderation").want(http.StatusOK, "Cheat", "1 report")
	moderator.get("/moderation?username=nobody").want(http.StatusNotFound, "no such account", "1 report")
	player := moderator.get("/moderation?username=cheat").want(http.StatusOK, "From Ann", "<b>An engine</b>", "Cancel 1 game").attribute("name", "player", "value")
	s.client().get("/moderation").want(http.StatusSeeOther)
	victim.get("/moderation").want(http.StatusForbidden)
	for _, measure := range []string{"rename", "close", "reopen", "cancel", "dismiss"} {
		for _, c := range []*client{victim, s.client()} {
			c.post("/moderation/"+measure, "player", player, "username", "Hacked").want(http.StatusForbidden)
		}
	}
	take := func(measure string, fields ...string) page {
		t.Helper()
		return moderator.get(moderator.post("/moderation/"+measure, append(fields, "player", player)...).want(http.StatusSeeOther).header.Get("Location"))
	}

	moderator.post("/moderation/rename", "player", player, "username", "ann").want(http.StatusUnprocessableEntity, "An engine")
	take("rename", "username", "Renamed").want(http.StatusOK, "Renamed", "has its new name")
	victim.get("/u/Ann").want(http.StatusOK, "Renamed", "1338?")
	challenge := cheat.post("/challenge", "username", "Ann", "clock", "10+5", "rated", "1").want(http.StatusSeeOther).header.Get("Location")
	running := victim.post(challenge + "/accept").want(http.StatusSeeOther).header.Get("Location")
	x, o := bySide(running, cheat, victim)
	x.play(running, "5-5")
	o.play(running, "5-1")
	take("close").want(http.StatusOK, "The account is closed", "Cancel 2 games")
	victim.get("/u/Renamed").want(http.StatusOK, "has been closed")
	for range 2 {
		take("cancel").want(http.StatusOK, "no rated games that count")
		victim.get("/u/Ann").want(http.StatusOK, "No rated games yet")
	}
	take("dismiss").want(http.StatusOK, "No reports are waiting")
	take("reopen").want(http.StatusOK, "open again")

	own := moderator.get("/moderation?username=Mo").attribute("name", "player", "value")
	moderator.post("/moderation/close", "player", own).want(http.StatusUnprocessableEntity, "cannot be closed")
}

func TestTheExplorerIsOnTheAnalysisPage(t *testing.T) {
	s := newSite(t)
	ann, visitor := s.client(), s.client()
	visitor.get("/analysis").want(http.StatusOK, "No public game has come this way")
	beatInPublic(s.client(), s.client())
	own := ann.create("opponent", "computer", "side", "x", "moves", "9-9 9-5")
	ann.act(own, "resign").want(http.StatusSeeOther)

	page := ann.get("/analysis").want(http.StatusOK, "Public games 1 game", "Your games as X 1 game")
	if row := page.text("id", "explorer-first"); !strings.Contains(row, "1-11 0%0%100%") {
		t.Errorf("her own game, in a mirror: %s", row)
	}
	equal(t, "her game, to a visitor", len(visitor.get("/analysis").find("id", "explorer-first")), 0)
	equal(t, "the public game, a move on", len(visitor.get("/analysis?"+url.Values{"moves": {"5-5"}}.Encode()).find("id", "explorer-public")), 1)
}

func TestBrowserWatchesAGameFromBeginningToEnd(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ann, bob, watcher := s.client().signUp("Ann"), s.client().signUp("Bob"), s.tab(t, phone)
	watcher.open("/watch")
	watcher.until(`$("#nobody")`)
	game, x, o := pairUp(ann, bob, "rated", "1")
	watcher.until(`$("#playing a")?.pathname === %q`, game)
	x.play(game, "5-5")
	o.play(game, "5-1")
	watcher.until(`document.querySelectorAll("#playing .cell .icon").length === 2`)
	watcher.accessible("Watch")
	bob.act(game, "resign").want(http.StatusSeeOther)
	watcher.until(`$("#nobody") && $("#recent .winner")?.textContent.includes("Ann")`)

	watcher.open("/leaderboard")
	watcher.accessible("the leaderboard")
	watcher.click("#rapid tbody a")
	watcher.until(`$("#graph")`)
	watcher.accessible("a profile")
}
