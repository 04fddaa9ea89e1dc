package web_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// comment sends the page's form for a comment.
func (c *client) comment(p page, text string) page {
	c.t.Helper()
	return c.post("/analysis/comment", append(p.fieldsOf("commenting"), "comment", text)...)
}

// share returns the path of a page's short link.
func (c *client) share(p page) string {
	c.t.Helper()
	return strings.TrimSuffix(c.post("/analysis/share", p.fieldsOf("sharing")...).location(), "#sharing")
}

func TestATreeIsCommentedPromotedAndPruned(t *testing.T) {
	c := newSite(t).client()
	p := c.get(c.get("/analysis?moves=5-5+5-3+3-1&ply=1&result=1-0&move=5-1").location())
	p = c.get(c.comment(p, " <b>Better</b>\n{really} ").location()).want(http.StatusOK, "<b>Better</b> (really)")
	const tree = `[Result "1-0"] 1. 5-5 5-3 (1... 5-1 {<b>Better</b> (really)}) 2. 3-1 1-0`
	equal(t, "record", p.record(), tree)
	equal(t, "the other move", c.follow(p, "next-variation").text("aria-current", "step"), "5-3")
	equal(t, "any move", c.get(c.get(p.attribute("id", "forward", "href")+"&node=3").location()).text("aria-current", "step"), "3-1")

	equal(t, "the fork", c.follow(p, "back").text("id", "ahead"), "Next 5-35-1")

	promoted := c.follow(p, "promote").want(http.StatusOK, "The result went with the old main line.")
	equal(t, "promoted", promoted.record(), "1. 5-5 5-1 {<b>Better</b> (really)} (1... 5-3 2. 3-1)")
	equal(t, "undone", c.follow(promoted, "undo-edit").record(), tree)
	pruned := c.follow(c.follow(promoted, "next-variation"), "delete").want(http.StatusOK, "2 moves are deleted, from 5-3 on.")
	equal(t, "pruned", pruned.record(), "1. 5-5 5-1 {<b>Better</b> (really)}")

	for _, query := range []string{"do=delete", "moves=5-5&do=promote", "node=1", "game=5-5+(", "game=5-5+(1-1+5-5)"} {
		c.get("/analysis?" + query).want(http.StatusUnprocessableEntity)
	}
}

func TestMovesAfterAResignationAreAVariation(t *testing.T) {
	c := newSite(t).client()
	p := c.get(c.get("/analysis?moves=5-5+5-3&result=0-1&move=3-1").location())
	equal(t, "record", p.record(), `[Result "0-1"] 1. 5-5 5-3 (1... 5-3 2. 3-1) 0-1`)
	equal(t, "imported", c.imported(p.record()).record(), p.record())
}

func TestAShortLinkHoldsTheStudyForAnyoneAfterARestart(t *testing.T) {
	s := newSite(t)
	c := s.client()
	p := c.get("/analysis?game=5-5+{Best}+5-3+3-1&moves=5-5+5-1+1-9&ply=2&x=Ann&read=utn")
	link := c.share(p)
	equal(t, "length", len(link), len("/s/")+12)
	equal(t, "shared again", c.share(p), link)
	s.stop()
	s.start()
	opened := s.client().get(link).want(http.StatusOK)
	equal(t, "record", opened.record(), p.record())
	equal(t, "move", opened.text("aria-current", "step"), "5-1")
	equal(t, "link", opened.attribute("id", "link", "value"), s.url+link)
	equal(t, "notices of an import", len(opened.find("id", "reading")), 0)
	c.get("/s/aaaaaaaaaaaa").want(http.StatusNotFound)
	c.create() // which makes it a player
	untilRefused(t, 59, func(i int) page { return c.post("/analysis/share", "x", fmt.Sprint(i)) })
}

func TestALongStudyKeepsAShortAddress(t *testing.T) {
	c := newSite(t).client()
	long := strings.Repeat("é", 6000)
	at := c.post("/import", "text", "5-5 {"+long+"} 5-3").location()
	for _, change := range []string{"&go=1", "&move=5-1", "&move=1-9"} {
		if at = c.get(at + change).location(); len(at) > 100 {
			t.Fatalf("after %s the address is %.100s…", change, at)
		}
	}
	p := c.get(c.share(c.get(at)))
	equal(t, "download", c.follow(p, "download").body, "1. 5-5 {"+long+"} 1... 5-3 (1... 5-1 2. 1-9)\n")

	full := c.get(c.comment(p, strings.Repeat("a", 12_000)).location())
	refused := c.comment(c.follow(full, "back"), "One more").want(http.StatusUnprocessableEntity, "at most 24 KB")
	equal(t, "the refused comment", refused.text("id", "comment"), "One more")
}

func TestMirrorImagesShowOneValue(t *testing.T) {
	c := newSite(t).client()
	value := func(p page, move string) string {
		for _, square := range p.find("value", move) {
			if label := attribute(square, "aria-label"); attribute(square, "name") == "move" {
				return regexp.MustCompile(`\d+%?(, best)?$`).FindString(label)
			}
		}
		return ""
	}
	for query, images := range map[string][]string{
		"": {"5-1", "5-3", "5-7", "5-9"}, "variant=ultimate-count": {"1-2", "1-4", "3-2", "9-8"},
		"moves=5-5+5-1+1-1+1-9+9-9+9-5": {"5-2", "5-4"}, "variant=gomoku&moves=h8": {"g7", "i7", "g9", "i9"},
	} {
		p := c.get("/analysis?values=1&" + query)
		equal(t, query+" has a value", value(p, images[0]) != "", true)
		for _, move := range images[1:] {
			equal(t, query+" "+move, value(p, move), value(p, images[0]))
		}
	}
}

func TestTheOpeningBookIsShownWhileItLasts(t *testing.T) {
	c := newSite(t).client()
	equal(t, "first moves", len(c.get("/analysis").find("name", "book")), 15)
	p := c.get(c.get("/analysis?moves=1-2+2-9&book=9-4").location())
	equal(t, "fourth moves", len(p.find("name", "book")), 9)
	equal(t, "out of the book", len(c.get("/analysis?moves=1-2+2-9+9-4+4-7").find("id", "book")), 0)
}

func TestAPlayersOwnPositionInARoomHasNoValues(t *testing.T) {
	room := newSite(t).class("Ann", "Bo")
	room.command("start", "format", "round-robin", "variant", "ultimate", "clock", "10+0")
	ann := room.pupils[0]
	game := room.gameOf(ann)
	for _, pupil := range room.pupils {
		pupil.act(game, "move", "move", "1-2") // it is the turn of just one
	}
	for _, path := range []string{"/analysis?moves=1-2", "/analysis?moves=9-6&values=1", room.host.share(room.host.get("/analysis?moves=1-2"))} {
		p := ann.get(path).want(http.StatusUnprocessableEntity, "a game that you are playing")
		equal(t, "help at "+path, len(p.find("id", "evaluation"))+len(p.find("id", "book"))+len(p.find("id", "explorer")), 0)
		room.host.get(path).want(http.StatusOK, "chance")
	}
}
