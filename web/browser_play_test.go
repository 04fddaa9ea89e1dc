package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/uttt/engine/variant"
)

const (
	marks     = `$$("#board .square > :is(.x, .o):not(.ghost)").length`
	previewed = `$$(".small").flatMap((e, i) => getComputedStyle(e, "::after").opacity === "1" ? [i + 1] : []).join("")`
)

// tool presses a button that is behind "More".
func (b *tab) tool(selector string) {
	b.t.Helper()
	b.click("#show-more")
	b.click(selector)
}

func TestBrowserPlaysTheComputerByMouse(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.open("/")
	top := eval[float64](b, `$("#board").getBoundingClientRect().top`)
	b.hover(square("5-3"))
	b.until(previewed + ` === "3"`)

	b.click(square("5-3"))
	b.says("Computer played the top-right board")
	b.until(marks + ` === 2 && location.pathname.startsWith("/g/") && $$(".last").length === 1`)

	b.click(square("5-3"))
	b.says("That square is taken.")
	b.click("#hint")
	b.until(`$(".playable .hint") && text("#status").startsWith("Hint:")`)
	equal(t, "top of the board", eval[float64](b, `$("#board").getBoundingClientRect().top`), top)

	b.click("#undo")
	b.until(marks + ` === 0`)
	b.tool("#redo")
	b.until(marks + ` === 2`)

	b.click("#rule a")
	b.until(`text("h1") === "Rules and strategy"`)
	eval[bool](b, `!history.back()`)
	b.until(`location.pathname.startsWith("/g/") && ` + marks + ` === 2`)
	b.do(chromedp.Reload())
	b.until(marks + ` === 2`)
}

func TestBrowserPreviewsAFreeMove(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.create("opponent", "friend", "moves", "5-1 1-5 5-9 9-5")
	b.hover(square("5-5"))
	b.until(previewed + ` === "12346789"`)
}

func TestBrowserAppliesMenusAtOnceOnlyBeforeTheFirstMove(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.open("/")
	b.choose("variant", "classic")
	b.choose("level", "hard")
	b.choose("side", "o")
	b.until(`$(".size-3") && text("#panel").includes("Hard Computer") && ` + marks + ` === 1`)
	b.click(".playable")
	b.until(marks + ` === 3`)

	b.choose("variant", "grid4")
	b.says("applies to your next game")
	b.do(chromedp.Reload())
	b.until(`$(".size-3") && $$(".deferred").length === 1 && $(".deferred #variant").value === "grid4"`)
	b.click("#show-menus")
	b.click("#start")
	b.until(`$(".size-4") && !$(".deferred") && ` + marks + ` === 1`)
	b.until(`!$(".fresh")`)
	b.click(".playable")
	b.until(marks + ` === 3`)
	b.open("/games")
	equal(t, "games kept", eval[int](b, `$$(".games li").length`), 2)
}

// holdRequests makes the page's requests wait until release() is called in it.
const holdRequests = `((fetch, send) => {
	const released = new Promise(resolve => window.release = resolve);
	WebSocket.prototype.send = function (message) { released.then(() => send.call(this, message)) };
	return !!(window.fetch = (...args) => released.then(() => fetch(...args)));
})(window.fetch, WebSocket.prototype.send)`

func TestBrowserShowsTheMarkAtOnceAndLandsOneOfTwoTaps(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.tab(t, phone)
	game := b.create()
	eval[bool](b, holdRequests)
	b.click(square("5-5"))
	b.click(square("1-1"))
	equal(t, "marks showing", eval[string](b,
		`$$(".ghost").filter(e => getComputedStyle(e).opacity === "1").map(e => e.parentElement.value).join()`), "5-5")
	eval[bool](b, `!release()`)
	b.says("Computer played")
	moves := s.client().moves(game)
	equal(t, "moves", len(moves), 2)
	equal(t, "first move", moves[0], "5-5")
}

func TestBrowserKeepsWhatIsPressedDuringARequest(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.create("opponent", "friend", "moves", "5-5 5-1 1-5")
	eval[bool](b, holdRequests)
	b.click("#hint")
	b.click(square("5-9"))
	eval[bool](b, `!release()`)
	b.until(marks + ` === 4`)

	eval[bool](b, holdRequests)
	b.press("uuu")
	b.click(square("9-9")) // chosen on a board that is about to change
	eval[bool](b, `!release()`)
	b.until(marks + ` === 1 && !$("#status.noticed")`)
}

func TestBrowserGoesBackToWhatAMenuOrNewGameReplaced(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.create("opponent", "friend", "moves", "5-5 5-1")
	b.tool("#new")
	b.until(marks + ` === 0`)
	eval[bool](b, `!history.back()`)
	b.until(marks + ` === 2`)

	b.open("/analysis?moves=5-5")
	b.choose("variant", "classic")
	b.until(`$(".size-3")`)
	eval[bool](b, `!history.back()`)
	b.until(marks + ` === 1`)
}

