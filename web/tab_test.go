package web_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"example.com/uttt/engine/lab"
	"example.com/uttt/web/internal/pgtest"
)

// homeNetwork is a name that the browser resolves to loopback. Unlike localhost
// it is not a secure context, so it behaves as plain HTTP on a home network does.
const homeNetwork = "uttt.test"

var closeBrowser = func() {}

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == asLab {
		os.Exit(lab.Main(context.Background(), os.Args[2:], os.Stdin, os.Stdout, os.Stderr))
	}
	pgtest.Main(m)
	closeBrowser()
}

// browser starts the one Chromium that all tests share.
var browser = sync.OnceValues(func() (context.Context, error) {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 {
		return nil, fmt.Errorf("none of %v is on the PATH: %w", names, exec.ErrNotFound)
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(names[found]), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("accept-lang", "en-US"),
		chromedp.Flag("host-resolver-rules", "MAP "+homeNetwork+" 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"),
		// Headless Chromium has no mouse unless it is told so.
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"),
	)...)
	ctx, stop := chromedp.NewContext(allocator)
	closeBrowser = func() { stop(); stopAllocator() }
	return ctx, chromedp.Do(ctx)
})

// missing skips a test for want of a program, except in CI.
func missing(t testing.TB, why error) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// A device is how a tab is set up. The zero device is a laptop.
type device struct {
	width, height             int64
	touch, dark, forced, noJS bool
	// old lacks what our scripts need, so the page's own policy is to refuse them.
	old bool
}

var phone = device{width: 360, height: 640, touch: true}

// A tab is a browser context with cookies of its own. A script error or a
// breach of the content security policy fails the test.
type tab struct {
	t      *testing.T
	ctx    context.Context
	origin string
	device device
}

func (s *site) tab(t *testing.T, d device) *tab {
	t.Helper()
	shared, err := browser()
	if err != nil {
		missing(t, err)
	}
	ctx, closeTab := chromedp.NewContext(shared, chromedp.WithNewBrowserContext())
	b := &tab{t: t, ctx: ctx, origin: strings.Replace(s.url, "127.0.0.1", homeNetwork, 1)}
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	var listening sync.WaitGroup
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || !d.old && strings.Contains(message.Text, "Content Security Policy") {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	})
	t.Cleanup(func() { closeTab(); listening.Wait() })
	b.become(d)
	if d.old {
		b.beforeEachPage(`CSS.supports = () => false`)
	}
	return b
}

func (b *tab) become(d device) {
	b.t.Helper()
	if d.width == 0 {
		d.width, d.height = 1366, 768
	}
	b.device = d
	var options []chromedp.EmulateViewportOption
	if d.touch {
		options = append(options, chromedp.EmulateTouch, chromedp.EmulateMobile)
	}
	b.do(chromedp.EmulateViewport(d.width, d.height, options...))
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: d.noJS})
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: map[bool]string{true: "dark", false: "light"}[d.dark]},
		{Name: "forced-colors", Value: map[bool]string{true: "active", false: "none"}[d.forced]},
	}})
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.origin + path))
	// htmx starts on a timer, and a key that beats it posts a plain form.
	b.poll(`!window.htmx || !$("[hx-boost=true]") || $("[data-htmx-powered]")`)
}

// create starts a game from names and values in turn, opens it and returns its path.
func (b *tab) create(fields ...string) string {
	b.t.Helper()
	form := url.Values{}
	for pair := range slices.Chunk(fields, 2) {
		form.Add(pair[0], pair[1])
	}
	b.open("/")
	path := eval[string](b, `fetch("/games", {method: "POST", body: new URLSearchParams(%q)}).then(r => new URL(r.url).pathname)`, form.Encode())
	b.open(path)
	return path
}

// prelude gives every expression $, $$ and text, which tidies spaces.
const prelude = `var $ = s => document.querySelector(s), $$ = s => [...document.querySelectorAll(s)],
	text = s => $(s)?.textContent.replace(/\s+/g, " ").trim() ?? "";`

func try[T any](b *tab, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T]("(() => {"+prelude+"return "+expression+"})()", chromedp.EvalAwaitPromise))
}

