package fourinarow

import "example.com/uttt/engine/internal/meter"

// never is more moves than any side can make.
const never = 15

// A Solver searches boards of one size. It serves one goroutine at a time.
type Solver struct {
	lines []Set
	full  Set
	table []entry
	meter *meter.Meter
}

// An entry bounds the moves that the side to move needs to win. It packs the
// board, the lower bound and the upper bound into one word.
type entry uint64

// New returns a solver for a board of 4 or 5 squares a side. Its table takes
// 64 KB or 2 MB.
func New(size int) *Solver {
	entries := 1 << 13
	if size > run {
		entries = 1 << 18
	}
	return &Solver{lines: linesOf(size), full: 1<<(size*size) - 1, table: make([]entry, entries)}
}

func (s *Solver) empty(b Board) Set { return s.full &^ (b.Own | b.Other) }

func (s *Solver) slot(b Board) (slot *entry, key entry) {
	key = entry(b.Own)<<maxSquares | entry(b.Other)
	return &s.table[key*0x9e3779b97f4a7c15>>40&entry(len(s.table)-1)], key
}

// attack says how many moves the side to move needs to force a win. A result up
// to limit is enough to win; any other is the least that could be. Once the
// meter is out, only the first kind can be trusted.
func (s *Solver) attack(b Board, limit int) int {
	slot, key := s.slot(b)
	least, enough := 1, never
	if *slot>>8 == key && *slot != 0 {
		least, enough = int(*slot>>4&15), int(*slot&15)
	}
	switch {
	case enough <= limit:
		return enough
	case least > limit:
		return least
	}
	moves := s.tryAttacks(b, limit)
	switch {
	case moves <= limit:
		enough = moves
	case s.meter.Out():
		return moves
	case moves > (s.empty(b).count()+1)/2:
		least, moves = never, never
	default:
		least = moves
	}
	*slot = key<<8 | entry(least)<<4 | entry(enough)
	return moves
}

func (s *Solver) tryAttacks(b Board, limit int) int {
	var own, other prospects
	own.survey(s.lines, b.Own, b.Other)
	if own.wins != 0 {
		return 1
	}
	other.survey(s.lines, b.Other, b.Own)
	switch {
	case other.wins.several(), own.hopeless(run):
		return never
	case limit < run && own.hopeless(limit), !s.meter.Spend():
		return limit + 1
	}
	var weights [maxSquares]int
	own.weigh(&weights, 1)
	best := never
	for squares := candidates(&own, &other); squares != 0 && best > limit; {
		square := takeHeaviest(&squares, &weights)
		best = min(best, 1+s.defend(b.After(square), limit-1))
	}
	return best
}

// defend is like attack, but counts the moves of the side that has just moved,
// and has not yet won.
func (s *Solver) defend(b Board, limit int) int {
	var own, other prospects
	own.survey(s.lines, b.Own, b.Other)
	other.survey(s.lines, b.Other, b.Own)
	switch {
	case own.wins != 0, other.n == 0:
		return never
	case other.wins.several():
		return 1
	case other.need > limit:
		return other.need
	case !s.meter.Spend():
		return limit + 1
	}
	var weights [maxSquares]int
	other.weigh(&weights, 4)
	own.weigh(&weights, 1)
	worst := 0
	for squares := candidates(&own, &other); squares != 0 && worst <= limit; {
		square := takeHeaviest(&squares, &weights)
		worst = max(worst, s.attack(b.After(square), limit))
	}
	return worst
}

// candidates returns the moves worth trying: a forced block, or else the
// squares that matter to a line. A mark never harms its owner, so any of those
// is as good as a square that does not.
func candidates(own, other *prospects) Set {
	if other.wins != 0 {
		return other.wins
	}
	return own.squares | other.squares
}

func takeHeaviest(squares *Set, weights *[maxSquares]int) int {
	best := squares.first()
	for rest := *squares; rest != 0; rest &= rest - 1 {
		if square := rest.first(); weights[square] > weights[best] {
			best = square
		}
	}
	*squares &^= 1 << best
	return best
}
