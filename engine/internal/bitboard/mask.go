package bitboard

import "math/bits"

// A Mask is a set of the nine places of a 3×3 grid, the top-left in bit 0. It
// serves for the squares of a board and for the boards of the game alike.
type Mask uint16

// Full holds all nine places.
const Full Mask = 1<<9 - 1

// Lines holds the eight ways to get three in a row.
var Lines = [8]Mask{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

var lineCount, completing = lineTables()

func lineTables() (count [Full + 1]uint8, completing [Full + 1]Mask) {
	for m := range Full + 1 {
		for _, line := range Lines {
			switch missing := line &^ m; missing.Count() {
			case 0:
				count[m]++
			case 1:
				completing[m] |= missing
			}
		}
	}
	return count, completing
}

// Bit returns the mask that holds one place.
func Bit(place int) Mask { return 1 << (place & 15) }

// Has reports whether m holds a place.
func (m Mask) Has(place int) bool { return m>>(place&15)&1 != 0 }

// Count returns how many places m holds.
func (m Mask) Count() int { return bits.OnesCount32(uint32(m)) }

// First returns the lowest place in m, which must not be empty.
func (m Mask) First() int { return bits.TrailingZeros32(uint32(m)) }

// HasLine reports whether m holds three in a row.
func (m Mask) HasLine() bool { return lineCount[m&Full] != 0 }

// LineCount returns how many of the [Lines] m holds.
func (m Mask) LineCount() int { return int(lineCount[m&Full]) }

// Completing returns the places that would each add a line to m.
func (m Mask) Completing() Mask { return completing[m&Full] }
