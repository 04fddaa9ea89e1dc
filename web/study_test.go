package web_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine/puzzle"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/coach"
)

// lostByAFork is a game of Classic in which O's second move is the only mistake.
const lostByAFork = "1 5 9 3 7 4 8"

func (p page) location() string {
	p.t.Helper()
	return p.want(http.StatusSeeOther).header.Get("Location")
}

// fieldsOf returns the hidden fields of a form, as names and values in turn.
func (p page) fieldsOf(id string) (fields []string) {
	for _, form := range p.find("id", id) {
		for node := range form.Descendants() {
			if attribute(node, "type") == "hidden" {
				fields = append(fields, attribute(node, "name"), attribute(node, "value"))
			}
		}
	}
	return fields
}

func TestAnalysisBranchesAndReturns(t *testing.T) {
	c := newSite(t).client()
	at := "/analysis?moves=1+5+9&variant=classic"
	for _, step := range [][2]string{
		{"move=3", "moves=1+5+9+3&variant=classic"},
		{"go=1", "moves=1+5+9+3&ply=1&variant=classic"},
		{"move=5", "moves=1+5+9+3&ply=2&variant=classic"},
		{"move=2", "game=1+5+9+3&moves=1+5+2&variant=classic"},
		{"line=3", "game=1+5+9+3&moves=1+5+2+3&variant=classic"},
		{"go=2", "game=1+5+9+3&moves=1+5+2+3&ply=2&variant=classic"},
		{"move=9", "game=1+5+9+%282+3%29&moves=1+5+9+3&ply=3&variant=classic"},
	} {
		at = c.get(at + "&" + step[0]).location()
		equal(t, step[0], at, "/analysis?"+step[1])
	}
	branch := c.get("/analysis?game=1+5+9+3&moves=1+5+2&variant=classic")
	equal(t, "return", branch.attribute("id", "return", "href"), "/analysis?game=1+5+9+%282%29&moves=1+5+9+3&ply=2&variant=classic")
	c.get(at+"&move=5&typed=1").want(http.StatusUnprocessableEntity, "That square is taken.")
	c.get(at+"&go=9").want(http.StatusUnprocessableEntity, "from 0 to 4")
	c.get("/analysis?moves=5-5+1-1").want(http.StatusUnprocessableEntity, `Move 2, "1-1"`)
}

func TestAnalysisValuesEverySquareOfEveryVariant(t *testing.T) {
	c := newSite(t).client()
	for _, v := range variant.All() {
		p := c.get("/analysis?values=1&variant=" + v.ID).want(http.StatusOK)
		equal(t, v.ID+" values", strings.Count(p.body, `<span class="note`), len(v.Start.Moves()))
		equal(t, v.ID+" lines", len(p.find("name", "line")), 3)
		c.get(strings.TrimPrefix(p.attribute("property", "og:image", "content"), c.url)).want(http.StatusOK)
	}
	p := c.get("/analysis?variant=classic&moves=1+5+9+3&values=1").want(http.StatusOK, "Proven: X wins in 2 moves.")
	equal(t, "label", p.attribute("id", "s6", "aria-label"), "Bottom-left square, empty, Win, best")
}

func TestAPositionIsSetUpAndPlayedOn(t *testing.T) {
	c := newSite(t).client()
	at := c.get("/analysis/setup?change=5-3").location()
	twice := c.get(c.get(at + "&change=5-3").location())
	twice.want(http.StatusOK, "The marks are 0 for X and 1 for O")
	equal(t, "disabled", twice.attribute("id", "analyse", "aria-disabled"), "true")
	c.get(strings.Replace(at, "auto", "4", 1)).want(http.StatusOK, "No last move by X can have sent O to the left board")
	c.get("/analysis/setup?squares=xo").want(http.StatusUnprocessableEntity, "does not hold a board")

	analysis := c.get(c.get(at).attribute("id", "analyse", "href")).want(http.StatusOK, "O to move in the top-right board.")
	game := c.create(analysis.fieldsOf("play-from")...)
	c.get(game).want(http.StatusOK, "Your turn in the top-right board.")
	c.play(game, "3-1")
	equal(t, "moves", len(c.moves(game)), 2)
}

