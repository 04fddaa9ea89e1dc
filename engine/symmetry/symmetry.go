// Package symmetry treats a position and its rotations and reflections as one, so
// that work keyed by position is done once and equal moves get equal values.
package symmetry

import (
	"cmp"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
	"example.com/uttt/engine/ultimate"
)

// A Class is a position together with the one image that stands for it and for
// all its other images: the representative.
type Class struct {
	// Key is the representative in the variant's notation. Like the notation, it
	// names neither the variant nor the earlier positions of a game of Morris.
	Key string

	shape shape
	// turns each take the position to the representative. There are several if
	// it is its own mirror image.
	turns []turn
}

// Of returns the class of a position of any variant.
func Of(p engine.Position) Class {
	text := p.String()
	c := Class{Key: text}
	switch p := p.(type) {
	case ultimate.Position:
		c.shape = shape{size: 3, nested: true}
	case grid.Position:
		c.shape = shape{size: p.Size()}
	default:
		return Class{Key: text, shape: shape{size: 1}, turns: []turn{0}}
	}
	for t := range turnCount {
		switch image := c.shape.notation(t, text); strings.Compare(image, c.Key) {
		case -1:
			c.Key, c.turns = image, append(c.turns[:0], t)
		case 0:
			c.turns = append(c.turns, t)
		}
	}
	return c
}

// To returns a move of the position as a move of the representative. Moves that
// are images of each other give the same one.
func (c Class) To(m engine.Move) engine.Move {
	least := c.shape.move(c.turns[0], m)
	for _, t := range c.turns[1:] {
		if image := c.shape.move(t, m); compare(image, least) < 0 {
			least = image
		}
	}
	return least
}

// From returns every move of the position that a move of the representative
// stands for, in the order of their squares.
func (c Class) From(m engine.Move) []engine.Move {
	var moves []engine.Move
	for _, line := range c.FromLine(engine.Line{Moves: []engine.Move{m}}) {
		moves = append(moves, line.Moves[0])
	}
	return moves
}

// FromLine is [Class.From] for the first move of a line. The rest turns with it.
func (c Class) FromLine(line engine.Line) []engine.Line {
	images := make([]engine.Line, len(c.turns))
	for i, t := range c.turns {
		images[i].Value = line.Value
		for _, m := range line.Moves {
			images[i].Moves = append(images[i].Moves, c.shape.move(t.inverse(), m))
		}
	}
	slices.SortStableFunc(images, func(a, b engine.Line) int { return compare(a.Moves[0], b.Moves[0]) })
	return slices.CompactFunc(images, func(a, b engine.Line) bool { return a.Moves[0] == b.Moves[0] })
}

func compare(a, b engine.Move) int {
	return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
}
