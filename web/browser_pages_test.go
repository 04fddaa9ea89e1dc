package web_test

import (
	"flag"
	"maps"
	"net/http"
	"slices"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"

	"example.com/uttt/web/internal/lesson"
)

// setTextSize does what the browser's own setting does, which media queries follow too.
func (b *tab) setTextSize(percent int64) {
	b.t.Helper()
	call(b, cdppage.SetFontSizes, cdppage.SetFontSizesParams{FontSizes: &cdppage.FontSizes{Standard: 16 * percent / 100}})
}

// shownInMain lists what can be seen in the main element, but for the insides of boards, pictures and tables that scroll.
const shownInMain = `$$("main *").filter(e => e.checkVisibility() && !e.closest(".spoken, .noticed .state, .board *, svg *, option, .columns, .scrolls *"))`

// overflowing names what passes the edge of the screen, or of a box that cuts it off or frames it.
const overflowing = shownInMain + `.filter(e => {
	const box = e.getBoundingClientRect(), style = getComputedStyle(e);
	const holds = style.overflowX !== "visible" || e.matches(".button, .card, button");
	const cut = holds && !e.matches("input, textarea, select, .scrolls") && style.textOverflow !== "ellipsis" && (e.scrollWidth > e.clientWidth + 1 || style.overflowY === "hidden" && e.scrollHeight > e.clientHeight + 1);
	return cut || box.left < -1 || box.right > 376;
}).map(e => e.outerHTML.slice(0, 80)).concat(document.documentElement.scrollWidth > 375 ? ["the page"] : [])`

// smallTargets leaves out links within a sentence, and counts the box that a label or a row gives.
const smallTargets = shownInMain + `.filter(e => e.matches("a:not(p a), .button, button, select, input, summary")).filter(e => {
	const box = (e.closest("label") ?? (e.matches(".games li > a") ? e.parentElement : e)).getBoundingClientRect();
	return Math.min(box.width, box.height) < 43.5;
}).map(e => e.outerHTML.slice(0, 80))`

var phoneLanguage = flag.String("language", "en", "the `tag` of the language in which pages must fit on a phone")

func TestBrowserFitsEveryPageOnAPhone(t *testing.T)       { fitOnAPhone(t, everyPage) }
func TestBrowserFitsEveryMemberPageOnAPhone(t *testing.T) { fitOnAPhone(t, everyMemberPage) }

func fitOnAPhone(t *testing.T, list func(*testing.T, *client) map[string]string) {
	t.Parallel()
	s := newSite(t, unlimited)
	c, b := s.client(), s.tab(t, device{width: 375, height: 667, touch: true})
	pages := list(t, c)
	c.post("/language", "language", *phoneLanguage).want(http.StatusSeeOther)
	b.adopt(c)
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		b.setTextSize(100)
		b.open(pages[name])
		for _, target := range eval[[]string](b, "%s", smallTargets) {
			t.Errorf("%s: under 44 px: %s", name, target)
		}
		if loud := eval[int](b, `$$("main .primary").filter(e => e.checkVisibility()).length`); loud > 1 {
			t.Errorf("%s: %d actions are loud", name, loud)
		}
		b.setTextSize(150)
		b.until(`getComputedStyle(document.body).fontSize === "24px"`)
		for _, element := range eval[[]string](b, "%s", overflowing) {
			t.Errorf("%s: overflows with text at 150%%: %s", name, element)
		}
	}
}

func TestBrowserKeepsALessonsBoardStillAndInView(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, phone)
	const bottom = `$("#board").getBoundingClientRect().bottom`
	for _, l := range lesson.All() {
		b.open("/learn/" + l.Slug)
		before := eval[float64](b, bottom)
		for _, move := range answers(l) {
			b.until(`!$(".fresh") && $(%q).classList.contains("playable")`, square(move))
			b.click(square(move))
		}
		b.until(`$(".solved")`)
		after, bar := eval[float64](b, bottom), eval[float64](b, `$(".site nav").getBoundingClientRect().top`)
		if after != before || before > bar {
			t.Errorf("%s: the board ends at %v and then at %v, and the screen at %v", l.Slug, before, after, bar)
		}
	}
}

func TestBrowserFindsNoAccessibilityFaultsInListsAndSuccesses(t *testing.T) {
	t.Parallel()
	s := newSite(t, unlimited)
	c, b := s.client(), s.tab(t, device{})
	pages := everyPage(t, c)
	b.adopt(c)
	for _, name := range []string{"me", "people", "offline", "lesson, right", "puzzle, solved", "review, empty"} {
		b.open(pages[name])
		for _, d := range []device{{}, {width: 320, height: 568, dark: true}} {
			b.become(d)
			b.accessible(name)
		}
	}
}

func TestBrowserFiltersAndDeletesGames(t *testing.T) {
	t.Parallel()
	for name, d := range withAndWithoutScript {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			c, b := s.client(), s.tab(t, d)
			c.create("variant", "classic")
			c.create("variant", "wild")
			c.create("variant", "wild")
			b.adopt(c)
			b.open("/games")
			if b.choose("variant", "wild"); d.noJS {
				b.click("#filter")
			}
			b.until(`$$(".games li").length === 2 && location.search.includes("variant=wild")`)
			kept := eval[string](b, `$(".games a").pathname`) // games of one millisecond come in any order
			b.click(".games li:last-child summary")
			b.click(".games li:last-child .danger")
			b.until(`$("#deleted") && $$(".games li").length === 1 && $("#variant").value === "wild"`)
			b.until(`!$(".fresh")`)
			b.click(".games .thumbnail")
			b.until(`location.pathname === %q`, kept)
		})
	}
}

func TestBrowserInvitesFromPeople(t *testing.T) {
	t.Parallel()
	for name, d := range withAndWithoutScript {
		t.Run(name, func(t *testing.T) {
			b := newSite(t).tab(t, d)
			b.open("/")
			b.click(`nav [href="/people"]`)
			b.click("#name")
			b.press("Ann\r")
			b.until(`$("#link") && text("#panel").includes("Ann")`)
			b.open("/people")
			b.click("#start-beside")
			b.says("X to move")
		})
	}
}

func TestBrowserShowsAWrittenMoveOnTheBoard(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b, c := s.tab(t, device{}), s.client()
	review := c.get(c.create("opponent", "friend", "moves", opening) + "/review?wait=1").location()
	classic := c.get(c.create("variant", "classic", "opponent", "friend", "moves", lostByAFork) + "/review?wait=1").location()
	for _, at := range [][2]string{
		{review, "#better [data-move]"}, {review, "#steps [aria-current]"}, {classic, "#better [data-move]"}, {"/analysis", ".lines .rest span"},
	} {
		b.open(at[0])
		b.hover(at[1])
		b.until(`$(".pointed .square").value === $(%q).dataset.move`, at[1])
	}
}
