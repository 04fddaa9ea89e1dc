package web_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

// A class is a room with its host and pupils, who joined in this order.
type class struct {
	*site
	path   string
	host   *client
	pupils []*client
}

func (s *site) class(names ...string) *class {
	s.t.Helper()
	c := &class{site: s, host: s.client()}
	c.path = c.host.post("/rooms", "name", "Class 7B").want(http.StatusSeeOther).header.Get("Location")
	for _, name := range names {
		c.join(name)
	}
	return c
}

func (c *class) join(name string) *client {
	c.t.Helper()
	pupil := c.client()
	pupil.post(c.path+"/join", "name", name).want(http.StatusSeeOther)
	c.pupils = append(c.pupils, pupil)
	return pupil
}

// command posts as the host, and must succeed.
func (c *class) command(action string, fields ...string) {
	c.t.Helper()
	equal(c.t, action+" leads to", c.host.post(c.path+"/"+action, fields...).want(http.StatusSeeOther).header.Get("Location"), c.path)
}

// gameOf returns the address of a pupil's game, or "" if they have none.
func (c *class) gameOf(pupil *client) string {
	c.t.Helper()
	return strings.TrimPrefix(pupil.get(c.path+"/game").want(http.StatusSeeOther).header.Get("Location"), c.path)
}

// playRound has the later of each pair resign.
func (c *class) playRound() {
	c.t.Helper()
	for _, pupil := range slices.Backward(c.pupils) {
		if game := c.gameOf(pupil); game != "" {
			pupil.act(game, "resign").want(http.StatusSeeOther)
		}
	}
}

// table returns "rank name points" for each line of the standings.
func (c *class) table(query string) (lines []string) {
	c.t.Helper()
	text, marked := strings.CutPrefix(c.host.get(c.path+"/standings.csv"+query).want(http.StatusOK).body, "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked || !slices.Equal(rows[0][:3], []string{"rank", "name", "points"}) {
		c.t.Fatalf("%q: %v", text, err)
	}
	for _, row := range rows[1:] {
		lines = append(lines, strings.Join(row[:3], " "))
	}
	return lines
}

func (c *class) await(visitor *client, phrase string) {
	c.t.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(visitor.get(c.path).text("id", "main"), phrase); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			visitor.get(c.path).want(http.StatusOK, phrase)
		}
	}
}

func TestASwissSurvivesARestartAndIsKept(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann")
	c.host.post(c.path+"/start").want(http.StatusUnprocessableEntity, "It takes two")
	for _, name := range []string{"Bo", "Cy", "Di", "Ed"} {
		c.join(name)
	}
	c.command("start", "format", "swiss", "rounds", "5", "variant", "classic")
	c.host.post(c.path+"/next").want(http.StatusUnprocessableEntity, "2 games of this round")
	c.host.post(c.path+"/start").want(http.StatusUnprocessableEntity, "under way")
	for round := 1; round <= 5; round++ {
		if round == 2 {
			before := c.gameOf(c.pupils[0]) + c.gameOf(c.pupils[1])
			c.stop()
			c.start()
			equal(t, "the games after a restart", c.gameOf(c.pupils[0])+c.gameOf(c.pupils[1]), before)
		}
		if c.playRound(); round < 5 {
			c.command("next", "round", fmt.Sprint(round+1))
			c.command("next", "round", fmt.Sprint(round+1))
		}
	}
	c.await(c.pupils[1], "Your final place: 2 of 5")
	want := "1 Ann 5, 2 Bo 4, 3 Cy 3, 4 Di 2, 5 Ed 1" // all have met, and each had one bye
	equal(t, "the table", strings.Join(c.table(""), ", "), want)
	equal(t, "records", strings.Count(c.host.get(c.path+"/records").body, `[Variant "classic"]`), 10)

	c.command("start", "format", "round-robin")
	equal(t, "last time's table", strings.Join(c.table("?t=1"), ", "), want)
	c.pupils[0].get(c.path+"/results?t=1").want(http.StatusOK, "Swiss, 5 rounds", "Round 5", "Buchholz")
	c.host.get(c.path+"/results?t=3").want(http.StatusUnprocessableEntity, "no such tournament")
}

