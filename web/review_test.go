package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// givesTheGameAway ends with a move that sends O to the board that wins it the game. Only 1-1 does not lose.
const givesTheGameAway = "3-8 8-1 1-3 3-9 9-8 8-7 7-5 5-4 4-8 8-4 4-7 7-9 9-2 2-9 9-5 5-6 6-4 4-3 3-1 1-9 6-6 6-2 2-8 2-6 6-5 5-5 4-9 7-8 1-7 7-1 1-2"

// reviewed waits for the review at an address, and returns its page.
func (c *client) reviewed(path string) page {
	c.t.Helper()
	wait := "?wait=1"
	if strings.Contains(path, "?") {
		wait = "&wait=1"
	}
	for {
		if p := c.get(c.get(path + wait).location()); len(p.find("id", "working")) == 0 {
			return p
		}
	}
}

// via follows the link with an ID.
func (c *client) via(p page, id string) page {
	c.t.Helper()
	return c.get(p.attribute("id", id, "href"))
}

func TestAnImportedGameIsReviewedAndTeaches(t *testing.T) {
	c := newSite(t).client()
	at := "/analysis/review?" + url.Values{"moves": {givesTheGameAway}, "x": {"<b>Ann"}, "o": {"Bob"}, "result": {"0-1"}}.Encode()
	p := c.reviewed(at+"&ply=31").want(http.StatusOK, "Review: Bob won", "<b>Ann", "Blunder: 1-2",
		"It sends O to the top board, where O can win the game with 2-3.", "Better: 1-1 leaves O no winning move.")
	c.via(p, "to-lesson").want(http.StatusOK, "The board that loses")
	c.via(p, "to-game").want(http.StatusOK, "Analysis")
	c.via(p, "back").want(http.StatusOK, "Review: Bob won", "O's move 15 is")
	c.get(c.submit(p, "go", "1").location()).want(http.StatusOK, "Review: Bob won", "X's move 1 is")

	why := c.submit(p, "played", p.attribute("id", "show-played", "value")).want(http.StatusOK, "Expected: O plays 2-3. It wins the game.")
	equal(t, "numbered moves", why.text("class", "note step"), "12")
	equal(t, "the line's end", why.attribute("id", "forward", "aria-disabled"), "true")
	better := c.via(why, "other-line").want(http.StatusOK, "Suppose X plays 1-1.")
	c.via(better, "forward").want(http.StatusOK, "Expected: O plays 1-")
	equal(t, "after the line", c.via(better, "close-line").status(), p.status())
	c.get(at+"&ply=31&played=25").want(http.StatusOK, "It wins the game.")
	c.get(at + "&ply=31&best=26").want(http.StatusUnprocessableEntity)

	c.get("/analysis/review").want(http.StatusOK, "Nothing to review.")
	c.get("/analysis/review?moves=5-5+1-1").want(http.StatusUnprocessableEntity, "1-1")
	c.get("/analysis/review?moves=5-5&result=2-0").want(http.StatusUnprocessableEntity, "2-0")
}

func TestAPlayerFindsABetterMoveForEachMistake(t *testing.T) {
	c := newSite(t).client()
	// O's corner loses where any side would draw. X lets it off, and O's next move misses a win.
	game := c.create("variant", "classic", "side", "o", "moves", "1 5 9 3 2 8 7")
	review := c.reviewed(game+"/review").want(http.StatusOK, "Learn from your mistakes")
	equal(t, "exercises for the other side", len(review.find("id", "practise-x")), 0)

	p := c.via(review, "practise-o").want(http.StatusOK, "You played 3. Find a better move.")
	if text := p.text("", ""); strings.Contains(text, "holds the draw") {
		t.Errorf("the exercise gives its answer away: %s", text)
	}
	c.submit(p, "move", "3").want(http.StatusOK, "That was the move played. It allows a fork")
	c.submit(p, "move", "7").want(http.StatusOK, "Not 7. It allows a fork")
	c.submit(p, "move", "5").want(http.StatusUnprocessableEntity, "That square is taken.")
	hinted := c.via(p, "hint").want(http.StatusOK, "two threats at once")
	c.via(hinted, "hint").want(http.StatusOK, "Hint: the top square.")
	c.submit(p, "move", "2").want(http.StatusOK, "Right. 2 is the best move")
	solved := c.submit(p, "move", "8").want(http.StatusOK, "Right. 8 is about as good as 2")
	c.submit(solved, "best", "1").want(http.StatusOK, "Suppose O plays 2.")

	last := c.via(solved, "next").want(http.StatusOK, "You played 8.", "2 of 2", "Finish")
	if wrong := c.submit(last, "move", "8").want(http.StatusOK, "That was the move played.").status(); strings.Contains(wrong, "7") {
		t.Errorf("a wrong try gives the answer away: %s", wrong)
	}
	c.via(last, "next").want(http.StatusOK, "Your move 3 is a blunder.")
	c.get(game+"/review?find=1").want(http.StatusOK, "X's move 1 is best.")
}

func TestAGameLostOffTheBoardOpensOnTheLosersTurningPoint(t *testing.T) {
	c := newSite(t).client()
	const moves = "1 5 9 3 2" // O's second move loses, and X's third is the costlier
	c.reviewed("/analysis/review?variant=classic&moves=1+5+9+3+2").want(http.StatusOK, "X's move 3 is a blunder.")
	c.reviewed("/analysis/review?variant=classic&moves=1+5+9+3+2&result=1-0&termination=time").want(http.StatusOK, "X won on time", "O's move 2 is a blunder.")
	game := c.create("variant", "classic", "opponent", "friend", "moves", moves)
	c.act(game, "resign").want(http.StatusSeeOther)
	c.reviewed(game+"/review").want(http.StatusOK, "O resigned", "O's move 2 is a blunder.")
}

func TestAPositionInPlayIsNotReviewedForItsPlayer(t *testing.T) {
	room := newSite(t).class("Ann", "Bob")
	room.command("start", "format", "round-robin", "variant", "classic", "clock", "10+0")
	ann := room.pupils[0]
	game := room.gameOf(ann)
	for _, pupil := range room.pupils {
		if len(pupil.get(game).playable()) == 9 {
			pupil.play(game, "1")
		}
	}
	const at = "/analysis/review?variant=classic&moves=3+5+7"
	room.client().reviewed(at + "&ply=1").want(http.StatusOK)
	for _, path := range []string{"/analysis/review?variant=classic&moves=1", at + "&ply=1", at + "&ply=2", at + "&find=2"} {
		if p := ann.get(path); p.code == http.StatusOK || len(p.find("id", "board")) > 0 {
			t.Errorf("%s was shown", path)
		}
	}
	ann.get(at + "&ply=3").want(http.StatusOK)
}

func TestAReviewOfAnImportCountsAsSearches(t *testing.T) {
	c := newSite(t).client()
	c.create()          // for a cookie
	for i := range 81 { // more than a player's searches for a minute pay for, and fewer than their pages
		if c.get(fmt.Sprintf("/analysis/review?variant=classic&moves=%d+%d", i/9+1, i%9+1)).code == http.StatusTooManyRequests {
			return
		}
	}
	t.Error("no review was refused")
}