func TestBrowserShowsNewsFromBelowTheBoard(t *testing.T) {
	t.Parallel()
	const visible = `(box => box.top >= 0 && box.height > 0)($(%q).getBoundingClientRect())`
	b := newSite(t).tab(t, phone)
	b.create("opponent", "friend", "moves", "5-5 5-1")
	b.centre("#rule")
	b.click("#typed")
	b.press("99", kb.Enter)
	b.until(visible, "#said")
	b.tool("#resign")
	b.says("X resigned")
	b.until(visible, "#status")
}

func TestBrowserSaysWhenOfflineAndARetryLandsOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	l := s.line()
	b := l.tab(t, phone)
	game := b.create("opponent", "friend")
	l.set(fault{down: true})
	b.click(square("5-5"))
	b.poll(troubled)
	b.click(square("5-5"))

	l.set(fault{})
	b.says("O to move in the centre board.")
	b.until(`!$(".pending") && !$("#status.noticed")`)
	equal(t, "moves", len(s.client().moves(game)), 1)
}

func TestBrowserPlaysEveryKindOfMoveByTouch(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.tab(t, phone)

	b.create("variant", "wild", "opponent", "friend")
	b.click(square("5o"))
	b.says("First played O in the centre square.")

	b.create("variant", "morris", "opponent", "friend", "moves", "5 1 3 7 4 6")
	b.click(square("2"))
	b.until(`$("#status.noticed")`)
	b.click(`[name=from][value="3"]`)
	b.says("Put the piece")
	b.click(square("3-9"))
	b.says("X played from the top-right square to the bottom-right square.")

	game := b.create("variant", "gomoku", "opponent", "friend")
	b.click(square("h8"))
	b.click(square("j9"))
	b.says("Tap j9 again")
	equal(t, "moves after aiming twice", len(s.client().moves(game)), 0)
	b.click(square("j9"))
	b.says("X played j9.")
}

func TestBrowserPlaysWithoutJavaScript(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{noJS: true})
	b.open("/")
	b.click(square("5-3"))
	b.says("Computer played the top-right board")
	b.click(square("5-3"))
	b.says("That square is taken.")
	b.click("#hint")
	b.says("Hint:")
	b.click("#undo")
	b.until(marks + ` === 0`)

	eval[bool](b, `!!($("#variant").value = "morris") && !!($("#opponent").value = "friend")`)
	b.click("#show-menus")
	b.click("#start")
	b.until(`$(".size-3")`)
	for i, move := range []string{"5", "1", "3", "7", "4", "6"} {
		b.click(square(move))
		b.until(marks+` === %d`, i+1)
	}
	b.click(`[name=from][value="3"]`)
	b.click(square("3-9"))
	b.says("to the bottom-right square. O to move.")
	equal(t, "timed refreshes", eval[int](b, `$$("meta[http-equiv]").length`), 0)
}

func TestBrowserFitsEveryBoardOnTheScreen(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, phone)
	for _, v := range variant.All() {
		b.create("variant", v.ID)
		for _, d := range []device{phone, {width: 412, height: 700}, {width: 740, height: 360}, {width: 768, height: 1024}, {}} {
			b.become(d)
			if !eval[bool](b, `(box => box.left >= 0 && box.right <= %d && box.bottom <= %d)($("#board").getBoundingClientRect())`, b.device.width, b.device.height) {
				t.Errorf("%s does not fit %+v", v.ID, b.device)
			}
		}
	}
}

func TestBrowserFindsNoAccessibilityFaults(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.tab(t, device{})
	invitation := s.client().create("opponent", "link")
	pages := map[string]string{
		"a game with a hint": b.create("moves", "5-1 1-5 5-9 9-5 5-5 3-7") + "?hint=0",
		"a finished game":    b.create("variant", "classic", "moves", "1 2 3 4 5 6 8 7 9"),
		"wild":               b.create("variant", "wild", "moves", "5x 1o"),
		"inviting":           b.create("variant", "grid5", "opponent", "link"),
		"invited":            invitation, "my games": "/games", "rules": "/rules", "not found": "/nowhere",
	}
	for what, path := range pages {
		b.open(path)
		for _, d := range []device{{}, {width: 320, height: 568, dark: true}} {
			b.become(d)
			b.accessible(what)
		}
	}

	b.become(phone)
	b.create("variant", "gomoku")
	b.accessible("gomoku")
	b.become(device{forced: true})
	b.open(pages["a game with a hint"])
	b.accessible("forced colours")
	b.click("#show-keys")
	b.accessible("the list of keys")
}
