package web_test

import (
	"net/http"
	"testing"
)

const goodPassword = "correct horse"

// signUp makes the client the owner of a new account.
func (c *client) signUp(username string) *client {
	c.t.Helper()
	c.post("/signup", "username", username, "password", goodPassword).want(http.StatusSeeOther)
	return c
}

func (c *client) signIn(username string) *client {
	c.t.Helper()
	c.post("/signin", "username", username, "password", goodPassword).want(http.StatusSeeOther)
	return c
}

func TestSigningUpInAndOut(t *testing.T) {
	s := newSite(t)
	c := s.client()
	game := c.create("opponent", "friend")
	c.signUp("Ann").play(game, "5-5")
	c.get("/account").want(http.StatusOK, "Ann")
	c.get("/account/export").want(http.StatusOK, "5-5")
	c.post("/signout").want(http.StatusSeeOther)
	c.act(game, "move", "move", "5-1").want(http.StatusForbidden)
	s.client().signIn("ann").play(game, "5-1")
}
