package web_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine/puzzle"
	"example.com/uttt/web/internal/coach"
)

// solveDaily returns the address of the solved puzzle.
func solveDaily(t *testing.T, c *client) (path string) {
	t.Helper()
	daily := coach.Daily(time.Now())
	var moves []string
	for a := daily.Begin(); a.Verdict == puzzle.Open; a, _ = a.Play(a.Hint()) {
		move := daily.Position.FormatMove(a.Hint())
		path = c.post("/puzzles/"+daily.ID, "moves", strings.Join(moves, " "), "move", move).want(http.StatusSeeOther).location()
		moves = append(moves, move)
	}
	return path
}

func TestTheDailyPuzzleIsSharedWithoutItsMoves(t *testing.T) {
	c := newSite(t).client()
	path := solveDaily(t, c)
	p := c.get(path).want(http.StatusOK, "Done for today.")
	start, _, _ := strings.Cut(path, "?")
	if link := p.attribute("id", "share-day", "data-share"); !strings.HasSuffix(link, start) {
		t.Errorf("it shares %s", link)
	}
	equal(t, "the link to it", c.get("/puzzles?set=draw").text("id", "daily"), "Today's puzzle: done")
}

func TestAHintInTheAddressEarnsANewcomerNothing(t *testing.T) {
	c := newSite(t).client()
	path, solution, _ := winIn(t, 1)
	c.get(path+"?hint=1").want(http.StatusOK, "Hint:")
	p := c.get(c.post(path, "move", solution[0]).location()).want(http.StatusOK, "not rated")
	equal(t, "the rating", p.text("id", "rating"), "700")
}

func TestASetIsKeptFromPuzzleToPuzzle(t *testing.T) {
	c := newSite(t).client()
	path, solution, wrong := winIn(t, 1)
	c.post(path, "move", wrong)
	p := c.get("/puzzles?set=misses").want(http.StatusOK, "My misses (1)")
	p = c.get(c.post(path, append(p.fieldsOf("play"), "move", solution[0])...).location()).want(http.StatusOK, "mended", "My misses (0)")
	c.get(p.attribute("id", "next", "href")).want(http.StatusOK, "no misses to mend")
	c.get("/puzzles?set=hard").want(http.StatusUnprocessableEntity, "win-in-1")
}

func TestARushOutlivesARestartAndEndsAtThreeMisses(t *testing.T) {
	s := newSite(t)
	c := s.client()
	c.get("/puzzles/rush").want(http.StatusOK, "Start")
	p := c.get(c.post("/puzzles/rush").location())
	c.post("/puzzles/rush", append(p.fieldsOf("play"), "move", "0-0")...).want(http.StatusUnprocessableEntity, "not a move")
	for i := range 4 {
		current, _ := puzzle.Lookup(p.attribute("id", "tally", "data-board"))
		right := current.Position.FormatMove(current.Begin().Hint())
		moves := slices.DeleteFunc(p.playable(), func(move string) bool { return (move == right) != (i == 0) })
		c.post("/puzzles/rush", append(p.fieldsOf("play"), "move", moves[0])...).want(http.StatusSeeOther)
		if i == 1 {
			s.stop()
			s.start()
		}
		p = c.get("/puzzles/rush")
	}
	equal(t, "the results", p.want(http.StatusOK, "A new best").text("class", "recent"), "✓✗✗✗")
}

func TestMeCountsResultsAndDownloadsEveryGame(t *testing.T) {
	c := newSite(t).client()
	c.create("variant", "classic", "level", "easy", "moves", "1 4 2 5", "move", "3")
	c.act(c.create("variant", "classic", "level", "hard", "side", "o", "moves", "5 1 9"), "resign")
	c.create("variant", "classic", "opponent", "friend", "moves", "5 1 9 3 2 8 4 6 7")
	c.create("variant", "wild", "opponent", "link")
	table := c.get("/games?variant=classic").text("id", "results")
	if want := regexp.MustCompile(`^Results in Classic.*Easy\D*1 · 0 · 0.*0 · 0 · 0.*Hard\D*0 · 0 · 0.*0 · 0 · 1[^·]*$`); !want.MatchString(table) {
		t.Errorf("the results are %q", table)
	}
	records := c.get("/games/export").want(http.StatusOK, "1. 1 4 2. 2 5 3. 3 1-0", "1. 5 1 2. 9 1-0", "5. 7 ½-½").body
	equal(t, "records", strings.Count(records, "[Variant"), 3)
}
