package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// What is on screen is current, or says that it is not.

const troubled = `text("#trouble") !== ""`

// another opens a second tab with the same cookies and connections.
func (b *tab) another(path string) *tab {
	b.t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.t.Cleanup(closeTab)
	other := &tab{t: b.t, ctx: ctx, origin: b.origin}
	if err := chromedp.Do(ctx); err != nil {
		b.t.Fatal(err)
	}
	other.become(b.device)
	other.open(path)
	return other
}

// against seats a tab as X in a game by link, against a client.
func (b *tab) against(o *client, fields ...string) string {
	b.t.Helper()
	game := b.create(append(fields, "opponent", "link")...)
	o.post(game + "/join").want(http.StatusSeeOther)
	b.until(`!$("#invite")`)
	return game
}

func TestBrowserKeepsTwentyTabsInStep(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	host, first := s.client(), s.tab(t, device{})
	tabs := map[string]*tab{}
	for range 20 {
		game := host.create("variant", "classic", "opponent", "link")
		tabs[game] = first.another(game)
	}
	for game, b := range tabs {
		host.play(game, "5")
		b.until(marks + ` === 1`)
	}
	first.open("/")
	first.click(square("5-5"))
	first.says("Computer played")
}

func TestBrowserFollowsAGameAgainstTheComputerInASecondTab(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	game := b.create("variant", "classic")
	second := b.another(game)
	b.click(square("5"))
	second.until(marks + ` === 2`)
	b.until(marks + ` === 2`)
	b.click("#show-more")
	b.click("#resign")
	second.says("resigned")
	second.press("n")
	second.until(marks+` === 0 && location.pathname !== %q`, game)
}

func TestBrowserCatchesUpWhenAReplyIsLost(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	l := s.line()
	b := l.tab(t, phone)
	b.open("/")
	for i, move := range []string{square("5-5"), ".playable"} { // the first has no socket, and no cookie either
		l.set(fault{losesReplies: true})
		b.click(move)
		b.poll(troubled)
		l.set(fault{})
		b.until(marks+` === %d && !`+`(`+troubled+`) && !$("#status.noticed")`, 2*i+2)
	}
	b.open("/games")
	equal(t, "games", eval[int](b, `$$(".games > li").length`), 1)
}

func TestBrowserSaysThatItIsOutOfStepForJustAsLongAsItIs(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	l, o := s.line(), s.client()
	b := l.tab(t, phone)
	game := b.against(o, "variant", "classic", "move", "5")

	l.set(fault{down: true})
	b.until(troubled)
	b.click(square("5"))
	b.until(`$("#status.noticed") && ` + troubled)
	o.play(game, "1")
	l.set(fault{})
	b.until(marks + ` === 2 && !(` + troubled + `)`)

	l.set(fault{silent: true})
	b.until(troubled)
	l.set(fault{})
	b.until(`!(` + troubled + `)`)

	l.set(fault{silent: true})
	b.click(square("9"))
	b.poll(troubled + ` && getComputedStyle($(".pending .ghost")).opacity < 0.6`)
	l.set(fault{})
	b.until(marks + ` === 3 && !(` + troubled + `)`)
	equal(t, "moves", strings.Join(o.moves(game), " "), "5 1 9")
}

func TestBrowserFollowsAGameWhereNoSocketGetsThrough(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	l, o := s.line(), s.client()
	l.set(fault{noSockets: true})
	b := l.tab(t, device{})
	game := b.against(o, "variant", "classic")
	b.click(square("5"))
	b.until(marks + ` === 1`)
	o.play(game, "1")
	b.until(marks + ` === 2 && !(` + troubled + `)`)
}

// doubleTap taps one spot twice, the second time just after the page has answered the first.
func (b *tab) doubleTap(selector, answered string) {
	b.t.Helper()
	x, y := b.centre(selector)
	b.do(chromedp.TapXY(x, y))
	// However slow the machine, no time passes for the page between the answer and the tap.
	eval[bool](b, `!!(performance.now = (now => () => now)(performance.now()))`)
	b.until("%s", answered)
	b.do(chromedp.TapXY(x, y))
	equal(b.t, "controls that take a tap there", eval[bool](b, `!!document.elementFromPoint(%f, %f).closest("#main :is(a, button, summary)")`, x, y), false)
	eval[bool](b, `delete performance.now`)
}