// eval returns the value of an expression, which works with JavaScript off too.
func eval[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	value, err := try[T](b, fmt.Sprintf(format, args...))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// until waits for an expression to be true of a loaded page with no request in flight.
func (b *tab) until(format string, args ...any) {
	b.t.Helper()
	b.poll(`document.readyState === "complete" && !$(".htmx-request") && (` + fmt.Sprintf(format, args...) + ")")
}

func (b *tab) poll(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		ok, err := try[bool](b, "!!("+expression+")") // fails during a navigation
		if ok {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("never true (%v): %s\nstatus: %s", err, expression, eval[string](b, `text("[role=status]")`))
		}
	}
}

// says waits for a phrase in the status line.
func (b *tab) says(phrase string) {
	b.t.Helper()
	b.until(`text("[role=status]").includes(%q)`, phrase)
}

// square is the selector for the square that plays a move.
func square(move string) string { return fmt.Sprintf(`#board [name=move][value=%q]`, move) }

// centre waits until the page has its styles and an element takes taps, scrolls to it and returns its middle.
func (b *tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	b.poll(fmt.Sprintf(`document.readyState === "complete" && $(%q) && !$(%[1]q).closest(".fresh")`, selector))
	point := eval[[2]float64](b, `(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})($(%q))`, selector)
	return point[0], point[1]
}

// click clicks an element, or taps it on a touch screen.
func (b *tab) click(selector string) {
	b.t.Helper()
	if x, y := b.centre(selector); b.device.touch {
		b.do(chromedp.TapXY(x, y))
	} else {
		b.do(chromedp.MouseClickXY(x, y))
	}
}

// unfold clicks a summary, and waits for the event on which the page scrolls its fold into view.
func (b *tab) unfold(summary string) {
	b.t.Helper()
	b.poll(fmt.Sprintf(`$(%q)`, summary))
	eval[bool](b, `(document.addEventListener("toggle", () => window.unfolded = true, {capture: true, once: true}), window.unfolded = false)`)
	b.click(summary)
	b.poll(`window.unfolded`)
}

func (b *tab) hover(selector string) {
	b.t.Helper()
	x, y := b.centre(selector)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

// press types keys, given as text or as constants of package kb.
func (b *tab) press(keys ...string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// choose picks an option of a menu.
func (b *tab) choose(menu, value string) {
	b.t.Helper()
	eval[bool](b, `(e => { e.value = %q; return e.dispatchEvent(new Event("change", {bubbles: true})) })($("select[name=%s]"))`, value, menu)
}

// accessible fails on any axe violation, a repeated ID, or a page wider than the screen.
func (b *tab) accessible(what string) {
	b.t.Helper()
	axe, err := os.ReadFile("../.ci/node_modules/axe-core/axe.min.js")
	if err != nil {
		missing(b.t, fmt.Errorf(`run "npm install --prefix .ci" for axe: %w`, err))
	}
	if !eval[bool](b, `!!window.axe`) {
		if _, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](string(axe)+";true")); err != nil {
			b.t.Fatal(err)
		}
	}
	faults := eval[[]string](b, `axe.run({resultTypes: ["violations"], preload: false, rules: {"target-size": {enabled: true}}}).then(r => [
		...r.violations.map(v => v.id + " at " + v.nodes[0].target + ": " + v.nodes[0].failureSummary),
		...$$("[id]").filter(e => document.getElementById(e.id) !== e).map(e => "repeated ID " + e.id),
		...(document.documentElement.scrollWidth > %d ? ["the page scrolls sideways"] : []),
	])`, b.device.width)
	for _, fault := range faults {
		b.t.Errorf("%s on %+v: %s", what, b.device, fault)
	}
}

// adopt makes the tab the same visitor as a client.
func (b *tab) adopt(c *client) {
	b.t.Helper()
	address, _ := url.Parse(c.url)
	for _, cookie := range c.http.Jar.Cookies(address) {
		call(b, network.SetCookie, network.SetCookieParams{Name: cookie.Name, Value: cookie.Value, URL: b.origin})
	}
}
