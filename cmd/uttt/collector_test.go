package main

import "testing"

func TestGarbageFollowsWhatMustBeScanned(t *testing.T) {
	for _, c := range []struct {
		what          string
		scanned, live uint64
		want          int
	}{
		{"before the first collection", 0, 0, 200},
		{"a class, and the engine's tables", 10, 100, 15},
		{"a thousand against the computer", 45, 185, 15},
		{"a crowd of sockets", 160, 300, 40},
		{"tables for many cores", 20, 1000, 10},
	} {
		if got := gcPercent(c.scanned<<20, c.live<<20); got != c.want {
			t.Errorf("%s: got %d%%, want %d%%", c.what, got, c.want)
		}
	}
}
