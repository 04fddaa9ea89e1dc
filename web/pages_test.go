package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"example.com/uttt/web/internal/lesson"
)

// longName is as wide as a name can be, and in no language of the catalogue's.
var longName = strings.Repeat("Ж", 30)

// everyPage gives a visitor some of everything, and returns an address for each
// page but the play page, in each of its states.
func everyPage(t *testing.T, c *client) map[string]string {
	t.Helper()
	friend := c.client()
	byLink := c.create("variant", "ultimate-count", "opponent", "link", "move", "5-5")
	friend.post(byLink+"/join", "name", longName).want(http.StatusSeeOther)
	friend.play(byLink, "5-3")
	resigned := c.create("variant", "classic", "opponent", "link", "move", "5")
	friend.post(resigned+"/join", "name", longName).want(http.StatusSeeOther)
	friend.act(resigned, "resign").want(http.StatusSeeOther)
	c.create("variant", "gomoku", "opponent", "link")
	c.create("variant", "morris", "opponent", "friend", "moves", "1 5 9 2 8 7 1-3")
	reviewOf := func(game string) string { return c.get(game + "/review?wait=1").location() }

	forked := c.create("variant", "classic", "side", "o", "moves", lostByAFork)
	puzzle, solution, wrong := winIn(t, 2)
	solved := c.post(puzzle, "moves", solution[0], "move", solution[1]).location()
	c.get("/learn/sending?move=5-3")
	return map[string]string{
		"me": "/games", "me, filtered": "/games?result=drawn&variant=ultimate-count", "me, after deleting": "/games?deleted=1",
		"people": "/people", "rules": "/rules", "import": "/import", "not found": "/nowhere", "offline": "/offline",

		"lesson": "/learn/drawn-boards", "lesson, hinted": "/learn/tempo?hint=1", "lesson, wrong": "/learn/no-free-moves?move=7-8",
		"lesson, right": "/learn/no-safe-square?move=4-7", "lesson, second step": "/learn/notation?step=1",

		"puzzle": "/puzzles/daily", "puzzle, hinted": puzzle + "?hint=1&moves=" + solution[0], "puzzle, wrong": puzzle + "?moves=" + wrong,
		"puzzle, solved": solved, "puzzle, theme": "/puzzles?set=sacrifice", "puzzle, no misses": "/puzzles?set=misses",
		"puzzle, done today": solveDaily(t, c), "rush": c.post("/puzzles/rush").location(),

		"analysis": "/analysis", "analysis, branched": "/analysis?variant=ultimate-count&values=1&game=5-5+5-1&moves=" + url.QueryEscape(opening),
		"analysis, proven": "/analysis?variant=wild&values=1&moves=5x", "analysis, over": "/analysis?variant=classic&moves=1+4+2+5+3",
		"editor": "/analysis/setup", "editor, impossible": "/analysis/setup?squares=oo" + strings.Repeat(".", 79),

		"review": reviewOf(c.create("opponent", "friend", "moves", opening)), "review, by link": reviewOf(resigned),
		"review, blunder": reviewOf(forked), "review, empty": c.create() + "/review",
		"review, a line": forked + "/review?ply=4&played=2", "review, exercise": forked + "/review?find=4&hint=1",
		"review, imported":   c.get("/analysis/review?variant=classic&moves=1+5+9+3&x=%D0%96&result=1-0&wait=1").location(),
		"analysis, imported": "/analysis?game=5-5+5-1+(5-3+%7B1%7D+3-1)&moves=5-5+5-3&x=%D0%96&result=0-1&timecontrol=180%2B2&read=codingame&left=1&also=moves%3D4-4%26read%3Dutn",
		"record":             resigned + "/export",

		"sign in": "/signin", "sign up": "/signup", "recovery": "/recover", "carrying": "/carry", "privacy": "/privacy",
		"watch, empty": "/watch", "leaderboard, empty": "/leaderboard",
	}
}

// firstGame returns the address of the first game that a page links to.
func (p page) firstGame() string {
	for _, link := range p.find("class", "button") {
		if address := attribute(link, "href"); strings.HasPrefix(address, "/g/") {
			return address
		}
	}
	return ""
}

