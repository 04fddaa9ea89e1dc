package web_test

import (
	"net/http"
	"strings"
	"testing"
)

// A class of seven plays two rounds on plain HTTP, with the seventh late. Nobody but the
// teacher asks for a page after joining.
func TestBrowsersOfAClassOfSeven(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	teacher, wall := s.tab(t, device{}), s.tab(t, device{})
	teacher.open("/rooms")
	teacher.click("#name")
	teacher.press("7B\r")
	teacher.until(`$("#room-code")`)
	code, path := eval[string](teacher, `text("#room-code")`), eval[string](teacher, `location.pathname`)
	wall.open(path + "/projector")
	var pupils []*tab
	arrive := func(pupil *tab, name string) {
		pupil.until(`document.activeElement.id === "nickname"`)
		pupil.press(name + "\r")
		pupil.until(`$("#seat")`)
		pupils = append(pupils, pupil)
	}
	// playRound waits for the screens to go to their games. O is to move there, and fails to block.
	playRound := func(players []*tab) {
		games := map[string][2]*tab{}
		for _, pupil := range players {
			pupil.until(`$("#game") && $("#room-back:not([data-over])")`)
			game := eval[string](pupil, `location.pathname`)
			seats := games[game]
			seats[eval[int](pupil, `$("#board .playable") ? 0 : 1`)] = pupil
			games[game] = seats
		}
		wall.until(`$$(".gallery li").length === 3 && !$(".gallery .winner")`)
		for ply, move := range []string{"5", "3"} {
			for _, seats := range games {
				seats[ply].until(`$(%q)`, square(move)+".playable")
				seats[ply].click(square(move))
			}
			if ply == 0 {
				wall.until(`$$(".gallery .square .icon.o").length === 6`)
			}
		}
	}

	for _, name := range []string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo"} {
		pupil := s.tab(t, phone)
		pupil.open(path) // as the QR code does
		arrive(pupil, name)
	}
	wall.until(`$$("#arrivals li").length === 6`)
	teacher.choose("variant", "classic")
	teacher.choose("clock", "none")
	eval[string](teacher, `($("#rounds").value = "2") + ($("#position").value = "1 4 2")`)
	teacher.click("#auto")
	teacher.until(`text("#start") === "Start with 6 players"`)
	teacher.click("#start")
	teacher.until(`text("#stage") === "Round 1 of 2"`)
	late := s.tab(t, phone)
	late.open("/r")
	late.until(`document.activeElement.id === "code"`)
	late.press(strings.ToLower(code) + "\r")
	arrive(late, "Gus")
	late.says("You play from the next round")
	late.click("#practise")
	late.until(`$("#game")`)
	practice := eval[string](late, `location.pathname`)
	playRound(pupils[:6])
	for _, pupil := range pupils[:6] {
		pupil.says("Waiting for the next round")
	}

	teacher.click("#next")
	late.until(`location.pathname !== %q`, practice)
	var players []*tab
	for _, pupil := range pupils {
		pupil.until(`$("#game") || text("#prospect").includes("bye")`)
		if eval[bool](pupil, `!!$("#game")`) {
			players = append(players, pupil)
		}
	}
	equal(t, "players in the second round", len(players), 6)
	playRound(players)
	wall.until(`$("#podium") && $$("#standings tbody tr").length === 7`)
	teacher.until(`text("#stage") === "Final standings"`)
	points := 0
	for _, line := range (&class{site: s, path: path, host: s.client()}).table("") {
		points += int(line[len(line)-1] - '0')
	}
	equal(t, "points from six games and a bye", points, 7)
	s.client().get(path+"/results").want(http.StatusOK, "Gus")
}

func TestBrowserWithoutScriptShowsTheHostAPassOnceItIsMade(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann")
	host := c.tab(t, device{noJS: true})
	host.adopt(c.host)
	c.command("move", "member", "1")
	c.command("move")
	host.open(c.path)
	for _, pass := range []string{"#pass-1", "#host-pass"} {
		equal(t, pass+" is shown", eval[bool](host, `$(%q).checkVisibility()`, pass), true)
	}
}

func TestBrowserKeepsItsPlaceInARoomWhenAButtonGoes(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann", "Bo", "Cy")
	host, ann := c.tab(t, phone), c.tab(t, device{})
	host.adopt(c.host)
	ann.adopt(c.pupils[0])
	host.open(c.path)
	ann.open(c.path)
	leads := func(b *tab, button, to string) {
		t.Helper()
		b.click(button)
		b.until(`document.activeElement.matches(%q) && document.activeElement.getBoundingClientRect().top >= 0`, to)
	}
	ann.unfold("#choices summary")
	leads(ann, "#rest", "#choices summary")
	leads(ann, "#return", "#prospect")
	host.unfold("#about-2 summary")
	leads(host, "#rest-2", "#about-2 summary")
	leads(host, "#return-2", "#about-2 summary")
	leads(host, "#start", "#stage")
	host.unfold(".settle summary")
	leads(host, ".settle [value=draw]", "a.bout")
	leads(host, "#next", "#stage")
	leads(host, "#pause", "#pause")
}

func TestBrowserShowsTheWayBackToTheRoomAsAGameEnds(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann", "Bo")
	c.command("start", "variant", "classic")
	game, ann := c.gameOf(c.pupils[0]), c.tab(t, phone)
	ann.adopt(c.pupils[0])
	ann.open(game)
	for _, pupil := range c.pupils { // whichever of the two is to move
		pupil.act(game, "move", "move", "5")
	}
	c.pupils[1].act(game, "resign").want(http.StatusSeeOther)
	ann.until(`$("#stay:not([hidden])")`)
	equal(t, "Stay is above the bar", eval[bool](ann, `$("#stay").getBoundingClientRect().bottom <= $(".site nav").getBoundingClientRect().top`), true)
}

func TestBrowserFitsTheBoardsOnTheProjector(t *testing.T) {
	t.Parallel()
	c := newSite(t).class("Ann", "Bo")
	c.command("start")
	wall := c.tab(t, device{})
	wall.open(c.path + "/projector")
	wall.until(`document.documentElement.style.getPropertyValue("--wall-card")`)
	equal(t, "pixels out of sight", eval[int](wall, `$("#wall").scrollHeight - $("#wall").clientHeight`), 0)
}
