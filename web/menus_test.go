package web_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func chosen(p page, menu string) string {
	p.t.Helper()
	for node := range p.find("name", menu)[0].Descendants() {
		for _, a := range node.Attr {
			if a.Key == "selected" {
				return attribute(node, "value")
			}
		}
	}
	return ""
}

func TestAFirstVisitStartsAtEasyAndAPostWithoutALevelAtMedium(t *testing.T) {
	c := newSite(t).client()
	equal(t, "a first visit", chosen(c.get("/"), "level"), "easy")
	equal(t, "a bare post", strings.Contains(c.get(c.create()+"/record").body, "Computer (medium)"), true)
}

func TestAVariantPlaysTheNearestOfItsThreeLevels(t *testing.T) {
	c := newSite(t).client()
	for _, test := range []struct{ variant, level, plays string }{
		{"ultimate", "2", "easy"}, {"ultimate", "5", "5"}, {"classic", "1", "easy"}, {"classic", "5", "medium"}, {"classic", "9", "hard"},
	} {
		record := c.get(c.create("variant", test.variant, "level", test.level) + "/record").body
		equal(t, record, strings.Contains(record, "Computer ("+test.plays+")"), true)
	}
}

func TestYesterdaysResultGivesWayToAFreshBoard(t *testing.T) {
	s := newSite(t)
	c := s.client()
	shown := func() string { return c.get("/").attribute("id", "game", "data-path") }
	age := func() {
		execSQL(t, "sqlite", filepath.Join(s.config.DataDir, "uttt.db"), `UPDATE games SET updated_at = $1`, time.Now().Add(-9*time.Hour).UnixMilli())
	}
	game := c.create("variant", "classic", "opponent", "friend", "move", "5")
	age()
	equal(t, "an unfinished game", shown(), game)
	c.act(game, "resign").want(http.StatusSeeOther)
	equal(t, "a game that has just ended", shown(), game)
	age()
	equal(t, "a game that ended long ago", shown(), "")
}

func TestAMenuAppliesAtOnceAfterUndoToTheStart(t *testing.T) {
	c := newSite(t).client()
	game := c.create("move", "5-5")
	c.act(game, "undo").want(http.StatusSeeOther)
	c.post(game+"/setup", "variant", "classic").want(http.StatusSeeOther)
	equal(t, "squares", len(c.get(game).playable()), 9)
}

func TestARematchTakesAChangeOfGame(t *testing.T) {
	game, x, o := linked(newSite(t))
	x.act(game, "resign").want(http.StatusSeeOther)
	x.post(game+"/setup", "variant", "grid4").want(http.StatusSeeOther)
	next := x.post(game + "/rematch").want(http.StatusSeeOther).header.Get("Location")
	equal(t, "the other's rematch", o.post(game+"/rematch").header.Get("Location"), next)
	equal(t, "squares", len(o.get(next).playable()), 16)
}

func TestPlayingFromAPositionKeepsTheSavedSide(t *testing.T) {
	c := newSite(t).client()
	c.create("side", "x")
	c.post(c.create("side", "o", "moves", "5-5") + "/delete").want(http.StatusSeeOther)
	equal(t, "side", chosen(c.get("/"), "side"), "x")
}

func TestTheComputerPlaysOtherwiseOnceAGameIsSetUpAgain(t *testing.T) {
	c := newSite(t).client()
	game := c.create("level", "easy")
	answer := func() string {
		c.play(game, "5-5")
		defer c.act(game, "undo")
		return c.moves(game)[1]
	}
	first := answer()
	equal(t, "the answer after an undo", answer(), first)
	eventually(t, "another answer", func() bool {
		c.post(game+"/setup", "new", "1").want(http.StatusSeeOther)
		return answer() != first
	})
}
