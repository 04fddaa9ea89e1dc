package search

import (
	"math/bits"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/hugepage"
)

// A table remembers positions by key, one to a slot.
type table[Entry any] struct {
	slots []Entry
	shift uint8
}

// maxBits makes the links of the estimates take 1 MB at most, and the proofs 4 MB.
const maxBits = 18

// tableBits sizes a table for a search of so many nodes, so that a short search has
// little to clear.
func tableBits(nodes int) int { return min(max(bits.Len(uint(nodes/8)), 8), maxBits) }

// reset empties the table and sizes it.
func (t *table[Entry]) reset(nodes int) {
	size := tableBits(nodes)
	if cap(t.slots) < 1<<size {
		t.slots = hugepage.Make[Entry](1 << maxBits)
	}
	t.slots, t.shift = t.slots[:1<<size], uint8(64-size)
	clear(t.slots)
}

func (t *table[Entry]) slot(key uint64) *Entry { return &t.slots[key>>(t.shift&63)] }

// A proof is what the solver knows of a position: bounds on its score, counted
// from there, and the move that reaches the lower one.
type proof struct {
	key       uint64
	low, high int16
	move      bitboard.Move
}

// bounds returns the proof's for the position at a ply.
func (p *proof) bounds(ply int) (low, high Score) {
	return Score(p.low).later(-ply), Score(p.high).later(-ply)
}
