package pairing

import (
	"slices"

	"example.com/uttt/engine"
)

// A Format is a kind of tournament.
type Format string

// The formats.
const (
	Swiss      Format = "swiss"
	RoundRobin Format = "round-robin"
	Arena      Format = "arena"
)

// Formats lists them in menu order.
var Formats = []Format{Swiss, RoundRobin, Arena}

// An Entrant is the number of a player in a tournament.
type Entrant int

// Nobody is the opponent in a bye.
const Nobody Entrant = 0

// A Board is two entrants, by side. In a bye the second is [Nobody].
type Board [2]Entrant

// Bye reports whether the board has only one entrant.
func (b Board) Bye() bool { return b[engine.Second] == Nobody }

// A Bout is a board that has been paired.
type Bout struct {
	Board
	// Round counts from 1.
	Round int
	// Result is [engine.Ongoing] in a bye, and in a game that has no result.
	Result engine.Outcome
}

// PointsFor returns what a bout gives one side: 1 for a win and ½ for a draw. A bye
// is worth a win only in Swiss, where it takes the place of a game.
func (f Format) PointsFor(b Bout, side engine.Side) float64 {
	switch {
	case b.Bye() && f == Swiss && side == engine.First, b.Result == side.Wins():
		return 1
	case b.Result == engine.Draw:
		return 0.5
	}
	return 0
}

// A career is what pairing needs to know of one entrant's bouts.
type career struct {
	points float64
	// met counts the bouts with each opponent, and byes under Nobody.
	met   map[Entrant]int
	games int
	// lead is how many more games were played as the first side than as the second.
	lead         int
	lastSide     engine.Side
	lastOpponent Entrant
}

type careers map[Entrant]career

// careersOf takes bouts in the order in which they were paired.
func careersOf(f Format, bouts []Bout) careers {
	all := careers{}
	for _, b := range bouts {
		for i, e := range b.Board {
			c, side := all[e], engine.Side(i)
			if c.met == nil {
				c.met = map[Entrant]int{}
			}
			c.points += f.PointsFor(b, side)
			c.met[b.Board[side.Other()]]++
			if !b.Bye() {
				c.games++
				c.lead += 1 - 2*i
				c.lastSide, c.lastOpponent = side, b.Board[side.Other()]
			}
			all[e] = c
		}
	}
	return all
}

// unease is the cost of playing a side next: first the imbalance that it leaves,
// and then having the same side twice running.
func (c career) unease(side engine.Side) int64 {
	lead := int64(c.lead + 1 - 2*int(side))
	if c.games > 0 && c.lastSide == side {
		return 3*lead*lead + 1
	}
	return 3 * lead * lead
}

// seat gives two entrants the sides that suit them best, and says what that costs.
func (all careers) seat(a, b Entrant) (Board, int64) {
	if a == Nobody || b == Nobody {
		return Board{a + b, Nobody}, 0
	}
	straight := all[a].unease(engine.First) + all[b].unease(engine.Second)
	if swapped := all[b].unease(engine.First) + all[a].unease(engine.Second); swapped < straight {
		return Board{b, a}, swapped
	}
	return Board{a, b}, straight
}

// gap is the square of a difference in half points, so that two small gaps cost less than one large.
func gap(a, b float64) int64 { return int64(4 * (a - b) * (a - b)) }

// leadersFirst orders boards by their points, with byes last.
func (all careers) leadersFirst(boards []Board) []Board {
	weight := func(b Board) int {
		if b.Bye() {
			return -1
		}
		return int(2 * (all[b[0]].points + all[b[1]].points))
	}
	slices.SortStableFunc(boards, func(a, b Board) int { return weight(b) - weight(a) })
	return boards
}
