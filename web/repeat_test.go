package web_test

import (
	"crypto/rand"
	"net/http"
	"testing"
)

func TestARepeatedFirstPostMakesOneGameAndKeepsItsSeat(t *testing.T) {
	s := newSite(t)
	form := []string{"opponent", "friend", "move", "5-5", "key", rand.Text()}
	lost := s.client().create(form...) // with its answer, the cookie is lost too
	c := s.client()
	equal(t, "the repeat's game", c.create(form...), lost)
	c.play(lost, "5-1")
	equal(t, "a repeat with the cookie", c.create(form...), lost)
	equal(t, "moves", len(c.moves(lost)), 2)

	other := s.client()
	other.create()
	equal(t, "another player gets it", other.create(form...) == lost, false)
	first, second := s.client(), s.client()
	equal(t, "a short key is shared", first.create("key", "1") == second.create("key", "1"), false)
}

func TestARepeatedPostSucceedsAndDoesNothing(t *testing.T) {
	game, x, o := linked(newSite(t))
	twice := func(c *client, action string, fields ...string) {
		t.Helper()
		fields = append(fields, "key", rand.Text(), "version", c.get(game).version())
		c.post(game+"/"+action, fields...).want(http.StatusSeeOther)
		revision := c.get(game).attribute("id", "game", "data-revision")
		c.post(game+"/"+action, fields...).want(http.StatusSeeOther)
		equal(t, "revision after another "+action, c.get(game).attribute("id", "game", "data-revision"), revision)
	}
	twice(x, "move", "move", "5")
	twice(x, "undo")
	twice(o, "accept", "offer", "undo")
	twice(x, "draw")
	twice(o, "decline", "offer", "draw")

	x.post(game+"/move", "move", "1", "version", "2", "key", "k").want(http.StatusSeeOther)
	o.play(game, "2")
	x.post(game+"/move", "move", "1", "version", "2", "key", "k").want(http.StatusSeeOther)
	x.post(game+"/move", "move", "9", "version", "2", "key", "k").want(http.StatusConflict)
	twice(o, "resign")

	x.post(game + "/delete").want(http.StatusSeeOther)
	for range 2 {
		o.post(game+"/delete", "key", "k").want(http.StatusSeeOther)
	}
	o.post(game + "/delete").want(http.StatusNotFound)
}

func TestNewGameOnAnOldEmptyBoardStartsOne(t *testing.T) {
	c := newSite(t).client()
	game := c.create("opponent", "friend")
	c.play(game, "5-5") // in another tab
	next := c.post(game+"/setup", "new", "1").want(http.StatusSeeOther).header.Get("Location")
	equal(t, "moves of the new game", len(c.moves(next)), 0)
	equal(t, "moves of the old one", len(c.moves(game)), 1)
}

func TestTheAddressOfAnActionLeadsToItsGame(t *testing.T) {
	c := newSite(t).client()
	game := c.create()
	for _, action := range []string{"move", "undo", "setup", "delete"} {
		equal(t, action, c.get(game+"/"+action).want(http.StatusSeeOther).header.Get("Location"), game)
	}
}

func TestARepeatedChangeOfMenusAppliesOnce(t *testing.T) {
	c := newSite(t).client()
	game := c.create()
	for range 2 {
		c.post(game+"/setup", "opponent", "link", "side", "random", "key", "k").want(http.StatusSeeOther)
	}
	equal(t, "version", c.get(game).version(), "1")
}
