package web_test

import (
	"net/http"
	"testing"
)

func TestBrowsersGoFromASeekToARatingChange(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ann, bob := s.tab(t, phone), s.tab(t, device{dark: true})
	ann.adopt(s.client().signUp("Ann"))
	bob.adopt(s.client().signUp("Bob"))
	bob.open("/people")

	// Ann asks for a game with one tap, and plays the computer meanwhile.
	ann.open("/people")
	ann.click("#rated")
	ann.click(`[id="seek-10+5"]`)
	ann.until(`$("#meanwhile") && text("#online") === "1 other person is online"`)
	ann.click("#ring")
	ann.click("#practise")
	ann.until(`$("#board") && text("#waiting").startsWith("Looking for an opponent")`)
	ann.click(square("5-5"))
	ann.until(marks + ` === 2`)
	eval[bool](ann, `!!(OscillatorNode.prototype.start = () => window.rung = true) && !!(OscillatorNode.prototype.stop = () => {})`)

	bob.until(`text("#seeks").includes("Ann 1500? Rated 10+5")`)
	bob.click("#seeks button")
	ann.until(`window.rung && document.title.startsWith("(1) Your game is ready · ") && text("#urgent-news") === "Your game is ready \u2068Bob\u2069 · 10+5"`)
	ann.click(".errand.urgent")
	bob.until(`$("#board")`)
	ann.until(`location.pathname === %q && !$(".errand")`, eval[string](bob, `location.pathname`))

	x, o := ann, bob
	if eval[bool](bob, `text("[role=status]").includes("Your turn")`) {
		x, o = bob, ann
	}
	x.click(square("5-5"))
	o.says("Your turn")
	o.click(square("5-1"))
	x.says("Your turn")
	x.tool("#resign-confirm summary")
	x.click("#resign")
	x.until(`/Your rating is now 1[0-4]\d\d/.test(text("#main"))`)
	o.until(`/Your rating is now 1[5-9]\d\d\?? \(\+/.test(text("#main"))`)
}

func TestBrowserKeepsPeopleUpToDate(t *testing.T) {
	t.Parallel()
	for name, f := range map[string]fault{"by socket": {}, "by polling": {noSockets: true}} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			l := s.line()
			l.set(f)
			b, other := l.tab(t, phone), s.client()
			b.open("/people")
			b.choose("clock", "3d")
			b.click("#name")
			b.press("An")
			seek := other.post("/seeks", "clock", "3+2").location()
			b.until(`text("#seeks").includes("A guest") && text("#online") === "1 other person is online"`)
			b.press("n")
			b.until(`$("#name").value === "Ann" && $("#clock").value === "3d" && !text("#trouble")`)
			other.post(seek + "/withdraw").want(http.StatusSeeOther)
			b.until(`!text("#seeks")`)
		})
	}
}

func TestBrowserWaitsThroughARestartAndIsSentToItsGame(t *testing.T) {
	t.Parallel()
	for name, d := range map[string]device{"script": phone, "no script": {noJS: true}} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			b, other := s.tab(t, d), s.client()
			b.open("/people")
			b.click(`[id="seek-5+3"]`)
			b.until(`$("#meanwhile")`)
			if !d.noJS { // for which a load during the restart would fail
				s.stop()
				s.start()
			}
			seek := other.post("/seeks", "clock", "5+3").location()
			b.until(`$("#board")`)
			equal(t, "the game", eval[string](b, `location.pathname`), other.get(seek).location())
		})
	}
}

func TestBrowserShowsWhatWaitsAndLosesItsSeekOnLeaving(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ann, bob := s.client().signUp("Ann"), s.client().signUp("Bob")
	b := s.tab(t, phone)
	b.adopt(ann)
	b.open("/")
	top := eval[float64](b, `$("#board").getBoundingClientRect().top`)
	game := bob.create("opponent", "link", "move", "5-5")
	ann.post(game + "/join").want(http.StatusSeeOther)
	b.until(`document.title.startsWith("(1) Your turn · ") && text("#news") === "Your turn Bob"`)
	challenge := bob.post("/challenge", "username", "Ann", "clock", "3d").location()
	b.until(`document.title.startsWith("(2) You are challenged · ") && text(".errand.others").includes("1 more thing waits")`)
	equal(t, "the board's place", eval[float64](b, `$("#board").getBoundingClientRect().top`), top)

	b.click(".errand.others")
	b.until(`$("#challenges li")`)
	b.accessible("People with a challenge")
	bob.post(challenge + "/withdraw").want(http.StatusSeeOther)
	ann.play(game, "5-1")
	b.until(`!$(".errand") && !$("#awaiting li") && document.title.startsWith("Play people")`)

	b.click(`[id="seek-1+0"]`)
	b.until(`$("#meanwhile")`)
	b.accessible("a seek")
	b.until(`performance.getEntriesByType("resource").some(e => e.initiatorType === "fetch")`) // so the feed is open
	bob.get("/people").want(http.StatusOK, "Ann 1500? 1+0")
	b.open("/robots.txt")
	eventually(t, "the seek is unlisted", func() bool { return bob.get("/people").text("id", "seeks") == "" })
}

func TestBrowserKeepsTheClocksStillAsPeopleComeOnline(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ann := s.tab(t, phone)
	ann.open("/people")
	const top = `$(".seek-clocks").offsetTop`
	alone := eval[int](ann, top)
	s.tab(t, phone).open("/people")
	s.tab(t, phone).open("/people")
	ann.until(`text("#online") === "2 others are online"`)
	equal(t, "the top of the clocks", eval[int](ann, top), alone)
}