func TestAReviewExplainsTheTurningPoint(t *testing.T) {
	s := newSite(t)
	c := s.client()
	game := c.create("variant", "classic", "opponent", "friend", "moves", lostByAFork)
	review := c.get(game).attribute("id", "review", "href")
	p := c.get(c.get(review+"?wait=1").location()).want(http.StatusOK,
		"O's move 2 is a blunder.", "It allows a fork: after 7, X threatens both 4 and 8.", "Turning point: move 2", "100%")
	equal(t, "graph", p.attribute("role", "img", "aria-label"), "Graph of X's win chance. It starts at 50%, goes to 100% on O's move 2, and ends at 100%.")
	equal(t, "playable squares", len(p.playable()), 0)
	c.get(review+"?ply=7").want(http.StatusOK, "It wins the game.")
	c.get(review + "?ply=8").want(http.StatusUnprocessableEntity)

	retry := c.create(p.fieldsOf("play-from")...)
	equal(t, "moves", strings.Join(c.moves(retry), " "), "1 5 9")
	c.get(retry).want(http.StatusOK, "Your turn")
}

func TestAReviewSaysWhoseSideARetryTakes(t *testing.T) {
	c := newSite(t).client()
	review := c.create("variant", "classic", "moves", lostByAFork) + "/review"
	c.get(review + "?wait=1")
	c.get(review+"?ply=3").want(http.StatusOK, "Your move 2 is", "Try again from here")
	c.get(review+"?ply=4").want(http.StatusOK, "O's move 2 is", "Play O from here")
}

func TestValuesMarkTheBestSquaresAndPieces(t *testing.T) {
	c := newSite(t).client()
	equal(t, "best openings in Wild", c.get("/analysis?variant=wild&values=1").text("class", "note top"), "WinWin")
	// X wins at once by moving 8 to 3, and not so soon with another piece.
	p := c.get("/analysis?variant=morris&moves=1+4+2+5+8+9&values=1")
	equal(t, "best pieces", len(p.find("class", "note top")), 1)
	equal(t, "the piece on 8", strings.HasSuffix(p.attribute("id", "s7", "aria-label"), "Win, best"), true)
}

func TestALinkGameIsReviewedOnlyOnceItHasEnded(t *testing.T) {
	s := newSite(t)
	host, guest := s.client(), s.client()
	game := host.create("variant", "classic", "opponent", "link", "move", "5")
	guest.post(game + "/join").want(http.StatusSeeOther)
	for _, c := range []*client{host, guest, s.client()} {
		c.get(game+"/review").want(http.StatusUnprocessableEntity, "once it has ended")
	}
	guest.act(game, "resign").want(http.StatusSeeOther)
	host.get(host.get(game+"/review?wait=1").location()).want(http.StatusOK, "Review: Your friend resigned", "No single move")
	host.get(host.create()+"/review").want(http.StatusOK, "Nothing to review.", "no moves")
}

func TestAHintGivesItsReason(t *testing.T) {
	c := newSite(t).client()
	game := c.create("variant", "classic", "opponent", "friend", "moves", "1 5 2")
	c.get(game+"?hint=0").want(http.StatusOK, "Hint: the top-right square. Any other move loses at once.")
}

// winIn returns a puzzle, the moves that solve it, and a wrong first move.
func winIn(t testing.TB, moves int) (path string, solution []string, wrong string) {
	t.Helper()
	all := puzzle.All()
	p := all[slices.IndexFunc(all, func(p puzzle.Puzzle) bool { return p.WinIn == moves })]
	for a := p.Begin(); a.Verdict == puzzle.Open; {
		solution = append(solution, p.Position.FormatMove(a.Hint()))
		var err error
		if a, err = a.Play(a.Hint()); err != nil {
			t.Fatal(err)
		}
	}
	for _, m := range p.Position.Moves() {
		if m != p.Begin().Hint() {
			wrong = p.Position.FormatMove(m)
		}
	}
	return "/puzzles/" + p.ID, solution, wrong
}

