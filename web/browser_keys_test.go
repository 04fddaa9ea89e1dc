package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) focusedOn(move string) {
	b.t.Helper()
	b.until(`document.activeElement.value === %q`, move)
}

func TestBrowserPlaysByKeyboard(t *testing.T) {
	b := newSite(t).tab(t, device{})
	b.open("/")
	eval[bool](b, `!$("#show-more").focus()`)
	b.press(kb.Tab)
	b.focusedOn("5-5")
	b.press(kb.Tab)
	b.until(`!document.activeElement.closest("#board")`)

	b.press("b", kb.ArrowRight, kb.ArrowRight)
	b.focusedOn("6-4")
	b.press(kb.ArrowUp, kb.ArrowUp, kb.End, kb.ArrowRight)
	b.focusedOn("3-9")
	b.press(kb.ArrowUp, kb.ArrowUp, kb.ArrowUp)
	b.focusedOn("3-3")
	equal(t, "name", eval[string](b, `document.activeElement.ariaLabel`), "Top-right board, top-right square, empty, sends to the top-right board")

	b.press(kb.Enter)
	b.says("Computer played")
	b.focusedOn("3-3")
	b.press("b")
	b.until(`document.activeElement.matches(".playable")`)
	b.press(" ")
	b.until(marks + ` === 4 && document.activeElement.closest("#board") && $$("#board [tabindex='0']").length === 1`)

	b.press("u")
	b.until(marks + ` === 2`)
	b.press("n")
	b.until(marks + ` === 0`)
}

func TestBrowserAnnouncesARepeatedHint(t *testing.T) {
	b := newSite(t).tab(t, device{})
	b.create("variant", "classic")
	b.press("h")
	b.says("Hint:")
	eval[bool](b, `!new MutationObserver(changes => window.heard ||= changes.some(c => c.addedNodes.length))
		.observe($("#status"), {childList: true, subtree: true})`)
	b.press("h")
	b.until(`window.heard`)
}

func TestBrowserTakesATypedMove(t *testing.T) {
	b := newSite(t).tab(t, device{})
	b.create("opponent", "friend", "moves", "5-5")
	b.press("m", kb.Backspace) // unlike a keyboard, the driver types a letter whose keydown was cancelled
	b.press("Hun", kb.Enter)
	b.says(`"Hun" is not a move`)
	b.until(marks + ` === 1 && $("#typed").value === "Hun"`)
	b.press(kb.Backspace, kb.Backspace, kb.Backspace, "53", kb.Enter)
	b.until(marks + ` === 2 && $("#typed").value === "" && document.activeElement.id === "typed"`)
	b.press(kb.Escape)
	b.until(`document.activeElement.matches("#board .playable")`)
}

func TestBrowserShortcutsCanBeSwitchedOff(t *testing.T) {
	b := newSite(t).tab(t, device{})
	b.create("opponent", "friend", "moves", "5-5 5-3")
	b.do(chromedp.KeyEvent("u", chromedp.KeyModifiers(chromedp.ModifierAlt)))
	b.until(marks + ` === 2`)

	b.press("?")
	b.until(`$("#keys").open`)
	b.click("#shortcuts")
	b.do(chromedp.Reload())
	b.press("u")
	b.click("#hint")
	b.says("Hint:")
	b.until(marks + ` === 2`)
}

func TestBrowserChoosesTheMarkByKeyInWild(t *testing.T) {
	b := newSite(t).tab(t, device{})
	b.create("variant", "wild", "opponent", "friend")
	b.press("b", "o")
	b.says("First played O in the centre square.")
	b.press(kb.ArrowUp, "x")
	b.says("Second played X in the top square.")
}
