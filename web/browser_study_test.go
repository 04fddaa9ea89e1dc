package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// opening is long enough that its review is still at work when its page first loads.
const opening = "9-5 5-7 7-3 3-8 8-4 4-2 2-6 6-6 6-8 8-1 1-4 4-1 1-7 7-1 1-6 6-3 3-7 7-8 8-8 8-6 6-7 7-6 6-9 9-2"

var withAndWithoutScript = map[string]device{"mouse": {}, "touch": phone, "no script": {noJS: true}}

func TestBrowserAnalyses(t *testing.T) {
	t.Parallel()
	for name, d := range withAndWithoutScript {
		t.Run(name, func(t *testing.T) {
			b := newSite(t).tab(t, d)
			b.open("/analysis?variant=morris&moves=1+5+9+2+8+7")
			b.click(`[name=from][value="1"]`)
			b.says("Put the piece")
			b.click(square("1-3"))
			b.until(`location.search === "?moves=1+5+9+2+8+7+1-3&variant=morris"`)
			b.click(`#steps [value="2"]`)
			b.until(marks + ` === 2 && $("#board").getBoundingClientRect().top >= 0`)
			b.click(square("3"))
			b.until(`$("#return") && text("#steps [aria-current]") === "3"`)
			b.click("#return")
			b.until(marks + ` === 2 && $$("#steps > .pair button").length === 7 && text(".variation button") === "3"`)
			b.click("#values")
			b.until(`$$("#board .note").length === 7`)
			b.click("[name=line]")
			b.until(marks + ` === 3`)
			b.click("#play-from button")
			b.says("Your turn")
			b.until(marks + ` === 3 && location.pathname.startsWith("/g/")`)
		})
	}
}

func TestBrowserSetsUpAndImports(t *testing.T) {
	t.Parallel()
	for name, d := range withAndWithoutScript {
		t.Run(name, func(t *testing.T) {
			b := newSite(t).tab(t, d)
			b.open("/analysis")
			b.click("#set-up")
			b.until(`$("#clear")`)
			b.click(`[name=change][value="5-3"]`)
			b.says("O to move in the top-right board.")
			b.click("#clear")
			b.says("X to move")
			b.click("#undo-clear")
			b.says("O to move in the top-right board.")
			b.click("#analyse")
			b.says("O's chance")
			eval[bool](b, `!history.back()`)
			b.until(`$("#clear") && ` + marks + ` === 1`)
			b.click("#analyse")
			b.says("O's chance")
			b.click("#import")
			b.until(`$("#text")`)
			b.click("#text")
			b.press("55 54 31")
			b.click("button.primary")
			b.until(`text("#refusal").startsWith("Move 3") && $("#text").value === "55 54 31"`)

			file := filepath.Join(t.TempDir(), "game.txt")
			if err := os.WriteFile(file, []byte("My game\r\n5\x965 5\x963"), 0o600); err != nil {
				t.Fatal(err)
			}
			b.do(chromedp.SetUploadFiles("#file", []string{file}))
			b.click("button.primary")
			b.until(`text("#record-text") === "1. 5-5 5-3" && text("#reading").includes("My game")`)
		})
	}
}

func TestBrowserAnnotatesAndShares(t *testing.T) {
	t.Parallel()
	for name, d := range withAndWithoutScript {
		t.Run(name, func(t *testing.T) {
			b := newSite(t).tab(t, d)
			b.open("/analysis?variant=classic&game=1+5+9&moves=1+2")
			b.click("#comment-on")
			b.click("#comment")
			b.press("Loses")
			b.click("#save-comment")
			b.until(`text(".variation .remark") === "Loses"`)
			b.click("#promote")
			b.until(`text("#steps > .remark") === "Loses"`)
			b.click("#delete")
			b.until(`!$(".remark") && $("#comment").value === ""`)
			b.click("#undo-edit")
			b.until(`$(".remark") && $("#comment").value === "Loses"`)
			b.click("#share-study")
			b.until(`location.pathname.startsWith("/s/") && $("#link").value === location.origin + location.pathname`)
		})
	}
}

func TestBrowserEditsATreeByKeyboard(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.open("/analysis?variant=classic&game=1+5+(2)+9&moves=1+5&ply=2")
	moves := func(want string) { b.until(`$("#record-text").value.trim().split("\n").pop() === %q`, want) }
	b.press("n")
	b.until(`text("#steps [aria-current]") === "2"`)
	b.press("c")
	b.until(`document.activeElement.id === "comment"`)
	b.press("Bad", kb.Escape)
	moves("1. 1 5 (1... 2 {Bad}) 2. 9")
	b.press("p")
	moves("1. 1 2 {Bad} (1... 5 2. 9)")
	b.press(kb.Delete)
	moves("1. 1 5 2. 9")
	b.press("z")
	moves("1. 1 2 {Bad} (1... 5 2. 9)")
}

