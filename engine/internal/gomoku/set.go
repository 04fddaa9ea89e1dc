package gomoku

import (
	"iter"
	"math/bits"
)

// A pointSet has a bit for each point up to the last one on the board.
type pointSet struct {
	words [6]uint64
	size  int
}

func (s *pointSet) has(p point) bool { return s.words[p/64]>>(p%64)&1 != 0 }

func (s *pointSet) toggle(p point) {
	s.size += 1 - 2*int(s.words[p/64]>>(p%64)&1)
	s.words[p/64] ^= 1 << (p % 64)
}

func (s *pointSet) add(p point) {
	if !s.has(p) {
		s.toggle(p)
	}
}

// first returns the lowest point of s, or noPoint.
func (s *pointSet) first() point {
	for p := range s.all() {
		return p
	}
	return noPoint
}

// all yields the points of s in reading order. The loop may change s if it
// changes it back.
func (s *pointSet) all() iter.Seq[point] {
	return func(yield func(point) bool) {
		for i, word := range &s.words {
			for ; word != 0; word &= word - 1 {
				if !yield(point(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
