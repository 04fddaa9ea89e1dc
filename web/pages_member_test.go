package web_test

import (
	"maps"
	"net/http"
	"testing"

	"example.com/uttt/web"
)

const memberName = "Жанна"

// everyMemberPage is everyPage for what takes an account or a room. It signs the visitor up.
func everyMemberPage(t *testing.T, c *client) map[string]string {
	t.Helper()
	const see = http.StatusSeeOther
	rival := c.client().signUp(longName)
	c.signUp(memberName)
	if err := web.SetModerator(t.Context(), c.config, memberName, true); err != nil {
		t.Fatal(err)
	}
	rival.post("/u/"+memberName+"/report", "reason", "cheating", "details", longName).want(see)
	c.post("/u/" + longName + "/follow").want(see)
	meet := func(clock string) (game string) {
		seek := rival.post("/challenge", "username", memberName, "clock", clock, "rated", "1").want(see).location()
		return c.post(seek + "/accept").want(see).location()
	}
	rated := meet("3d")
	for _, move := range []string{"5-5", "5-1"} {
		c.act(rated, "move", "move", move)
		rival.act(rated, "move", "move", move)
	}
	rival.act(rated, "resign").want(see)
	playing := meet("14d")
	rival.post("/challenge", "username", memberName, "clock", "1d").want(see)
	c.post("/account/tokens", "name", longName).want(see)

	pages := map[string]string{
		"me, signed in": "/games", "people, signed in": "/people", "account": "/account", "recovery codes": "/account/codes",
		"password": "/account/password", "proof": "/account/confirm", "deletion": "/account/delete", "tokens": "/account/tokens",
		"carry": c.post("/carry").want(see).location(),

		"seek": c.post("/seeks", "clock", "7d").want(see).location(), "challenge": "/challenge?username=" + longName,
		"game, rated": rated, "game, timed": playing, "profile": "/u/" + longName, "report": "/u/" + longName + "/report",
		"leaderboard": "/leaderboard", "watch": "/watch", "moderation": "/moderation", "case": "/moderation?username=" + memberName,
	}
	maps.Copy(pages, roomPages(c))
	return pages
}
