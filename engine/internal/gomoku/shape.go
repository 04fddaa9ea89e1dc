// Package gomoku searches five or more in a row on 15×15.
//
// The board knows, for every empty square, what shape each side would make by
// playing there. Those shapes tell the search when a reply is forced, and with
// [Weights] learnt from self-play they judge positions and order moves.
package gomoku

import "math/bits"

// A shape is what a stone makes along one line. The name says how many stones
// of a five it has; an open shape can become an open four, and a wider one can
// grow in more ways.
type shape uint8

const (
	dead shape = iota // there is no room for five
	one
	openOne
	two
	openTwo
	wideTwo
	widestTwo
	three
	looseThree // more than two squares make it a four
	openThree
	wideThree
	four     // one square completes five
	openFour // two squares do
	five
	shapeCount
)

// reach is how far along a line a stone matters.
const reach = 4

// A window describes the four squares on either side of a square, in order
// along a line and in two bits each: the low for a stone of X, the high for one
// of O, and both for a square off the board.
type window uint16

const lowBits = 0x5555

// windowAt returns the window around the fifth square of a stretch of line.
func windowAt(stretch uint64) window { return window(stretch&0xff | stretch>>2&0xff00) }

// A shapeTable holds, for each window, X's shape in the low four bits and O's in the high.
type shapeTable [1 << 16]uint8

func (t *shapeTable) fill() {
	// A window with one more stone has a higher index, so it is filled in first.
	for i := len(t) - 1; i >= 0; i-- {
		w := window(i)
		s := t.shapeOf(w)
		t[w] |= uint8(s)
		t[w&lowBits<<1|w>>1&lowBits] |= uint8(s) << 4
	}
}

// shapeOf returns the shape that X makes in the middle of a window.
func (t *shapeTable) shapeOf(w window) shape {
	others := uint16(^(w &^ (w >> 1)) & lowBits)
	if 1+bits.LeadingZeros16(others<<8|0x40)/2+bits.TrailingZeros16(others>>8|0x100)/2 >= 5 {
		return five
	}
	var ways [shapeCount]int
	for empty := ^(w | w>>1) & lowBits; empty != 0; empty &= empty - 1 {
		ways[t[w|empty&-empty]&15]++
	}
	threes := ways[openThree] + ways[wideThree]
	switch {
	case ways[five] > 0:
		return four + shape(min(ways[five]-1, 1))
	case ways[openFour] > 0:
		return openThree + shape(min(ways[openFour]-1, 1))
	case ways[four] > 2:
		return looseThree
	case ways[four] > 0:
		return three
	case threes > 0:
		return openTwo + shape(min(max(threes-2, 0), 2))
	case ways[three]+ways[looseThree] > 0:
		return two
	case ways[openTwo]+ways[wideTwo]+ways[widestTwo] > 0:
		return openOne
	case ways[two] > 0:
		return one
	}
	return dead
}

// shapes packs the shape in each of the four directions.
type shapes uint16

func (s shapes) along(direction int) shape { return shape(s >> (4 * direction) & 15) }

// A threat is what a move forces, the least first.
type threat uint8

const (
	quiet threat = iota
	builds
	makesThree        // an open one
	makesThreeAndMore // and builds along another line
	makesTwoThrees
	makesFour        // the opponent must block
	makesFourAndMore // and prepares another four
	makesFourAndThree
	makesDouble // an open four or two fours: no block is enough
	makesFive
	threats
)

// threatOf returns what a move forces, given its two best shapes.
func threatOf(best, second shape) threat {
	switch {
	case best == five:
		return makesFive
	case best == openFour || second == four:
		return makesDouble
	case best == four && second >= openThree:
		return makesFourAndThree
	case best == four && second >= three:
		return makesFourAndMore
	case best == four:
		return makesFour
	case second >= openThree:
		return makesTwoThrees
	case best >= openThree && second >= openTwo:
		return makesThreeAndMore
	case best >= openThree:
		return makesThree
	case best >= three || second >= openTwo:
		return builds
	}
	return quiet
}