func TestBrowserAnalysesByKeyboard(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.open("/analysis?variant=classic&moves=1+5")
	b.press(kb.ArrowLeft)
	b.until(marks + ` === 1`)
	b.press(kb.ArrowRight)
	b.until(marks + ` === 2`)
	b.press("b", kb.Enter)
	b.until(marks + ` === 3 && document.activeElement.closest("#board")`)
	b.press(kb.ArrowLeft, "u")
	b.until(marks + ` === 2 && location.search.includes("ply=2")`)
	b.press("v")
	b.until(`$$("#board .note").length === 7`)
	b.choose("variant", "grid4")
	b.until(`$$("#board .cell").length === 16 && location.search === "?variant=grid4"`)
}

func TestBrowserShowsAReviewsProgressAndThenStopsAsking(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.open(b.create("opponent", "friend", "moves", opening) + "/review")
	b.until(`$("#graph")`)
	b.click("#graph .columns [value='3']")
	b.says("X's move 2 is")
	b.press(kb.ArrowRight)
	b.says("O's move 2 is")
	equal(t, "requests when idle", eval[int](b, `new Promise(done => {
		let n = 0;
		document.addEventListener("htmx:before:request", () => n++);
		setTimeout(() => done(n), 800);
	})`), 0)
	b.click("#play-from button")
	b.until(marks + ` === 3 && $("#undo")`)
}

func TestBrowserReviewsWithoutJavaScript(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.tab(t, device{noJS: true})
	b.open(s.client().create("opponent", "friend", "moves", opening) + "/review")
	equal(t, "timed refreshes", eval[int](b, `$$("meta[http-equiv]").length`), 0)
	for eval[bool](b, `!!$("#progress")`) {
		eval[bool](b, `!!($("#progress").id = "old")`)
		b.click("#working .button")
		b.until(`!$("#old")`)
	}
	b.click(`#steps [value="1"]`)
	b.says("X's move 1 is")
}

func TestBrowserSolvesAPuzzle(t *testing.T) {
	t.Parallel()
	path, solution, wrong := winIn(t, 2)
	for name, d := range withAndWithoutScript {
		t.Run(name, func(t *testing.T) {
			b := newSite(t).tab(t, d)
			b.open(path)
			b.click(square(wrong))
			b.says("Not " + wrong)
			b.click("#retry")
			b.says("Your turn")
			b.click(square(solution[0]))
			b.says("Now win in 1")
			b.click("#hint")
			b.until(`$("#board .hint")`)
			b.click(square(solution[1]))
			b.says("Solved.")
			b.click("#next")
			b.until(`$("#hint") && $("#play").getAttribute("action") !== %q && text(".recent") === "✗"`, path)
		})
	}
}

func TestBrowserTakesLessons(t *testing.T) {
	t.Parallel()
	for name, d := range withAndWithoutScript {
		t.Run(name, func(t *testing.T) {
			b := newSite(t).tab(t, d)
			b.open("/")
			b.click("#newcomer a")
			b.until(`$("#idea")`)
			b.click(square("5-5"))
			b.says("sends O to the centre board")
			b.click(square("5-3"))
			b.says("Right.")
			b.click("#next")
			b.until(`text("h1") === "Play where you are sent" && location.pathname === "/learn/being-sent"`)
		})
	}
}

func TestBrowserTakesALessonAndAPuzzleByKeyboard(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	for path, done := range map[string]string{"/learn/winning-a-board": "Right.", "/puzzles": "Solved."} {
		b.open(path)
		b.press("h")
		b.says("Hint:")
		b.press("b", kb.Enter)
		b.says(done)
		b.press("n")
		b.says("Your turn")
		b.until(`document.activeElement.closest("#board")`)
	}
}

func TestBrowserFindsNoAccessibilityFaultsInStudyPages(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b, c := s.tab(t, device{}), s.client()
	path, _, wrong := winIn(t, 2)
	b.open(path)
	b.click(square(wrong))
	b.says("Not")
	pages := []string{
		c.get(c.create("variant", "wild", "opponent", "friend", "moves", "1x 2x 3x") + "/review?wait=1").location(),
		"/analysis?moves=5-5+5-3&game=5-5+5-1&values=1&read=utn&also=read%3Dgrid&x=Ann", "/analysis/setup?squares=", "/import",
		fmt.Sprintf("%s?moves=%s", path, wrong), "/learn/tempo?move=1-1",
	}
	for _, path := range pages {
		b.open(path)
		for _, d := range []device{{}, {width: 320, height: 568, dark: true}} {
			b.become(d)
			b.accessible(path)
		}
	}
	b.become(device{forced: true})
	b.open(c.get(c.create("opponent", "friend", "moves", opening) + "/review?wait=1").location())
	b.until(`$("#graph")`)
	b.accessible("a review in forced colours")
}
