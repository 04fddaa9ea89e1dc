package symmetry

import (
	"strings"

	"example.com/uttt/engine"
)

// A turn is one of the rotations and reflections of a square: any of the steps
// below, in their order.
type turn uint8

const (
	mirror turn = 1 << iota
	flip
	transpose
	turnCount
)

func (t turn) inverse() turn {
	if steps := t & (mirror | flip); t&transpose != 0 && (steps == mirror || steps == flip) {
		return t ^ (mirror | flip)
	}
	return t
}

// place returns where t takes a place of a size×size grid.
func (t turn) place(place, size int) int {
	row, column := place/size, place%size
	if t&mirror != 0 {
		column = size - 1 - column
	}
	if t&flip != 0 {
		row = size - 1 - row
	}
	if t&transpose != 0 {
		row, column = column, row
	}
	return row*size + column
}

// A shape is a grid of squares or, if nested, of small boards that turn with it.
type shape struct {
	size   int
	nested bool
}

func (s shape) square(t turn, square int) int {
	if s.nested {
		return t.place(square/9, 3)*9 + t.place(square%9, 3)
	}
	return t.place(square, s.size)
}

func (s shape) move(t turn, m engine.Move) engine.Move {
	m.To = engine.Square(s.square(t, int(m.To)))
	if m.From != engine.NoSquare {
		m.From = engine.Square(s.square(t, int(m.From)))
	}
	return m
}

// notation turns a written position, whose squares stand in groups joined by "/".
func (s shape) notation(t turn, text string) string {
	image, group := []byte(text), strings.IndexByte(text, '/')
	for square := range group * group {
		to := s.square(t, square)
		image[to+to/group] = text[square+square/group]
	}
	if required := &image[len(image)-1]; s.nested && *required != '-' {
		*required = '1' + byte(t.place(int(*required-'1'), 3))
	}
	return string(image)
}