func TestMyGamesAreFiltered(t *testing.T) {
	c := newSite(t).client()
	won := c.create("variant", "classic", "moves", "1 4 2 5", "move", "3")
	drawn := c.create("variant", "classic", "opponent", "friend", "moves", "5 1 9 3 2 8 4 6 7")
	waiting := c.create("variant", "wild", "opponent", "link")
	for query, want := range map[string]string{
		"result=won": won, "result=drawn": drawn, "result=unfinished": waiting, "opponent=computer&variant=&result=": won,
		"variant=wild": waiting, "variant=classic&opponent=friend": drawn,
	} {
		p := c.get("/games?" + query).want(http.StatusOK)
		equal(t, "games with "+query, len(p.find("class", "button danger")), 1)
		equal(t, "the game with "+query, p.firstGame(), want)
	}
	c.get("/games?result=lost").want(http.StatusOK, "None of your games is like that.")
	c.get("/games?result=great").want(http.StatusUnprocessableEntity, `Unknown result "great"`)

	p := c.get("/games?result=drawn").want(http.StatusOK, "9 marks")
	began, err := time.Parse(time.RFC3339, p.attribute("class", "began", "datetime"))
	equal(t, "begun just now", err == nil && time.Since(began).Abs() < time.Hour, true)
	equal(t, "date", p.text("class", "began"), began.Format("2 Jan 2006"))
	equal(t, "after deleting", c.post(drawn+"/delete", p.fieldsOf("main")...).location(), "/games?page=1&result=drawn&deleted=1")
}

func TestMyPageShowsProgress(t *testing.T) {
	c := newSite(t).client()
	path, solution, _ := winIn(t, 1)
	c.post(path, "move", solution[0])
	c.get("/learn/sending?move=5-3")
	p := c.get("/games").want(http.StatusOK, "1 solved", fmt.Sprint("1 of ", len(lesson.All())), "Play rung 2")
	c.get(c.create(p.fieldsOf("climb")...)).want(http.StatusOK, "Ultimate · Easy")
}

func TestPeopleStartsAndListsGamesWithFriends(t *testing.T) {
	s := newSite(t)
	host, guest := s.client(), s.client()
	start := func(opponent string) string {
		return host.create(append(host.get("/people").fieldsOf("meet"), "variant", "classic", "name", "Ann", "opponent", opponent)...)
	}
	due, theirs := start("link"), start("link")
	for _, game := range []string{due, theirs} {
		guest.post(game+"/join", "name", "Bob").want(http.StatusSeeOther)
	}
	host.play(theirs, "5")
	start("friend")
	host.create("variant", "wild")

	p := host.get("/people").want(http.StatusOK, "Your turn", "Classic against Bob", "Bob to move", "Classic on this device")
	equal(t, "games", len(p.find("class", "thumbnail")), 3)
	equal(t, "marked as due", len(p.find("class", "due")), 1)
	equal(t, "first game", strings.Index(p.body, due) < strings.Index(p.body, theirs), true)
	equal(t, "name", p.attribute("id", "name", "value"), "Ann")
	guest.get("/people").want(http.StatusOK, "Classic against Ann")
}

func TestEveryPageLiesUnderOneOfFiveDestinations(t *testing.T) {
	c := newSite(t).client()
	for path, destination := range map[string]string{
		"/": "/", "/people": "/people", "/puzzles/daily": "/puzzles", "/games": "/games",
		"/learn/tempo": "/learn", "/rules": "/learn", "/analysis": "/learn", "/analysis/setup": "/learn", "/import": "/learn",
	} {
		equal(t, path, c.get(path).attribute("aria-current", "page", "href"), destination)
	}
	for _, path := range []string{"/rules", "/analysis"} {
		equal(t, "links from Learn to "+path, len(c.get("/learn").find("href", path)), 1)
	}
}

func TestTheEditorAndImportKeepTheRuleOfMostBoards(t *testing.T) {
	c := newSite(t).client()
	analysis := c.get("/analysis?variant=ultimate-count")
	editor := c.get(analysis.attribute("id", "set-up", "href"))
	form := url.Values{"change": {"5-3"}}
	for fields := editor.fieldsOf("play"); len(fields) > 0; fields = fields[2:] {
		form.Set(fields[0], fields[1])
	}
	editor = c.get(c.get("/analysis/setup?" + form.Encode()).location())
	c.get(editor.attribute("id", "analyse", "href")).want(http.StatusOK, "Ultimate, most boards analysis", "O to move")
	cleared := c.get(editor.attribute("id", "clear", "href"))
	equal(t, "clear", cleared.attribute("id", "analyse", "href"), "/analysis?variant=ultimate-count")
	equal(t, "the menu's form", strings.Contains(strings.Join(editor.fieldsOf("setup"), " "), "variant ultimate-count"), true)

	equal(t, "import", analysis.attribute("id", "import", "href"), "/import?variant=ultimate-count")
	const want = "/analysis?moves=5-5+5-3&variant=ultimate-count"
	record := c.get(c.get(want).attribute("id", "download", "href")).body
	for _, fields := range [][]string{{"variant", "ultimate-count", "text", "C/C C/NE"}, {"text", record}} {
		equal(t, "imported", c.get(c.post("/import", fields...).location()).attribute("id", "download", "href"), strings.Replace(want, "?", "/record?", 1))
	}
}
