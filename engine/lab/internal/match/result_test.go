package match

import (
	"math"
	"math/rand/v2"
	"testing"
)

func resultOf(pairs map[[2]int]int) *Result {
	r := new(Result)
	for halves, count := range pairs {
		for range count {
			r.add(halves)
		}
	}
	return r
}

func TestStanding(t *testing.T) {
	for want, pairs := range map[string]map[[2]int]int{
		// The pairs vary as tosses of a coin do, so this is Wilson's interval for 50 of 100.
		"200 games: +100 =0 -100, 50.0% (40.4 to 59.6), Elo +0 (-68 to +68)":     {{2, 2}: 50, {0, 0}: 50},
		"200 games: +200 =0 -0, 100.0% (98.1 to 100.0), Elo +Inf (+687 to +Inf)": {{2, 2}: 100},
		"2 games: +0 =0 -2, 0.0% (0.0 to 65.8), Elo -Inf (-Inf to +113)":         {{0, 0}: 1},
	} {
		if got := resultOf(pairs).Standing(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestIntervalCoversTheTrueScore(t *testing.T) {
	const matches, truth = 2000, 0.65
	random, covered := rand.New(rand.NewPCG(1, 2)), 0
	game := func() int { return []int{2, 2, 2, 2, 1, 1, 1, 1, 1, 0}[random.IntN(10)] }
	for range matches {
		var r Result
		for range 100 {
			r.add([2]int{game(), game()})
		}
		if _, low, high := r.Score(); low <= truth && truth <= high {
			covered++
		}
	}
	if share := float64(covered) / matches; math.Abs(share-0.95) > 0.02 {
		t.Errorf("the interval holds the true score in %.1f%% of matches", 100*share)
	}
}