func TestARoomsGameGivesNoHelp(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann", "Bo")
	c.command("start", "position", "5-5 5-1 1-9")
	game := c.gameOf(c.pupils[0])
	playable := 0
	for _, pupil := range c.pupils {
		playable += len(pupil.get(game).playable())
		for _, action := range []string{"hint", "undo", "abort", "name"} {
			if answer := pupil.act(game, action, "name", "Rude"); answer.code < 400 {
				t.Errorf("%s is answered with %d", action, answer.code)
			}
		}
	}
	equal(t, "squares in the board that the position sends to", playable, 9)
	equal(t, "following", c.pupils[0].get(c.path+"?follow=1").header.Get("Location"), game)
}

func TestARoomStartsFromWhatThePastedAnalysisShows(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for query, board := range map[string]string{
		"moves=5-5+5-3+3-1":                    "1",
		"moves=5-5+5-3+3-1&ply=2":              "3",
		"game=5-5+5-3+3-1&moves=5-5+5-7":       "7",
		"game=5-5+5-3+3-1&moves=5-5+5-7&ply=1": "5",
	} {
		c := s.class("Ann", "Bo")
		c.command("start", "position", "https://example.com/analysis?"+query, "rounds", "３")
		game := c.gameOf(c.pupils[0])
		playable := append(c.pupils[0].get(game).playable(), c.pupils[1].get(game).playable()...)
		equal(t, "the board to play in from "+query, playable[0][:1], board)
	}
}

func TestTheWallsAddressIsFoundAsPupilsTypeIt(t *testing.T) {
	t.Parallel()
	c := newSite(t).class()
	for typed, want := range map[string]string{
		"/r/": "/r", "/R": "/r", "/R/": "/r",
		c.path + "/": c.path, strings.ToUpper(c.path): c.path, strings.ToUpper(c.path) + "/": c.path,
	} {
		equal(t, typed, c.site.client().get(typed).want(http.StatusSeeOther).location(), want)
	}
}

func TestOnlyTheHostCommands(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann", "Bo")
	c.command("start")
	game := strings.TrimPrefix(c.gameOf(c.pupils[0]), "/g/")
	for _, action := range []string{"start", "next", "auto", "pause", "settle", "end", "lock", "settings", "rename", "state", "move", "work", "delete"} {
		for _, visitor := range []*client{c.pupils[0], c.client()} {
			visitor.post(c.path+"/"+action, "member", "2", "name", "Rude", "state", "removed", "game", game, "result", "first").want(http.StatusForbidden)
		}
	}
	c.pupils[0].post(c.path + "/move").want(http.StatusForbidden)
	equal(t, "the table", strings.Join(c.table(""), ", "), "1 Ann 0, 1 Bo 0")
}

func TestTheHostSettlesRemovesAndEnds(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann", "Bo")
	ann, bo := c.pupils[0], c.pupils[1]
	c.command("start", "variant", "classic")
	other := ann.create("opponent", "friend")
	c.host.post(c.path+"/settle", "game", strings.TrimPrefix(other, "/g/"), "result", "first").want(http.StatusNotFound)
	c.command("settle", "game", strings.TrimPrefix(c.gameOf(ann), "/g/"), "result", "draw")
	c.command("next")
	c.command("state", "member", "2", "state", "removed")
	equal(t, "the table", strings.Join(c.table(""), ", "), "1 Ann 1.5, 2 Bo 0.5")
	bo.post(c.path+"/join", "name", "Bo 2").want(http.StatusForbidden, "removed you")
	bo.get(c.path + "/standings.csv").want(http.StatusForbidden)

	c.command("state", "member", "2", "state", "in")
	c.command("next")
	game, movers := c.gameOf(bo), []*client{ann, bo}
	if len(ann.get(game).playable()) == 0 {
		slices.Reverse(movers)
	}
	movers[0].play(game, "5")
	movers[1].play(game, "1")
	c.command("end")
	equal(t, "the table", strings.Join(c.table(""), ", "), "1 Ann 2, 2 Bo 1")
	c.host.get(c.path+"/projector").want(http.StatusOK, "Final standings")
}

