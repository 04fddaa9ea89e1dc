package engine_test

import (
	"strconv"
	"strings"
	"testing"

	"example.com/uttt/engine"
)

func TestEachRungKeepsItsValueNameAndNearestLevel(t *testing.T) {
	want := [engine.Rungs]struct {
		stored  engine.Level
		name    string
		nearest engine.Level
	}{
		{4, "1", engine.Easy},
		{1, "easy", engine.Easy},
		{5, "3", engine.Easy},
		{2, "medium", engine.Medium},
		{6, "5", engine.Medium},
		{7, "6", engine.Medium},
		{8, "7", engine.Medium},
		{9, "8", engine.Hard},
		{10, "9", engine.Hard},
		{3, "hard", engine.Hard},
	}
	for i, w := range want {
		rung := i + 1
		l := engine.RungLevel(rung)
		if l != w.stored || l.Rung() != rung || l.String() != w.name || l.Nearest() != w.nearest {
			t.Errorf("rung %d is %d, %q, on rung %d and nearest to %v; want %+v", rung, l, l, l.Rung(), l.Nearest(), w)
		}
		for _, text := range []string{w.name, strings.ToUpper(w.name), strconv.Itoa(rung)} {
			if got, err := engine.ParseLevel(text); got != l || err != nil {
				t.Errorf("%q is read as %v, %v", text, got, err)
			}
		}
	}
}

func TestNothingElseIsALevel(t *testing.T) {
	for _, rung := range []int{-1, 0, engine.Rungs + 1, 258} {
		if l := engine.RungLevel(rung); l != 0 {
			t.Errorf("rung %d is %v", rung, l)
		}
	}
	for _, l := range []engine.Level{0, engine.Rungs + 1, 255} {
		if l.Rung() != 0 || l.Nearest() != 0 || l.String() != "" {
			t.Errorf("%d is %q, on rung %d and nearest to %v", l, l, l.Rung(), l.Nearest())
		}
	}
	for _, text := range []string{"", "0", "11", "-1", "+2", "02", "2 ", "expert"} {
		if l, err := engine.ParseLevel(text); err == nil || !strings.Contains(err.Error(), "1 to 10") {
			t.Errorf("%q is read as %v, %v", text, l, err)
		}
	}
}