func TestBrowserTakesADoubleTapForOne(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b, o := s.tab(t, phone), s.client()
	game := b.against(o, "variant", "classic")
	o.act(game, "resign")
	b.doubleTap("#rematch", `!$("#result")`)
	next := eval[string](b, `location.pathname`)
	equal(t, "changes to the rematch", o.get(next).attribute("id", "game", "data-revision"), "0")

	b.open("/learn/sending?move=5-3")
	b.doubleTap("#next", `!location.search`)
}

func TestBrowserDropsAWaitingPressOnceItsButtonMeansSomethingElse(t *testing.T) {
	t.Parallel()
	l := newSite(t).line()
	b := l.tab(t, phone)
	b.open("/learn/sending?move=5-3")
	next := eval[string](b, `$("#next").pathname`)
	x, y := b.centre("#next")
	l.set(fault{silent: true})
	b.do(chromedp.TapXY(x, y), chromedp.TapXY(x, y))
	l.set(fault{})
	b.until(`location.pathname === %q && !$(".fresh")`, next)
	equal(t, "lesson", eval[string](b, `location.pathname`), next)
}

func TestBrowserPlaysQuickDeliberateTaps(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	l := s.line()
	b := l.tab(t, phone)
	b.open("/")
	l.set(fault{delay: 300 * time.Millisecond})
	b.choose("opponent", "friend")
	for _, move := range []string{"5-5", "5-1", "1-5"} {
		b.click(square(move))
	}
	b.until(marks + ` === 3`)
	b.click(square("5-9"))
	b.click(square("9-5"))
	b.until(marks + ` === 5`)
	equal(t, "moves", strings.Join(s.client().moves(eval[string](b, `location.pathname`)), " "), "5-5 5-1 1-5 5-9 9-5")
}

func TestBrowserKeepsWhatThePlayerIsDoingThroughAnUpdate(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b, o := s.tab(t, phone), s.client()
	rename := func(game, name string) {
		o.post(game+"/name", "name", name).want(http.StatusSeeOther)
		b.until(`text("#panel").includes(%q)`, name)
	}

	game := b.against(o, "variant", "morris", "moves", "5 1 3 7 4 6")
	b.click(`[name=from][value="3"]`)
	b.says("Put the piece")
	rename(game, "Ada")
	b.click(square("3-9"))
	b.says("to the bottom-right square")

	game = b.against(o, "variant", "gomoku")
	b.click(square("h8"))
	rename(game, "Bea")
	b.click(square("h8"))
	b.until(marks + ` === 1`)

	b.click("#new-name")
	b.press("Zo")
	b.click("#show-more")
	b.unfold("#resign-confirm summary")
	o.play(game, "a1")
	b.until(marks + ` === 2 && $("#resign-confirm").open && $("#more").open && $("#new-name").value === "Zo"`)
}

func TestBrowserShowsTheMenusThatAnotherTabChose(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	game := b.create()
	b.choose("variant", "classic")
	b.until(`$(".size-3")`)
	b.another(game).choose("variant", "grid4")
	b.until(`$(".size-4") && $("#variant").value === "grid4"`)
}

func TestBrowserJoinsByEnterAndStaysAtTheBoard(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	host, b := s.client(), s.tab(t, phone)
	game := host.create("opponent", "link")
	b.open(game)
	host.post(game+"/setup", "variant", "classic").want(http.StatusSeeOther)
	b.until(`text("h1") === "Classic board"`)
	b.click("#name")
	b.press("Zoe", kb.Enter)
	b.until(`!$("#join") && scrollY === 0`)
}

func TestBrowserPlaysOnceAnOnlookerHasJoined(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	host, b := s.client(), s.tab(t, phone)
	game := host.create("variant", "classic")
	b.open(game) // with no cookie, since there is no seat to take
	host.post(game+"/setup", "opponent", "link", "side", "o").want(http.StatusSeeOther)
	b.click("#join")
	b.says("Your turn")
	b.click(square("5"))
	b.says("Your friend to move")
}