func TestTheDoor(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann", "می\u200cخواهم")
	code, stranger := strings.TrimPrefix(c.path, "/r/"), c.client()
	for _, typed := range []string{strings.ToLower(code), code[:3] + "+-+" + code[3:], c.url + c.path + "/projector"} {
		equal(t, typed, stranger.get("/r?code="+typed).header.Get("Location"), c.path)
	}
	for name, reason := range map[string]string{"ANN": "already", "Аnn": "already", "\u200b": "Type a nickname", "Computer, Hard": "", "You": "", strings.Repeat("a", 31): "at most 30"} {
		equal(t, "what was typed", stranger.post(c.path+"/join", "name", name, "returning", "1").want(http.StatusUnprocessableEntity, reason).attribute("id", "nickname", "value"), name)
	}
	if strings.Contains(stranger.get(c.path).body, "Ann") {
		t.Error("the door shows names")
	}
	c.command("lock")
	stranger.post(c.path+"/join", "name", "Cy").want(http.StatusForbidden, "locked the door")
	for _, page := range []string{"/projector", "/results", "/standings.csv", "/records"} {
		stranger.get(c.path + page).want(http.StatusForbidden)
	}
	c.command("lock", "locked", "0")
	c.command("settings", "name", "Club", "names", "made")
	if name := c.join("Rude").get(c.path).text("id", "own-name"); strings.Contains(name, "Rude") || len(strings.Fields(name)) != 4 {
		t.Errorf("the made name is in %q", name)
	}
	c.host.get(c.path).want(http.StatusOK, "Club", "3 people", "می\u200cخواهم")
	c.pupils[0].get("/rooms").want(http.StatusOK, "My rooms", "Club")
}

func TestAHundredMistypeAndGuessersAreStopped(t *testing.T) {
	t.Parallel()
	c := newSite(t).class()
	for i := range 100 {
		c.client().get("/r/AAAAAA").want(http.StatusNotFound)
		c.join(fmt.Sprint("Pupil ", i))
	}
	c.command("start", "clock", "3+2")
	equal(t, "boards on the wall", strings.Count(c.host.get(c.path+"/projector").body, `id="board-`), 50)
	guesser := c.client()
	for range 200 {
		guesser.post(c.path+"/pass", "pass", "CFHCFH").want(http.StatusUnprocessableEntity)
	}
	guesser.get(c.path).want(http.StatusTooManyRequests)
	guesser.get("/r/CFHCFH").want(http.StatusTooManyRequests)
	c.pupils[0].post(c.path+"/pass", "pass", "CFHCFH").want(http.StatusTooManyRequests)
	c.pupils[0].get(c.path).want(http.StatusOK, "Your game is ready")
}

func TestPassesMoveAPlaceAndTheHost(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann", "Bo")
	c.command("start", "variant", "classic")
	c.command("lock")
	old, bo, tablet := c.pupils[0], c.pupils[1], c.client()
	game, private := c.gameOf(old), old.create("opponent", "friend")
	c.command("move", "member", "1")
	pass := c.host.get(c.path).text("id", "pass-1")
	if strings.Contains(bo.get(c.path).body+c.host.get(c.path+"/projector").body, pass) {
		t.Error("others can read the pass")
	}
	bo.post(c.path+"/pass", "pass", pass).want(http.StatusUnprocessableEntity, "Finish your game")
	tablet.post(c.path+"/pass", "pass", strings.ToLower(pass)).want(http.StatusSeeOther)
	c.client().post(c.path+"/pass", "pass", pass).want(http.StatusUnprocessableEntity, "used")
	equal(t, "the game on each device", c.gameOf(tablet)+" "+c.gameOf(old), game+" ")
	old.act(game, "resign").want(http.StatusForbidden)
	tablet.act(private, "resign").want(http.StatusForbidden)
	tablet.act(game, "resign").want(http.StatusSeeOther)

	c.command("move")
	laptop := c.client()
	laptop.post(c.path+"/pass", "pass", c.host.get(c.path).text("id", "host-pass")).want(http.StatusSeeOther)
	c.host.post(c.path + "/next").want(http.StatusForbidden)
	laptop.post(c.path + "/next").want(http.StatusSeeOther)
}

