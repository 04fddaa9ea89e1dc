package grid

// A key identifies the marks and the side to move of a 3×3 position.
type key uint32

func (p Position) key() key { return key(p.marks[0][0] | p.marks[1][0]<<9 | uint64(p.turn)<<18) }

// A history lists the positions from which a piece was moved, the latest first:
// the only ones that can come again. It is immutable, so positions share it.
type history struct {
	key     key
	earlier *history
}

func (h *history) count(k key) int {
	n := 0
	for ; h != nil; h = h.earlier {
		if h.key == k {
			n++
		}
	}
	return n
}
