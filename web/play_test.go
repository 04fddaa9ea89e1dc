package web_test

import (
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"

	"example.com/uttt/engine/variant"
)

const blockedDraw = `4-4 4-9 9-4 4-8 8-1 1-9 9-5 5-4 4-5 5-6 6-1 1-4 4-6 6-5 5-7 7-9 9-6 6-8 8-5 5-1 1-8 8-8 8-9 5-3 3-8
	5-9 1-7 7-6 6-4 3-7 7-8 6-3 3-2 2-2 2-7 7-3 3-1 1-5 2-8 2-4 3-6 6-7 2-1 1-3 3-5 1-6 2-6 2-3 2-9`

func TestTheFreshBoardIsPlayableAndStoresNothing(t *testing.T) {
	c := newSite(t).client()
	home := c.get("/").want(http.StatusOK, "Your turn in any open board.")
	equal(t, "playable squares", len(home.playable()), 81)
	equal(t, "cookie", home.header.Get("Set-Cookie"), "")
	c.get("/games").want(http.StatusOK, "No games yet")

	game := c.create("move", "5-3")
	equal(t, "moves, with the answer that a plain post waits for", len(c.moves(game)), 2)
	equal(t, "the current game", c.get("/").attribute("id", "game", "data-path"), game)
}

func TestTheFreshBoardOpensForAPlayerWhoChoseO(t *testing.T) {
	c := newSite(t).client()
	c.post(c.create("side", "o", "level", "easy") + "/delete").want(http.StatusSeeOther)
	home := c.get("/").want(http.StatusOK, "Computer played", "Your turn")
	opening := home.attribute("name", "moves", "value")
	game := c.create("side", "o", "moves", opening, "move", home.playable()[0])
	equal(t, "first move", c.moves(game)[0], opening)
}

func TestEveryVariantIsPlayedToItsEndAgainstTheComputer(t *testing.T) {
	c := newSite(t).client()
	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range variant.All() {
		game := c.create("variant", v.ID, "level", "medium", "side", "o")
		c.get(game+"?hint=1").want(http.StatusOK, "Hint:", v.Rule)
		for p := c.get(game); len(p.find("id", "review")) == 0; p = c.get(game) {
			if pieces := p.find("name", "from"); len(pieces) > 0 {
				p = c.get(game + "?from=" + attribute(pieces[random.IntN(len(pieces))], "value"))
			}
			moves := p.playable()
			c.play(game, moves[random.IntN(len(moves))])
		}
		if record := c.get(game + "/record").body; !strings.Contains(record, "[Result ") {
			t.Errorf("%s has no result:\n%s", v.ID, record)
		}
		c.act(game, "undo").want(http.StatusSeeOther)
		c.get(game).want(http.StatusOK, "Your turn")
	}
}

func TestStatusNamesEachKindOfPosition(t *testing.T) {
	c := newSite(t).client()
	for _, test := range []struct {
		variant, moves, status string
		playable               int
	}{
		{"ultimate", "5-1 1-5 5-9 9-5 5-5", "X played the centre board, centre square, and won that board. O to move in any open board.", 70},
		{"ultimate", blockedDraw, "Draw. No moves are left.", 0},
		{"classic", "1 2 3 4 5 6 8 7 9", "X won. Three in a row.", 0},
		{"classic", "5 1 3 7 4 6 2 8 9", "Draw. The board is full.", 0},
		{"misere", "1 4 2 5 3", "O won. X completed a line, which loses.", 0},
		{"wild", "1o 2o 3o", "First won. Three in a row.", 0},
		{"wild", "5x", "Second to move. Place an X or an O.", 16},
		{"morris", "5 1 3 7 4 6 3-9 7-8 9-3 8-7 3-9 7-8 9-3 8-7", "Draw. The same position came up three times.", 0},
		{"gomoku", "a1 a2 b1 b2 c1 c2 d1 d2 e1", "X won. Five in a row.", 0},
	} {
		p := c.get(c.create("variant", test.variant, "opponent", "friend", "moves", test.moves))
		if !strings.HasSuffix(p.status(), test.status) || len(p.playable()) != test.playable {
			t.Errorf("%s %s: %q with %d playable squares", test.variant, test.moves, p.status(), len(p.playable()))
		}
	}
}

func TestHintAndComputerDoNothingInADrawnGame(t *testing.T) {
	c := newSite(t).client()
	game := c.create("moves", blockedDraw)
	c.act(game, "hint").want(http.StatusUnprocessableEntity, "The game is over.")
	equal(t, "moves", len(c.moves(game)), 49)
}

func TestAHintChangesNothing(t *testing.T) {
	c := newSite(t).client()
	game := c.create("variant", "classic", "level", "easy", "moves", "1 4 2 5")
	shown := c.act(game, "hint").want(http.StatusSeeOther).header.Get("Location")
	c.get(shown).want(http.StatusOK, "Hint: the top-right square.")
	c.post(game+"/move", "move", "9", "version", "0").want(http.StatusSeeOther)
	if status := c.get(shown).status(); strings.Contains(status, "Hint") {
		t.Errorf("the hint outlived its position: %s", status)
	}
}

func TestUndoAgainstTheComputer(t *testing.T) {
	c := newSite(t).client()
	game := c.create("side", "o")
	c.act(game, "undo").want(http.StatusUnprocessableEntity, "no move to undo")
	c.play(game, c.get(game).playable()[0])
	played := strings.Join(c.moves(game), " ")

	version := c.get(game).version()
	c.post(game+"/undo", "version", version).want(http.StatusSeeOther)
	c.post(game+"/undo", "version", version).want(http.StatusConflict)
	equal(t, "moves after undo", len(c.moves(game)), 1)
	c.act(game, "redo").want(http.StatusSeeOther)
	equal(t, "moves after redo", strings.Join(c.moves(game), " "), played)
}