func TestNamesChangeAndGoInGamesToo(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Rude", "Zebedee")
	c.command("start")
	first := c.gameOf(c.pupils[0])
	c.playRound()
	c.command("next")
	second := c.gameOf(c.pupils[0])
	c.host.post(c.path+"/rename", "member", "1", "name", "zebedee").want(http.StatusUnprocessableEntity, "already")
	c.command("rename", "member", "1", "name", "Quentin")
	for _, game := range []string{first, second} {
		c.host.get(game+"/record").want(http.StatusOK, "Quentin", "Zebedee")
	}
	c.host.post(c.path + "/delete").want(http.StatusSeeOther)
	c.host.get(c.path).want(http.StatusNotFound)
	for _, path := range []string{first, second, first + "/record", second + "/record", "/games", "/rooms", "/"} {
		if body := c.pupils[1].get(path).body; strings.Contains(body, "Quentin") || strings.Contains(body, "Zebedee") {
			t.Errorf("%s still has a name", path)
		}
	}
	equal(t, "squares left to play", len(c.pupils[0].get(second).playable())+len(c.pupils[1].get(second).playable()), 0)
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	t.Parallel()
	cells := [][2]string{
		{"=1+1", "'=1+1"}, {"+44", "'+44"}, {"-Jo", "'-Jo"}, {"@me", "'@me"}, {"007", "'007"}, {"1/2", "'1/2"}, {"£5", "'£5"}, {"True", "'True"}, {"May 4", "'May 4"},
		{"#N/A", "'#N/A"}, {"a;=2+2", "a;'=2+2"}, {`Zoë "Z", Jr`, `Zoë "Z", Jr`}, {"May", "May"}, {"Anne-Marie", "Anne-Marie"}, {"👨‍👩‍👧", "👨‍👩‍👧"}, {"<b>Al", "<b>Al"},
	}
	c := newSite(t).class()
	for _, cell := range cells {
		c.join(cell[0])
	}
	c.command("start")
	for i, line := range c.table("") {
		equal(t, "the line", line, "1 "+cells[i][1]+" 0")
	}
	c.host.get(c.path+"/projector").want(http.StatusOK, "<b>Al")
}

func TestTheHostSeesWhoHasDoneTheWork(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann")
	const set, other = "/learn/sending?move=5-3", "/learn/no-safe-square?move=4-7"
	ann, bo := c.pupils[0], c.client()
	bo.get(set).want(http.StatusOK)
	bo.get(other).want(http.StatusOK)
	bo.post(c.path+"/join", "name", "Bo").want(http.StatusSeeOther)
	c.host.post(c.path+"/work", "lesson", "sending", "puzzles", "starter", "count", "2", "rung", "3").want(http.StatusSeeOther)
	c.host.get(c.path+"/work").want(http.StatusOK, "Ann0 of 4", "Bo1 of 4")

	next := func() string { return ann.get(c.path + "/task").header.Get("Location") }
	equal(t, "the first task", strings.HasPrefix(next(), "/learn/sending"), true)
	ann.get(set).want(http.StatusOK)
	puzzle, _, _ := strings.Cut(next(), "?")
	ann.post(puzzle, "hint", "1")
	equal(t, "a tried puzzle is passed over", strings.HasPrefix(next(), "/puzzles/") && !strings.HasPrefix(next(), puzzle), true)
	ann.get(ann.post(c.path+"/practise", "rung", "1").header.Get("Location")+"/record").want(http.StatusOK, "Computer (3)")

	c.command("move", "member", "1")
	c.client().post(c.path+"/pass", "pass", c.host.get(c.path).text("id", "pass-1")).want(http.StatusSeeOther)
	marks := c.host.get(c.path+"/work").want(http.StatusOK, "Ann1 of 4")
	sheet := c.host.get(marks.attribute("id", "sheet", "href")).want(http.StatusOK, "Answers")
	equal(t, "answers", strings.Count(sheet.body, `class="icon hint"`), 2)
	equal(t, "a pupil is sent to", bo.get(c.path+"/work").header.Get("Location"), c.path)
}