func TestPuzzleProgressCountsFirstTriesAndIsKept(t *testing.T) {
	s := newSite(t)
	c := s.client()
	try := func(path string, fields ...string) page { return c.get(c.post(path, fields...).location()) }
	first := c.get("/puzzles").attribute("id", "play", "action")

	path, solution, _ := winIn(t, 3)
	p := c.get(path)
	for _, move := range solution {
		p = try(path, append(p.fieldsOf("play"), "move", move)...)
	}
	rating := p.want(http.StatusOK, "Solved.").text("id", "rating")
	if !strings.Contains(rating, "+") || c.get("/puzzles").attribute("id", "play", "action") == first {
		t.Errorf("the rating is %q, and the next puzzle may be as easy as before", rating)
	}

	path, solution, wrong := winIn(t, 0)
	try(path, "move", wrong).want(http.StatusOK, "Not "+wrong+".", "answers")
	try(path, "move", solution[0]).want(http.StatusOK, "holds the draw")
	path, solution, _ = winIn(t, 1)
	c.post(path, "move", "0-0").want(http.StatusUnprocessableEntity, "not a move")
	try(path, "hint", "1").want(http.StatusOK, "Hint:")
	try(path, "move", solution[0]).want(http.StatusOK, "Solved.")

	s.stop()
	s.start()
	p = c.get("/puzzles")
	equal(t, "solved", p.text("id", "solved"), "1")
	equal(t, "recent", p.text("class", "recent"), "✓✗✗")
	equal(t, "a stranger's", s.client().get("/puzzles").text("id", "solved"), "0")
	c.get("/puzzles/none").want(http.StatusNotFound)
}

func TestTheDailyPuzzleHasAnAddressOfItsOwn(t *testing.T) {
	c := newSite(t).client()
	before := coach.Daily(time.Now())
	action := c.get("/puzzles/daily").want(http.StatusOK, "Today's puzzle").attribute("id", "play", "action")
	if action != "/puzzles/"+before.ID && action != "/puzzles/"+coach.Daily(time.Now()).ID {
		t.Errorf("the daily puzzle is %s", action)
	}
}

func FuzzStudyPages(f *testing.F) {
	shared := newSite(f, unlimited).client()
	puzzlePath, solution, wrong := winIn(f, 2)
	review := shared.create("variant", "wild", "opponent", "friend", "moves", "1x 2x 3x") + "/review"
	paths := []string{"/analysis", "/analysis/setup", "/analysis/record", "/analysis/comment", "/analysis/share", "/import", "/learn", "/learn/tempo", "/puzzles", puzzlePath, review}
	for i := range paths {
		f.Add(uint8(i), "variant=morris&moves=5+1+3+7+4+6&game=5+2&ply=6&from=3&values=1&go=2&text=5&hint=1")
		f.Add(uint8(i), "variant=classic&position=xxx/oo./...+o&move=%00&ply=-1&squares=%ff&change=9-9&after=%00")
		f.Add(uint8(i), "game={a}5-5(5-1{b}1-5)5-3&moves=5-5+5-3+3-1&result=0-1&x=%00&do=promote&comment=}&read=utn&left=a&more=9&also=read%3Dgrid%26moves%3D1-1")
		f.Add(uint8(i), "study=%00&node=9&cleared=squares%3Dx&notation=openspiel&text=4+4+2+0&timecontrol=1/99999")
		f.Add(uint8(i), "hint=1&move="+wrong+"&moves="+strings.Join(solution, "+"))
	}
	f.Fuzz(func(t *testing.T, path uint8, query string) {
		values, _ := url.ParseQuery(query) // what it can read is enough
		c, at := shared.within(t), paths[int(path)%len(paths)]
		c.get(at + "?" + values.Encode()).noFault()
		c.send(c.request(http.MethodPost, at, query)).noFault()
	})
}