func TestAnHtmxMoveReturnsAtOnceAndIsAnsweredOnTheStream(t *testing.T) {
	c := newSite(t).client()
	game := c.create()
	thinking := c.htmx().act(game, "move", "move", "5-5").want(http.StatusOK, "Computer is thinking")
	equal(t, "is a whole page", strings.Contains(thinking.body, "<html"), false)
	until, _ := c.watch(game)
	until("Computer played")

	// The player's page is stale only by that answer.
	c.post(game+"/move", "move", "1-1", "version", thinking.version()).want(http.StatusConflict)
	c.post(game+"/undo", "version", thinking.version()).want(http.StatusSeeOther)
	equal(t, "moves", len(c.moves(game)), 0)
}

func TestAnUndoneMoveIsNeverAnswered(t *testing.T) {
	c := newSite(t).client()
	game := c.create()
	thinking := c.htmx().act(game, "move", "move", "5-5")
	c.htmx().post(game+"/undo", "version", thinking.version()).want(http.StatusOK, "Your turn")
	c.htmx().act(game, "move", "move", "1-1").want(http.StatusOK)
	until, _ := c.watch(game)
	until("Computer played the top-left board")
	equal(t, "moves", len(c.moves(game)), 2)
}

func TestOneOfSeveralSimultaneousMovesLands(t *testing.T) {
	c := newSite(t).client()
	game := c.create("opponent", "friend")
	var posts sync.WaitGroup
	codes := make(chan int, 9)
	for _, move := range c.get(game).playable()[:cap(codes)] {
		posts.Go(func() { codes <- c.post(game+"/move", "move", move, "version", "0").code })
	}
	posts.Wait()
	close(codes)
	counts := map[int]int{}
	for code := range codes {
		counts[code]++
	}
	equal(t, "accepted", counts[http.StatusSeeOther], 1)
	equal(t, "stale", counts[http.StatusConflict], 8)
	equal(t, "moves", len(c.moves(game)), 1)
}

func TestAnOldTabIsRefusedEvenAtTheSamePly(t *testing.T) {
	c := newSite(t).client()
	game := c.create("variant", "classic", "opponent", "friend", "move", "1")
	old := c.get(game).version()
	c.act(game, "undo")
	c.play(game, "2")
	c.post(game+"/move", "move", "9", "version", old).want(http.StatusConflict, "had moved on", "X played the top square")
}

func TestTheComputerVariesItsGames(t *testing.T) {
	c := newSite(t).client()
	for _, level := range []string{"easy", "medium", "hard"} {
		answers := map[string]bool{}
		for try := 0; len(answers) < 2; try++ {
			if try == 40 {
				t.Fatalf("%s always answers %v", level, answers)
			}
			answers[c.moves(c.create("level", level, "move", "5-5"))[1]] = true
		}
	}
}

func TestMyGamesKeepsEverythingUntilItIsDeleted(t *testing.T) {
	s := newSite(t)
	c := s.client()
	won := c.create("variant", "classic", "level", "easy", "moves", "1 4 2 5", "move", "3")
	lost := c.create("variant", "classic", "level", "easy", "side", "o")
	c.act(lost, "resign").want(http.StatusSeeOther)
	c.create("variant", "classic", "level", "hard", "moves", "1 4 2 5", "move", "3")
	open := c.create("variant", "classic", "level", "easy")
	c.get(open).want(http.StatusOK, "Won 1 · Drawn 0 · Lost 1 against Easy")
	c.get("/games").want(http.StatusOK, "Unfinished", "Finished", "You won", "Computer won")

	s.client().post(won + "/delete").want(http.StatusForbidden)
	c.post(won + "/delete").want(http.StatusSeeOther)
	c.get(won).want(http.StatusNotFound)
	equal(t, "games listed", len(c.get("/games").find("class", "button danger")), 3)

	for range 20 {
		c.create()
	}
	next := c.get("/games").attribute("rel", "next", "href")
	equal(t, "games on the second page", len(c.get(next).find("class", "button danger")), 3)

	after := c.post(lost+"/delete", "page", "2").want(http.StatusSeeOther).header.Get("Location")
	equal(t, "games left on that page", len(c.get(after).want(http.StatusOK, "The game was deleted.").find("class", "button danger")), 2)
	equal(t, "games shown past the last page", len(c.get("/games?page=9").find("class", "button danger")), 20)
}

func TestMenusAreRememberedAndFollowAResumedGame(t *testing.T) {
	c := newSite(t).client()
	chosen := func(option string) bool { return strings.Contains(c.get("/").body, `value="`+option+`" selected`) }
	first := c.create("variant", "classic", "level", "hard", "move", "5")
	c.create("variant", "grid4", "opponent", "friend")
	equal(t, "Hard is kept while it does not apply", chosen("hard") && chosen("grid4"), true)
	c.get(first)
	equal(t, "the menus follow the game", chosen("classic") && chosen("computer"), true)
}

func TestGamesAndCookiesOutliveTheServer(t *testing.T) {
	s := newSite(t)
	c := s.client()
	game := c.create()
	c.htmx().act(game, "move", "move", "5-5").want(http.StatusOK)
	s.stop()
	s.start()
	until, _ := c.watch(game)
	c.play(game, until("Computer played").playable()[0])
	equal(t, "moves", len(c.moves(game)), 4)
}