func TestAPublicArena(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	starts := time.Now().Add(2 * time.Hour).In(time.FixedZone("", 5*3600+1800))
	form := []string{"public", "1", "name", "Friday blitz", "clock", "3+2", "rated", "1", "starts", starts.Format("2006-01-02T15:04"), "zone", "+05:30"}
	s.client().post("/rooms", form...).want(http.StatusUnprocessableEntity, "Sign in to announce")
	ann, bo := s.client(), s.client()
	ann.signUp("Ann")
	bo.signUp("Bob")
	c := &class{site: s, host: ann, path: ann.post("/rooms", form...).want(http.StatusSeeOther).header.Get("Location"), pupils: []*client{ann, bo}}
	s.client().get("/rooms").want(http.StatusOK, "Friday blitz", "Rated", starts.UTC().Format("15:04 UTC"))
	s.client().post(c.path+"/join", "name", "Cy").want(http.StatusUnprocessableEntity, "need an account")
	for _, player := range c.pupils {
		player.post(c.path+"/join", "name", "ignored").want(http.StatusSeeOther)
	}
	equal(t, "a game before the start", c.gameOf(bo), "")
	ann.post(c.path+"/move", "member", "2").want(http.StatusUnprocessableEntity, "goes by an account")
	c.command("next")
	s.client().get(c.gameOf(bo)+"/record").want(http.StatusOK, "Ann", "Bob")
	game := c.gameOf(bo)
	ann.post(c.path+"/settle", "game", strings.TrimPrefix(game, "/g/"), "result", "void").want(http.StatusUnprocessableEntity, "played out")
	c.command("state", "member", "2", "state", "removed")
	c.command("end")
	ann.post(c.path+"/delete").want(http.StatusUnprocessableEntity, "played out")
	ann.act(game, "resign").want(http.StatusSeeOther)
	c.await(ann, "Your final place: 2 of 2")
	s.client().get("/rooms").want(http.StatusOK, "No arena is announced")
}

func TestBadPlansAreRefused(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann", "Bo")
	for reason, fields := range map[string][]string{
		"round-robin, arena": {"format", "knockout"},
		"from 1 to 20":       {"rounds", "21"},
		"from 1 to 180":      {"format", "arena", "minutes", "ten"},
		"is not a clock":     {"clock", "fast"},
		"days a move":        {"format", "arena", "clock", "3d"},
		"gomoku":             {"variant", "chess"},
		"game is over":       {"variant", "classic", "position", "1 4 2 5 3"},
		`not "10+5" and ""`:  {"clock", "custom", "clock-minutes", "10+5"},
		"0 to 1":             {"position", "/analysis?moves=5-5&ply=2"},
		"can be rated":       {"rated", "1"},
		"30 days":            {"starts", "2001-01-01T10:00"},
		"not a date":         {"starts", "soon"},
	} {
		equal(t, reason, strings.Contains(c.host.post(c.path+"/start", fields...).want(http.StatusUnprocessableEntity).text("id", "refusal"), reason), true)
	}
	for _, path := range []string{"/print/boards?boards=5", "/print/puzzles?count=25", "/print/puzzles?ids=none", "/print/puzzles?puzzles=fiendish"} {
		c.host.get(path).want(http.StatusUnprocessableEntity)
	}
}

// roomPages returns an address for each page of rooms, in each of its states, as one visitor sees them.
func roomPages(c *client) map[string]string {
	c.t.Helper()
	hosted := func(names ...string) *class {
		made := &class{site: c.site, host: c, path: c.post("/rooms", "name", longName).want(http.StatusSeeOther).header.Get("Location")}
		for _, name := range names {
			made.join(name)
		}
		return made
	}
	names := []string{longName, strings.Repeat("2", 30), "33"}
	gathering, playing, ended, visited, outside := hosted(names[0]), hosted(names...), hosted(names...), c.class(names[0]), c.class()
	visited.command("settings", "name", longName)
	outside.command("settings", "name", longName)
	playing.command("start", "format", "round-robin", "variant", "classic")
	playing.command("move", "member", "1")
	ended.command("start", "rounds", "1", "variant", "classic")
	ended.playRound()
	ended.command("end")
	c.post(visited.path+"/join", "name", "44").want(http.StatusSeeOther)
	visited.command("start", "format", "arena", "variant", "classic")
	visited.command("pause")
	c.act(visited.gameOf(c), "resign").want(http.StatusSeeOther)
	for _, in := range []*class{ended, visited} {
		in.host.post(in.path+"/work", "lesson", "sending", "puzzles", "starter", "count", "1", "rung", "1").want(http.StatusSeeOther)
	}
	return map[string]string{
		"rooms": "/rooms", "room, door": outside.path, "room, gathering": gathering.path, "room, playing": playing.path, "room, ended": ended.path,
		"room, as a player": visited.path, "room, results": ended.path + "/results", "room, work": ended.path + "/work",
		"projector, gathering": gathering.path + "/projector", "projector, playing": playing.path + "/projector", "projector, podium": ended.path + "/projector",
		"print": "/print", "print, boards": "/print/boards?boards=1", "print, puzzles": c.get("/print/puzzles?count=1").header.Get("Location"),
	}
}
