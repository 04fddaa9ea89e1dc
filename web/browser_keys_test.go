package web_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) focusedOn(move string) {
	b.t.Helper()
	b.until(`document.activeElement.value === %q`, move)
}

func TestBrowserPlaysByKeyboard(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.create("variant", "wild", "opponent", "friend")
	b.press("b", "o")
	b.says("First played O in the centre square.")
	b.press(kb.ArrowUp, "x")
	b.says("Second played X in the top square.")
	b.press("x")
	b.says("That square is taken.")
}

func TestBrowserTakesHOnTheLevelMenuForAHint(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.open("/")
	eval[bool](b, `!$("#level").focus()`)
	// One event, as from a keyboard: press would type the letter although its keydown was cancelled.
	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "h", Text: "h"})
	b.says("Hint:")
	equal(t, "level", eval[string](b, `$("#level").value`), "easy")
}

func TestBrowserMovesAHintedPieceByKey(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.create("variant", "morris", "opponent", "friend", "moves", "5 1 3 7 4 6")
	b.press("h")
	b.says("Hint:")
	b.press("b", kb.Enter)
	b.until(`$(".picked") && $("[name=move] .hint")`)
	b.press(kb.Escape)
	b.until(`!$(".picked") && $("[name=from] .hint")`)
	b.press("b", kb.Enter)
	b.until(`$(".picked")`)
	b.press("b", kb.Enter)
	b.says("X played from")
}

// tree returns what a screen reader is given: the text of each live region, and
// the name of each button.
func (b *tab) tree() (live, buttons []string) {
	b.t.Helper()
	result, err := chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	if err != nil {
		b.t.Fatal(err)
	}
	word := func(v *accessibility.Value) (text string) {
		if v != nil {
			_ = json.Unmarshal(v.Value, &text) // any other value has no words
		}
		return text
	}
	byID := map[accessibility.NodeID]*accessibility.Node{}
	for _, node := range result.Nodes {
		byID[node.NodeID] = node
	}
	var read func(*accessibility.Node) string
	read = func(node *accessibility.Node) (text string) {
		if word(node.Role) == "StaticText" {
			return word(node.Name)
		}
		for _, child := range node.ChildIDs {
			text += read(byID[child])
		}
		return text
	}
	for _, node := range result.Nodes {
		if slices.ContainsFunc(node.Properties, func(p *accessibility.Property) bool { return p.Name == "live" && word(p.Value) == "polite" }) {
			live = append(live, strings.TrimSpace(read(node)))
		}
		if word(node.Role) == "button" && !node.Ignored {
			buttons = append(buttons, word(node.Name))
		}
	}
	return live, buttons
}

// hears fails unless a live region of the accessibility tree holds just a sentence.
func (b *tab) hears(sentence string) {
	b.t.Helper()
	if live, _ := b.tree(); !slices.Contains(live, sentence) {
		b.t.Errorf("no %q among %q", sentence, live)
	}
}

func TestBrowserSaysTheBoardInSentences(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.beforeEachPage(`(set => window.setTimeout = (run, delay) => set(run, delay > 3000 ? 1e6 : delay))(setTimeout)`) // so that no sentence fades
	b.create("opponent", "friend", "moves", "5-1 1-5 5-9 9-5 5-5 1-1 1-2")
	b.hears("X played the top-left board, top square. O to move in the top board.")
	for _, step := range [][2]string{
		{"a", "Big board: X has won centre."},
		{"t", "Threats: O can win the top-left board."},
		{"l", "X played the top-left board, top square."},
		{"9", "Bottom-right board: O has centre."},
		{"d", "This square cannot be played, or ends the game."},
		{"2d", "This square gives a free move."},
		{"s", "Top board: empty."},
		{kb.ArrowUp + kb.ArrowLeft + "d", "Top-left board: X has top; O has top-left and centre."},
	} {
		b.press(step[0])
		b.hears(step[1])
	}
	b.focusedOn("2-1")

	// A touch screen reader presses a button without moving the focus to it.
	_, buttons := b.tree()
	for _, name := range []string{"Say the whole board", "Say this board", "Say the board this square sends to", "Say the threats", "Say the last move"} {
		if !slices.Contains(buttons, name) {
			t.Errorf("there is no button %q", name)
		}
	}
	eval[bool](b, `!$("#say-small").click()`)
	b.hears("Top board: empty.")
}
