package pairing

import "slices"

// A cost is what speaks against a pair, the gravest first. No part is negative.
type cost [4]int64

// evenUp adds Nobody to an odd field.
func evenUp(field []Entrant) []Entrant {
	if len(field)%2 == 1 {
		return append(slices.Clone(field), Nobody)
	}
	return field
}

// weigh turns the costs of all pairs into single numbers, so that no sum of lesser
// parts over a round outweighs one unit of a graver part. Nobody is never a.
func weigh(field []Entrant, costOf func(a, b Entrant) cost) [][]int64 {
	costs := make([][]cost, len(field))
	var largest cost
	for i, a := range field {
		costs[i] = make([]cost, len(field))
		for j := i + 1; j < len(field); j++ {
			costs[i][j] = costOf(a, field[j])
			for part, c := range costs[i][j] {
				largest[part] = max(largest[part], c)
			}
		}
	}
	weights := make([][]int64, len(field))
	for i := range field {
		weights[i] = make([]int64, len(field))
		for j := range field {
			for part, c := range costs[min(i, j)][max(i, j)] {
				weights[i][j] = weights[i][j]*(largest[part]*int64(len(field)/2)+1) + c
			}
		}
	}
	return weights
}

// boards seats the pairs of a matching of a field.
func (all careers) boards(field []Entrant, mate []int) []Board {
	var boards []Board
	for i, j := range mate {
		if i < j {
			b, _ := all.seat(field[i], field[j])
			boards = append(boards, b)
		}
	}
	return boards
}

// cheapest pairs a field at the least total cost. An odd field gets a bye.
func (all careers) cheapest(field []Entrant, costOf func(a, b Entrant) cost) []Board {
	field = evenUp(field)
	return all.boards(field, match(weigh(field, costOf)))
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
