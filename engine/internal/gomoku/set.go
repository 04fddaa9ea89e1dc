package gomoku

import (
	"iter"
	"math/bits"
)

// A pointSet has a bit for each point.
type pointSet [points / 64]uint64

func (s *pointSet) has(p point) bool { return s[p/64]>>(p%64)&1 != 0 }
func (s *pointSet) add(p point)      { s[p/64] |= 1 << (p % 64) }
func (s *pointSet) toggle(p point)   { s[p/64] ^= 1 << (p % 64) }
func (s *pointSet) any() bool        { return s[0]|s[1]|s[2]|s[3] != 0 }

func (s *pointSet) size() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// include adds the points of t to s.
func (s *pointSet) include(t *pointSet) {
	s[0], s[1], s[2], s[3] = s[0]|t[0], s[1]|t[1], s[2]|t[2], s[3]|t[3]
}

// keep takes from s the points that are not in t.
func (s *pointSet) keep(t *pointSet) {
	s[0], s[1], s[2], s[3] = s[0]&t[0], s[1]&t[1], s[2]&t[2], s[3]&t[3]
}

// first returns the lowest point of s, or noPoint.
func (s *pointSet) first() point {
	for p := range s.all() {
		return p
	}
	return noPoint
}

// all yields the points of s in reading order.
func (s *pointSet) all() iter.Seq[point] {
	return func(yield func(point) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(point(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
