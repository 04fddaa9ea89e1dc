package pairing

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	// largestForesight is the largest field that is searched for dead ends. No field can
	// meet one until it has played half as many rounds as it has entrants.
	largestForesight = 12
	// foresightSteps bounds that search.
	foresightSteps = 200_000
)

// strangers holds, for each place in a field, a bit for every place that it has not met.
type strangers [largestForesight]uint16

func (s strangers) after(mate []int) strangers {
	for i, j := range mate {
		s[i] &^= 1 << j
	}
	return s
}

// A foresight searches the rounds to come.
type foresight struct{ size, steps int }

// rounds calls use with every round of strangers until it returns true, and reports whether it did.
func (f *foresight) rounds(s strangers, use func(mate []int) bool) bool {
	mate := make([]int, f.size)
	var pairUp func(free uint16) bool
	pairUp = func(free uint16) bool {
		if free == 0 {
			return use(mate)
		}
		i := bits.TrailingZeros16(free)
		for others := s[i] & free; others != 0 && f.steps < foresightSteps; others &= others - 1 {
			j := bits.TrailingZeros16(others)
			f.steps++
			if mate[i], mate[j] = j, i; pairUp(free &^ (1<<i | 1<<j)) {
				return true
			}
		}
		return false
	}
	return pairUp(1<<f.size - 1)
}

// lasts reports whether so many rounds can be found in which nobody meets twice.
func (f *foresight) lasts(s strangers, rounds int) bool {
	return rounds <= 0 || f.rounds(s, func(mate []int) bool { return f.lasts(s.after(mate), rounds-1) })
}

// avoidDeadEnd returns the lightest round after which the others need no second meeting,
// or else best. Six who have met as two teams of three are such a dead end: each has two
// opponents left, but no round can be made of them.
func (all careers) avoidDeadEnd(field []Entrant, weights [][]int64, best []int, roundsAfter int) []int {
	var s strangers
	for i, a := range field {
		for j, b := range field {
			if i != j && all[a].met[b] == 0 {
				s[i] |= 1 << j
			}
		}
		roundsAfter = min(roundsAfter, bits.OnesCount16(s[i])-1)
	}
	f := foresight{size: len(field)}
	if f.lasts(s.after(best), roundsAfter) {
		return best
	}
	type candidate struct {
		mate   []int
		weight int64
	}
	var candidates []candidate
	f.rounds(s, func(mate []int) bool {
		c := candidate{mate: slices.Clone(mate)}
		for i, j := range mate {
			c.weight += weights[i][j]
		}
		candidates = append(candidates, c)
		return false
	})
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.weight, b.weight) })
	for _, c := range candidates {
		if f.lasts(s.after(c.mate), roundsAfter) {
			return c.mate
		}
	}
	return best
}
