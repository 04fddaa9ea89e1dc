package grid

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/uttt/engine"
)

// foresight returns how many plies a level looks ahead for one move on a board
// of up to 5×5. One ply takes a win, two block a line, three make a fork and
// four prevent one.
func foresight(level engine.Level, random *rand.Rand) int {
	switch level {
	case engine.Easy:
		return [...]int{1, 2, 2}[random.IntN(3)]
	case engine.Medium:
		return [...]int{3, 4, 5, 6}[random.IntN(4)]
	}
	return math.MaxInt
}

// shuffle puts items in a random order, in which the chance of coming before
// another is in proportion to an item's weight.
func shuffle[T any](items []T, random *rand.Rand, weight func(T) float64) {
	type entrant struct {
		item T
		time float64
	}
	race := make([]entrant, len(items))
	for i, item := range items {
		race[i] = entrant{item, random.ExpFloat64() / weight(item)}
	}
	slices.SortStableFunc(race, func(a, b entrant) int { return cmp.Compare(a.time, b.time) })
	for i := range race {
		items[i] = race[i].item
	}
}
