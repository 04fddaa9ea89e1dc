package grid

import (
	"iter"
	"math/bits"

	"example.com/uttt/engine"
)

// A squareSet has a bit for each square of the largest board.
type squareSet [4]uint64

func (s squareSet) has(sq engine.Square) bool { return s[sq/64]>>(sq%64)&1 != 0 }

func (s *squareSet) toggle(sq engine.Square) { s[sq/64] ^= 1 << (sq % 64) }

func (s squareSet) count() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// all yields the squares of s in reading order.
func (s squareSet) all() iter.Seq[engine.Square] {
	return func(yield func(engine.Square) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(engine.Square(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
