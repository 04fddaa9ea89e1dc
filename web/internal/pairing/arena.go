package pairing

import "slices"

// PairArena pairs those who wait, of whom the first has waited longest. Two who have
// just played each other are paired again only if both are impatient. It makes as many
// games as it can, and leaves out whoever came last. Then it prefers new opponents,
// close scores and even sides, in that order.
func PairArena(waiting []Entrant, bouts []Bout, impatient func(Entrant) bool) []Board {
	all := careersOf(Arena, bouts)
	tooSoon := func(a, b Entrant) bool {
		return all[a].lastOpponent == b && all[b].lastOpponent == a && (!impatient(a) || !impatient(b))
	}
	boards := all.cheapest(waiting, func(a, b Entrant) cost {
		if b == Nobody {
			return cost{int64(len(waiting) - slices.Index(waiting, a))}
		}
		_, unease := all.seat(a, b)
		// Scores and sides are capped, which keeps a long arena's weights within 64 bits.
		return cost{oneIf(tooSoon(a, b)) * int64(len(waiting)), min(int64(all[a].met[b]), 9), min(gap(all[a].points, all[b].points), 400), min(unease, 400)}
	})
	return all.leadersFirst(slices.DeleteFunc(boards, func(b Board) bool { return b.Bye() || tooSoon(b[0], b[1]) }))
}
