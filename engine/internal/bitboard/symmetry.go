package bitboard

// A Symmetry is one of the rotations and reflections of a square. It acts on
// the boards and on the squares within them together. Zero is the identity.
type Symmetry uint8

// Symmetries is how many there are.
const Symmetries Symmetry = 8

// Place returns where s takes a place of a 3×3 grid.
func (s Symmetry) Place(place int) int {
	row, column := place/3, place%3
	if s&1 != 0 {
		column = 2 - column
	}
	if s&2 != 0 {
		row = 2 - row
	}
	if s&4 != 0 {
		row, column = column, row
	}
	return row*3 + column
}

// Mask returns the image of m.
func (s Symmetry) Mask(m Mask) Mask {
	var image Mask
	for ; m != 0; m &= m - 1 {
		image |= Bit(s.Place(m.First()))
	}
	return image
}

// Board returns the image of b.
func (s Symmetry) Board(b *Board) Board {
	image := Board{Required: s.Mask(b.Required), Side: b.Side, Rule: b.Rule}
	for board, marks := range b.Marks {
		image.Marks[s.Place(board)] = [2]Mask{s.Mask(marks[0]), s.Mask(marks[1])}
	}
	image.Recount()
	return image
}
