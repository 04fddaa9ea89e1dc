// Package gomoku searches five or more in a row on 15×15.
//
// The board knows, for every empty square, what shape each side would make by
// playing there. Those shapes order the moves, give the evaluation and tell the
// search when a reply is forced.
package gomoku

import (
	"math/bits"
	"sync"
)

// A shape is what a stone makes along one line. One more stone can turn a shape
// into the one two steps above it.
type shape uint8

const (
	nothing shape = iota
	two
	openTwo
	three
	openThree
	four     // one square completes five
	openFour // two squares do
	five

	shapeBits = 3
)

// reach is how far along a line a stone matters.
const reach = 4

// A window describes the four squares on either side of a square, in order
// along a line: a low bit for a stone of X, a high bit for one of O, and both
// for a square off the board.
type window uint16

// shapes packs the shape in each of the four directions.
type shapes uint16

func (s shapes) along(direction int) shape { return shape(s >> (shapeBits * direction) & 7) }

func (s shapes) with(direction int, to shape) shapes {
	shift := shapeBits * direction & 15
	return s&^(7<<shift) | shapes(to)<<shift
}

// A threat is what a move forces.
type threat uint8

const (
	quiet       threat = iota
	makesFour          // the opponent must block
	makesDouble        // an open four or two fours: no block is enough
	makesFive
	threats
)

// A rating sums up the shapes that a side would make on a square.
type rating struct {
	worth  int16 // to the evaluation, while the square stays empty
	threat threat
}

type tables struct {
	shapes  [1 << 16][2]shape // by window and side
	ratings [1 << (4 * shapeBits)]rating
}

var loadTables = sync.OnceValue(func() *tables {
	t := new(tables)
	// A window with one more stone has a higher index, so it is filled in first.
	for w := len(t.shapes) - 1; w >= 0; w-- {
		own, blocked := uint8(w)&^uint8(w>>8), uint8(w>>8)
		s := t.shapeOf(window(w), own, blocked)
		t.shapes[w][0] = s
		t.shapes[bits.ReverseBytes16(uint16(w))][1] = s
	}
	for s := range t.ratings {
		t.ratings[s] = rate(shapes(s))
	}
	return t
})

// shapeOf returns the shape that X makes in the middle of a window.
func (t *tables) shapeOf(w window, own, blocked uint8) shape {
	if 1+bits.LeadingZeros8(^(own<<reach))+bits.TrailingZeros8(^(own>>reach)) >= 5 {
		return five
	}
	best, fives := nothing, 0
	for empty := ^(own | blocked); empty != 0; empty &= empty - 1 {
		next := t.shapes[w|window(empty&-empty)][0]
		best = max(best, next)
		if next == five {
			fives++
		}
	}
	switch {
	case fives > 1:
		return openFour
	case fives == 1:
		return four
	case best >= three:
		return best - 2
	}
	return nothing
}

var shapeWorth = [...]int16{two: 1, openTwo: 4, three: 4, openThree: 14, four: 14, openFour: 40, five: 60}

func rate(s shapes) rating {
	var r rating
	var n [five + 1]int16
	for direction := range 4 {
		n[s.along(direction)]++
		r.worth += shapeWorth[s.along(direction)]
	}
	// Shapes that cross are worth more than their sum.
	forcing, building := n[openThree]+n[four]+n[openFour], n[openTwo]+n[three]
	switch {
	case forcing > 1:
		r.worth += 60
	case forcing == 1:
		r.worth += 10 * building
	case building > 1:
		r.worth += 3 * (building - 1)
	}
	switch {
	case n[five] > 0:
		r.threat = makesFive
	case n[openFour] > 0 || n[four] > 1:
		r.threat = makesDouble
	case n[four] > 0:
		r.threat = makesFour
	}
	return r
}
