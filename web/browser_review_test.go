package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestBrowserStepsThroughALineAndFindsTheBetterMove(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const at = "/analysis/review?variant=classic&moves=1+5+9+3+7+4+8"
	s.client().reviewed(at)
	for name, d := range withAndWithoutScript {
		t.Run(name, func(t *testing.T) {
			b := s.tab(t, d)
			b.open(at)
			b.click("#show-played")
			b.says("Expected: X plays 7. It makes a fork")
			b.until(`$("#board").getBoundingClientRect().top >= 0`)
			b.click(`#best-line [value="1"]`)
			b.says("Suppose O plays 2.")
			b.click("#close-line")
			b.says("O's move 2 is a blunder.")
			b.click("#practise-o")
			b.says("Find a better move.")
			b.click(square("7"))
			b.says("Not 7.")
			b.click(square("6"))
			b.says("Right.")
			b.click("#next")
			b.until(`$("#graph")`)
		})
	}

	b := s.tab(t, device{})
	b.open(at + "&ply=4&played=1")
	b.press(kb.ArrowRight)
	b.says("Expected: X plays 7.")
	for _, state := range []string{"&ply=4", "&ply=4&best=2", "&find=4&hint=1", "&find=4&move=2"} {
		b.open(at + state)
		for _, d := range []device{{}, {width: 320, height: 568, dark: true}} {
			b.become(d)
			b.accessible(state)
		}
	}
}
