package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// aboutToWin leaves X to win at 9-8, with the top-left, centre and bottom-right boards.
const aboutToWin = "5-9 9-1 1-1 1-9 9-7 7-5 5-2 2-4 4-1 1-5 5-8 8-9 9-5 5-1 1-2 2-9 9-2 2-1 1-7 7-8 8-7 7-1 1-3 3-6 6-3 3-8 8-5 5-5 5-7 7-9"

// beforeEachPage runs a script ahead of the page's own.
func (b *tab) beforeEachPage(script string) {
	b.t.Helper()
	call(b, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// finger starts or moves a touch to an element, or with no selector lifts it.
func (b *tab) finger(kind input.DispatchTouchEventType, selector string) {
	b.t.Helper()
	points := []*input.TouchPoint{}
	if selector != "" {
		x, y := b.centre(selector)
		points = append(points, &input.TouchPoint{X: x, Y: y})
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

func TestBrowserKeepsTheBoardLargeAndStillAsTheMenusFold(t *testing.T) {
	t.Parallel()
	const box = `(box => [box.top, box.width, box.bottom])($("#board").getBoundingClientRect())`
	s := newSite(t)
	for d, least := range map[device]float64{{}: 580, phone: 340} {
		b := s.tab(t, d)
		b.open("/")
		fresh := eval[[3]float64](b, box)
		if foot := eval[float64](b, `(nav => nav.top || innerHeight)($("nav").getBoundingClientRect())`); fresh[1] < least || fresh[2] > foot {
			t.Errorf("on %+v the board is %v px wide and ends at %v of %v", d, fresh[1], fresh[2], foot)
		}
		b.click(square("5-3"))
		b.says("Computer played")
		b.until(`$("#chip").checkVisibility() && !$("#variant").checkVisibility()`)
		equal(t, "the board under a chip", eval[[3]float64](b, box), fresh)

		// A tap that closes a menu does not reach the square.
		b.click("#show-menus")
		b.click("#s80")
		b.until(`!$(".popup[open]") && !$("#status.noticed")`)
		b.click("#show-more")
		b.press(kb.Escape)
		b.until(`!$(".popup[open]") && document.activeElement.id === "show-more"`)
	}
}

func TestBrowserKeepsTheBoardStillUnderTheLongestNames(t *testing.T) {
	t.Parallel()
	const top = `$("#board").getBoundingClientRect().top + scrollY`
	s := newSite(t)
	b, o := s.tab(t, phone), s.client()
	b.open("/")
	fresh := eval[float64](b, top)
	still := func(under string) {
		t.Helper()
		equal(t, "the top of the board under "+under, eval[float64](b, top), fresh)
	}
	b.create("variant", "ultimate-count", "level", "medium")
	still("the menus")
	b.click(square("5-3"))
	b.says("Computer played")
	still("the chip")
	b.click("#back")
	b.says("Looking back")
	still("the way back")

	game := b.against(o, "variant", "ultimate-count")
	still("the buttons of a game by link")
	o.act(game, "draw")
	b.says("offers a draw")
	still("an offer")
}

func TestBrowserBringsTheLinkToSendIntoViewUntilTheFriendComes(t *testing.T) {
	t.Parallel()
	const inView = `$("#copy")?.getBoundingClientRect().bottom <= $("nav").getBoundingClientRect().top`
	s := newSite(t)
	b := s.tab(t, device{width: 375, height: 550, touch: true})
	b.open("/")
	b.choose("opponent", "link")
	b.until(inView)
	game := b.create("opponent", "link")
	b.until(inView)
	s.client().post(game + "/join").want(http.StatusSeeOther)
	b.until(`!$("#invite") && scrollY === 0`)
}

func TestBrowserShowsABoardThatWasWonByKeyUntilTheFocusMoves(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.create("opponent", "friend", "moves", "5-1 1-5 5-9 9-5")
	b.press("5", kb.Enter)
	b.until(`$("#b5.won-x") && !$(".peek")`)
	b.press(kb.ArrowLeft)
	b.until(`$("#b5.peek")`)
}

func TestBrowserDropsWhatBelongedToAnotherPosition(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, phone)
	b.create("variant", "gomoku", "opponent", "friend", "moves", "h8 h9")
	b.click(square("a1"))
	b.press("l")
	b.until(`$(".aimed") && text("#announcer")`)
	b.click("#undo")
	b.until(marks + ` === 1`)
	equal(t, "squares aimed at", eval[int](b, `$$(".aimed").length`), 0)
	equal(t, "the sentence about the last move", eval[string](b, `text("#announcer")`), "")
}

func TestBrowserPlaysNoSquareByATouchThatWasForAMenu(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.tab(t, phone)
	game := b.create("variant", "classic", "opponent", "friend", "moves", "7 8")
	b.click("#show-more")
	b.finger(input.DispatchTouchEventTypeTouchStart, square("1"))
	eval[bool](b, `new Promise(done => setTimeout(done, 400, true))`)
	equal(t, "squares held beside an open menu", eval[int](b, `$$(".held").length`), 0)
	b.finger(input.DispatchTouchEventTypeTouchCancel, "")

	x, y := b.centre("#share-game")
	eval[bool](b, `!!(performance.now = (now => () => now)(performance.now()))`)
	b.do(chromedp.TapXY(x, y))
	b.until(`!$("#more").open`)
	b.do(chromedp.TapXY(x, y))
	eval[bool](b, `delete performance.now`)
	b.click(square("9"))
	b.says("played the bottom-right square")
	equal(t, "moves", strings.Join(s.client().moves(game), " "), "7 8 9")
}

func TestBrowserSaysThatItIsYourTurnWhileYouLookBack(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b, o := s.tab(t, phone), s.client()
	game := b.against(o)
	b.click(square("5-3"))
	b.click("#back")
	b.until(`text("#status") === "Looking back at the start."`)
	o.play(game, "3-5")
	b.says("Looking back at the start. It is your turn.")
}

func TestBrowserHasBigTargetsAndLosesNothingToLargeText(t *testing.T) {
	t.Parallel()
	const (
		small = `$$("button, summary, select, input:not([type=hidden], [type=checkbox]), a:not(p a, .skip), .toggle")
			.filter(e => e.checkVisibility() && !e.closest("#board, .spoken") && Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML).join()`
		spilt = `$$("html, header *, main :is(p, h2, li, summary, .button, .menu)").filter(e => e.checkVisibility() && !e.closest(".spoken, .skip, .moves, svg") &&
			(e.scrollWidth > e.clientWidth + 1 && e.clientWidth || e.getBoundingClientRect().right > 375)).map(e => e.outerHTML.slice(0, 99)).join()`
	)
	s := newSite(t)
	b := s.tab(t, device{width: 375, height: 667, touch: true})
	check := func(what string) {
		t.Helper()
		equal(t, "small targets in "+what, eval[string](b, small), "")
		eval[string](b, `document.documentElement.style.fontSize = "150%%"`)
		equal(t, "what spills at 150% in "+what, eval[string](b, spilt), "")
		eval[string](b, `document.documentElement.style.fontSize = ""`)
	}
	b.open("/")
	check("a fresh board")
	b.create("variant", "ultimate-count", "moves", aboutToWin)
	for _, opener := range []string{"#show-more", "#show-menus"} {
		b.click(opener)
		check(opener)
		b.accessible(opener)
	}
	b.create("moves", aboutToWin+" 9-8")
	check("a result")
	b.create("opponent", "link", "name", strings.Repeat("W", 30))
	check("an invitation")
	b.open(s.client().create("opponent", "link"))
	check("joining")
}

func TestBrowserPreviewsUnderAHeldFingerAndPlaysWhenItLifts(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.tab(t, phone)
	game := b.create("opponent", "friend")
	b.finger(input.DispatchTouchEventTypeTouchStart, square("5-3"))
	b.until(previewed + ` === "3" && getComputedStyle($(".held .ghost")).opacity > 0`)
	b.finger(input.DispatchTouchEventTypeTouchMove, square("5-2"))
	b.until(previewed + ` === ""`)
	b.finger(input.DispatchTouchEventTypeTouchEnd, "")

	eval[bool](b, `(animate => !!(Element.prototype.animate = function (...how) { window.travelled = this.id + how[1].pseudoElement; animate.apply(this, how) }))(Element.prototype.animate)`)
	b.finger(input.DispatchTouchEventTypeTouchStart, square("5-7"))
	eval[bool](b, `new Promise(done => setTimeout(done, 1200, true))`) // too long for a tap
	b.finger(input.DispatchTouchEventTypeTouchEnd, "")
	b.says("O to move in the bottom-left board")
	equal(t, "moves", strings.Join(s.client().moves(game), " "), "5-7")
	b.until(`window.travelled === "b7::before"`)
}

func TestBrowserStepsThroughAGameWithoutUndoingIt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, d := range []device{{}, {noJS: true}} {
		b := s.tab(t, device{})
		game := b.create("opponent", "friend", "moves", "5-1 1-5 5-9 9-5")
		b.become(d)
		b.open(game)
		b.click(`#moves [data-move="1-5"]`)
		b.says("Looking back at move 1, 1-5.")
		b.until(marks + ` === 2 && !$(".playable")`)
		b.click("#forward")
		b.until(marks + ` === 3`)
		equal(t, "moves kept", len(s.client().moves(game)), 4)
		b.click("#return")
		b.says("X to move in the centre board.")
	}
}

func TestBrowserShowsAWrittenMoveAndWhatAWonBoardHides(t *testing.T) {
	t.Parallel()
	const hidden = `getComputedStyle($('[value="5-9"] .x')).opacity`
	b := newSite(t).tab(t, device{})
	b.create("opponent", "friend", "moves", "5-1 1-5 5-9 9-5 5-5")
	b.until(hidden + ` === "0"`)
	b.hover(`#moves [data-move="5-1"]`)
	b.until(`$(".pointed button").value === "5-1" && ` + hidden + ` === "1"`)
	b.click("#hint")
	b.hover("#status [data-move]")
	b.until(`$(".pointed button").value === $("#status [data-move]").textContent && ` + hidden + ` === "0"`)
}

func TestBrowserEndsAGameWithACardThatLeadsOn(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, phone)
	b.create("moves", aboutToWin)
	b.click(square("9-8"))
	b.until(`text("#result.won h2") === "You beat Medium!" && $$(".winning").map(e => e.id).join() === "b1,b5,b9"`)
	b.until(`$("#review").getBoundingClientRect().bottom <= $("nav").getBoundingClientRect().top && $("#board").getBoundingClientRect().top >= 0`)
	b.accessible("a win")
	b.click("#share-game")
	b.says("The link is copied")

	b.create("level", "medium", "move", "5-5")
	for range 2 {
		b.tool("#resign")
		b.click(".lost #again")
		b.until(marks + ` === 0`)
		b.click(square("5-5"))
		b.says("Computer played")
	}
	b.tool("#resign")
	b.click(".lost #next-rung")
	b.until(`$("#level").value === "3" && ` + marks + ` === 0`)
}

func TestBrowserDrawsAPageInItsSettingsFromTheStart(t *testing.T) {
	t.Parallel()
	const paper, coordinate = `getComputedStyle(document.body).backgroundColor`, `getComputedStyle($("#s0"), "::before").content`
	b := newSite(t).tab(t, device{dark: true})
	b.open("/")
	equal(t, "the system's theme", eval[string](b, paper), "rgb(18, 21, 28)")
	equal(t, "a coordinate", eval[string](b, coordinate), "none")
	b.tool("[data-setting=coordinates]")
	eval[bool](b, `!localStorage.setItem("theme", "light")`)

	b.beforeEachPage(`new MutationObserver(() => { if (document.body) window.first ??= document.documentElement.dataset.theme ?? "" })
		.observe(document, {childList: true, subtree: true})`)
	b.do(chromedp.Reload())
	equal(t, "the theme when the body began", eval[string](b, `window.first`), "light")
	equal(t, "the chosen theme", eval[string](b, paper), "rgb(247, 245, 240)")
	equal(t, "a coordinate", eval[string](b, coordinate), `"1-1"`)
}

// Chromium stands in for older browsers here, without what they lack.
func TestBrowserPlaysWithoutWhatSafari15Lacks(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.beforeEachPage(`delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter;
		delete HTMLDialogElement.prototype.showModal; delete Array.prototype.at; delete Object.hasOwn; delete window.structuredClone;
		delete Document.parseHTMLUnsafe; delete Element.prototype.moveBefore`)
	b.open("/")
	b.choose("opponent", "friend")
	b.says("X to move")
	b.click(square("5-3"))
	b.says("O to move in the top-right board")
	b.click("#undo")
	b.until(marks + ` === 0`)
	b.click("#show-keys")
	b.until(`$("#keys").checkVisibility()`)
	b.press(kb.Escape)
	b.until(`!$("#keys").checkVisibility()`)
}

func TestBrowserThatIsTooOldRunsNoScriptAndPlaysByForms(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{old: true})
	b.open("/")
	b.click(square("5-3"))
	b.says("Computer played the top-right board")
	b.until(`$("#board .playable")`)
	equal(t, "htmx", eval[string](b, `typeof htmx`), "undefined")
	equal(t, "playable squares that Tab skips", eval[int](b, `$$(".playable[tabindex]").length`), 0)
}
