// Package book is the opening book of Ultimate under the standard rule: the values
// that the engine found for early positions, each stored once for all its images.
package book

import (
	"cmp"
	_ "embed" // for the shipped book
	"slices"
	"sync"

	"example.com/uttt/engine"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/engine/ultimate"
)

//go:embed ultimate.book
var shippedFile []byte

var shipped = sync.OnceValue(func() entries {
	book, err := decode(shippedFile)
	if err != nil {
		panic(err) // a test decodes it
	}
	return book
})

// entries holds the best line of each position's representative, by its key.
type entries map[string]engine.Line

// Lines returns a line for every legal move, the best first, or nil if the
// position is out of the book.
func Lines(p engine.Position) []engine.Line {
	if p, ok := p.(ultimate.Position); !ok || p.Rule() != ultimate.Standard {
		return nil
	}
	return shipped().lines(p)
}

func (e entries) lines(p engine.Position) (lines []engine.Line) {
	for _, m := range p.Moves() {
		next, _ := p.Play(m) // it is legal
		class := symmetry.Of(next)
		reply, known := e[class.Key]
		if !known {
			return nil
		}
		lines = append(lines, after(m, class.FromLine(reply)[0]))
	}
	slices.SortStableFunc(lines, func(a, b engine.Line) int { return cmp.Compare(b.Value.Chance, a.Value.Chance) })
	return lines
}

// lineLength is how many moves of a line are kept.
const lineLength = 6

// after returns the line in which a reply follows a move.
func after(m engine.Move, reply engine.Line) engine.Line {
	moves := append([]engine.Move{m}, reply.Moves[:min(len(reply.Moves), lineLength-1)]...)
	return engine.Line{Moves: moves, Value: estimate(1 - reply.Value.Chance)}
}
