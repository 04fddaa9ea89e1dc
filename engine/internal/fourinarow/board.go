// Package fourinarow searches four in a row on a board of up to 5×5.
//
// It asks one question, of each side in turn: how many moves does this side,
// the attacker, need to force a win? A draw is proven when the answer for both
// is "never".
package fourinarow

import "math/bits"

const (
	run        = 4
	maxSquares = 25
	maxLines   = 28
)

// A Set has a bit for each square, in reading order.
type Set uint32

func (s Set) count() int { return bits.OnesCount32(uint32(s)) }

func (s Set) first() int { return bits.TrailingZeros32(uint32(s)) }

// several reports whether s has two squares or more.
func (s Set) several() bool { return s&(s-1) != 0 }

// A Board holds the marks of the side to move and those of its opponent.
type Board struct{ Own, Other Set }

// After returns the board after a move, as the opponent sees it.
func (b Board) After(square int) Board { return Board{b.Other, b.Own | 1<<square} }

func linesOf(size int) []Set {
	var lines []Set
	for start := range size * size {
		for _, d := range [...]struct{ down, right int }{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			row, column := start/size+(run-1)*d.down, start%size+(run-1)*d.right
			if row >= size || column < 0 || column >= size {
				continue
			}
			var line Set
			for i := range run {
				line |= 1 << (start + i*(d.down*size+d.right))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// prospects are the lines that one side can still complete.
type prospects struct {
	gaps    [maxLines]Set // the empty squares of each line
	n       int
	squares Set // in any of them
	wins    Set // that complete one
	need    int // the fewest moves that complete one
}

// survey fills p for the side that has the marks own.
func (p *prospects) survey(lines []Set, own, other Set) {
	p.n, p.squares, p.wins, p.need = 0, 0, 0, never
	for _, line := range lines {
		if line&other != 0 {
			continue
		}
		gap := line &^ own
		p.gaps[p.n] = gap
		p.n++
		p.squares |= gap
		p.need = min(p.need, gap.count())
		if !gap.several() {
			p.wins |= gap
		}
	}
}

// weight doubles with each mark that a line holds; a complete one would weigh 16.
func weight(gap Set) int { return 1 << run >> gap.count() }

// weigh adds to each square the weight of the lines through it, times a factor.
func (p *prospects) weigh(weights *[maxSquares]int, factor int) {
	for _, gap := range p.gaps[:p.n] {
		w := factor * weight(gap)
		for ; gap != 0; gap &= gap - 1 {
			weights[gap.first()] += w
		}
	}
}

// hopeless reports whether the opponent has a simple way to block every line
// that has at most the given number of gaps, even when moving second.
//
// A line with two squares that no other line uses is blocked by answering one
// with the other. The rest are all blocked if they weigh less than half a
// complete line, by the Erdős–Selfridge theorem.
func (p *prospects) hopeless(moves int) bool {
	var buffer [maxLines]Set
	gaps := buffer[:0]
	for _, gap := range p.gaps[:p.n] {
		if gap.count() <= moves {
			gaps = append(gaps, gap)
		}
	}
	for {
		var used, shared Set
		for _, gap := range gaps {
			shared |= used & gap
			used |= gap
		}
		total, unpaired := 0, gaps[:0]
		for _, gap := range gaps {
			if !(gap &^ shared).several() {
				unpaired = append(unpaired, gap)
				total += weight(gap)
			}
		}
		if total < 1<<run/2 {
			return true
		}
		if len(unpaired) == len(gaps) {
			return false
		}
		gaps = unpaired
	}
}
