package pairing

// PairSwiss pairs a round, after which so many are still to come. Of all ways to pair
// the field it takes the best by these tests, in order:
//
//  1. The fewest second meetings and second byes. In a field of up to 12, a round that
//     would force one later counts as having one.
//  2. No bye for a latecomer who has yet to play.
//  3. The closest scores, by the sum of squared gaps. The bye stands for the lowest score.
//  4. The most even sides, and then the fewest entrants with the same side twice running.
//
// The order of the field settles ties. The leaders' board comes first, and any bye last.
func PairSwiss(field []Entrant, bouts []Bout, roundsAfter int) []Board {
	all := careersOf(Swiss, bouts)
	costOf := all.swissCost(field)
	field = evenUp(field)
	weights := weigh(field, costOf)
	mate := match(weights)
	if len(field) <= largestForesight {
		mate = all.avoidDeadEnd(field, weights, mate, roundsAfter)
	}
	return all.leadersFirst(all.boards(field, mate))
}

func (all careers) swissCost(field []Entrant) func(a, b Entrant) cost {
	var lowest float64
	for i, e := range field {
		if i == 0 || all[e].points < lowest {
			lowest = all[e].points
		}
	}
	return func(a, b Entrant) cost {
		repeats := int64(all[a].met[b])
		if b == Nobody {
			return cost{repeats, oneIf(all[a].games == 0), gap(all[a].points, lowest), 0}
		}
		_, unease := all.seat(a, b)
		return cost{repeats, 0, gap(all[a].points, all[b].points), unease}
	}
}
