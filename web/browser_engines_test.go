package web_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"
)

// A window is a browser other than Chromium.
type window struct {
	t    *testing.T
	send driver
}

func (w window) must(c command, parameters map[string]any) {
	w.t.Helper()
	if _, err := w.send(c, parameters); err != nil {
		w.t.Fatal(err)
	}
}

// until waits for an expression to be truthy in a loaded page with no request in flight, and returns it.
func (w window) until(format string, args ...any) json.RawMessage {
	w.t.Helper()
	script := prelude + `return document.readyState === "complete" && !$(".htmx-request") && (` + fmt.Sprintf(format, args...) + ") || false"
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		value, err := w.send(execute, map[string]any{"script": script, "args": []any{}}) // fails during a navigation
		if err == nil && string(value) != "false" {
			return value
		}
		if time.Now().After(deadline) {
			w.t.Fatalf("never true (%v): %s", err, fmt.Sprintf(format, args...))
		}
	}
}

// click presses the mouse where an element is drawn, so it misses one that is covered or has no size.
func (w window) click(selector string) {
	w.t.Helper()
	element := w.until(`!$(".fresh") && ($(%q)?.scrollIntoView({block: "center"}) ?? $(%[1]q))`, selector)
	w.must(perform, map[string]any{"actions": []any{map[string]any{"type": "pointer", "id": "mouse", "actions": []map[string]any{
		{"type": "pointerMove", "origin": element, "x": 0, "y": 0, "duration": 0}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}})
}

func TestBrowsersOfOtherMakersPlayAGameAndReviewIt(t *testing.T) {
	t.Parallel()
	const playable = `#board [name=move]:not([aria-disabled])`
	for name, open := range map[string]func(*testing.T) driver{"Firefox": firefox, "WebKit": webKit} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			w := window{t, open(t)}
			w.must(navigate, map[string]any{"url": s.url})
			w.until(`(b => b.width > 300 && Math.abs(b.width - b.height) < 2)($("#board").getBoundingClientRect())`)
			w.until(`document.documentElement.dataset.loaded = "once"`)
			for over := false; !over; over = string(w.until(`$("#review") ? 1 : $(%q) && 2`, playable)) == "1" {
				before := w.until(`String(%s)`, marks)
				w.click(playable)
				w.until(`%s > Number(%s)`, marks, before)
			}
			if got := string(w.until(`document.documentElement.dataset.loaded ?? "again"`)); got != `"once"` {
				t.Error("a move loaded the page again, so the script does not work")
			}

			w.click("#review")
			w.until(`!!$("#graph")`)
			w.click("#to-start")
			w.until(marks + ` === 0`)
			w.click("#forward")
			w.until(marks + ` === 1`)
		})
	}
}
