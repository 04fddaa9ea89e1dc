package pairing

import "slices"

// PairRoundRobin pairs the next round, or returns nothing once everyone in the field has
// met everyone else. The field is in the order of arrival. Whoever has no game gets a bye.
//
// A field that never changes follows the circle table, which takes the fewest rounds
// and shares the sides evenly. After a change, each round has as many games as it can,
// for those who have the most still to play.
func PairRoundRobin(field []Entrant, bouts []Bout) []Board {
	all := careersOf(RoundRobin, bouts)
	left := all.gamesLeft(field)
	if len(left) == 0 {
		return nil
	}
	if round, ok := nextByTable(field, bouts); ok {
		return all.leadersFirst(round)
	}
	most := int64(len(field) * len(field))
	var games, byes []Board
	for _, b := range all.cheapest(field, func(a, b Entrant) cost {
		if b == Nobody || all[a].met[b] > 0 {
			return cost{1, 2 * most}
		}
		_, unease := all.seat(a, b)
		return cost{0, 2*most - int64(left[a]*left[a]+left[b]*left[b]), unease}
	}) {
		switch {
		case b.Bye():
			byes = append(byes, b)
		case all[b[0]].met[b[1]] > 0:
			byes = append(byes, Board{b[0]}, Board{b[1]})
		default:
			games = append(games, b)
		}
	}
	return all.leadersFirst(append(games, byes...))
}

// RoundsLeft is the fewest rounds in which a round robin can end after these bouts.
func RoundsLeft(field []Entrant, bouts []Bout) (rounds int) {
	left, seats := careersOf(RoundRobin, bouts).gamesLeft(field), 0
	for _, games := range left {
		rounds, seats = max(rounds, games), seats+games
	}
	if perRound := len(left) / 2 * 2; perRound > 0 {
		rounds = max(rounds, (seats+perRound-1)/perRound)
	}
	return rounds
}

// gamesLeft counts the opponents that each entrant has yet to meet, if any.
func (all careers) gamesLeft(field []Entrant) map[Entrant]int {
	left := map[Entrant]int{}
	for _, a := range field {
		for _, b := range field {
			if a != b && all[a].met[b] == 0 {
				left[a]++
			}
		}
	}
	return left
}

// nextByTable returns the table's next round, if the bouts are its earlier ones.
func nextByTable(field []Entrant, bouts []Bout) ([]Board, bool) {
	field = evenUp(field)
	played := len(bouts) / (len(field) / 2)
	if played >= len(field)-1 || len(bouts)%(len(field)/2) != 0 {
		return nil, false
	}
	for _, b := range bouts {
		if b.Round > played || !slices.Contains(tableRound(field, b.Round-1), b.Board) {
			return nil, false
		}
	}
	return tableRound(field, played), true
}

// tableRound seats an even field round a circle, with the last at its centre. Each round
// one entrant meets the centre, and the others pair off across the circle.
func tableRound(field []Entrant, round int) []Board {
	circle := len(field) - 1
	boards := []Board{{field[round], field[circle]}}
	if round%2 == 1 && !boards[0].Bye() {
		slices.Reverse(boards[0][:])
	}
	for step := 1; step <= circle/2; step++ {
		b := Board{field[(round+step)%circle], field[(round+circle-step)%circle]}
		if step%2 == 1 {
			slices.Reverse(b[:])
		}
		boards = append(boards, b)
	}
	return boards
}
