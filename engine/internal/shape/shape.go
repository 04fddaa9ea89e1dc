// Package shape numbers the states of a small board, as one player sees it.
//
// Two boards have the same shape when they have the same empty squares and the
// same ways left for each player to win, whichever marks brought that about.
// They are then interchangeable for the rest of the game, so the net gives them
// one row and the search one key.
package shape

import (
	"slices"
	"sync"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/hugepage"
)

// An ID numbers a shape.
type ID uint16

// The closed shapes. Every higher ID is an open board.
const (
	Won ID = iota
	Lost
	Drawn
)

// The players, as indices. The viewer is whoever the shape is seen by.
const (
	Viewer = iota
	Rival
)

// Count is the number of shapes.
const Count = 8629

// A Shape is what matters about a small board.
type Shape struct {
	// Next holds the shape after a player takes an empty square.
	Next  [2][9]ID
	Empty bitboard.Mask
	// Wins holds the squares that win the board for a player, Threatens those
	// that add a winning square, and Forks those that add two.
	Wins, Threatens, Forks [2]bitboard.Mask
	// Viable says whether a player has won the board or still can.
	Viable [2]bool
	// Padding gives each shape a cache line of its own.
	_ [12]byte
}

// A Table holds every shape. It is read-only.
type Table struct {
	Shapes [Count]Shape
	// byMarks is indexed by the marks as a number in base 3.
	byMarks [19683]ID
	base3   [bitboard.Full + 1]uint16
}

// All returns the table, which the first call builds.
var All = sync.OnceValue(build)

// Of returns the shape of a board with the viewer's and the rival's marks.
func (t *Table) Of(viewer, rival bitboard.Mask) ID {
	return t.byMarks[t.base3[viewer]+2*t.base3[rival]]
}

// needs lists, in ascending order, the smallest sets of empty squares that
// would give a player a line. Zeros fill the front.
type needs [len(bitboard.Lines)]bitboard.Mask

func needsOf(own, other bitboard.Mask) needs {
	var sets needs
	for i, line := range bitboard.Lines {
		if line&other == 0 {
			sets[i] = line &^ own
		}
	}
	for i := range sets {
		for j, subset := range sets {
			if j != i && subset != 0 && subset&^sets[i] == 0 {
				sets[i] = 0
			}
		}
	}
	slices.Sort(sets[:])
	return sets
}

// essence is what boards of one shape have in common.
type essence struct {
	empty bitboard.Mask
	needs [2]needs
}

func (e essence) shape() Shape {
	s := Shape{Empty: e.empty}
	for player, sets := range e.needs {
		for _, set := range sets {
			s.Viable[player] = s.Viable[player] || set != 0
			switch set.Count() {
			case 1:
				s.Wins[player] |= set
			case 2:
				s.Forks[player] |= s.Threatens[player] & set
				s.Threatens[player] |= set
			}
		}
	}
	return s
}

func build() *Table {
	t := &hugepage.Make[Table](1)[0]
	for m := bitboard.Mask(1); m <= bitboard.Full; m++ {
		t.base3[m] = 3*t.base3[m>>1] + uint16(m&1)
	}
	t.Shapes[Won].Viable[Viewer] = true
	t.Shapes[Lost].Viable[Rival] = true

	ids := make(map[essence]ID, Count)
	examples := make([][2]bitboard.Mask, Drawn+1, Count)
	classify := func(viewer, rival bitboard.Mask) ID {
		switch {
		case viewer.HasLine():
			return Won
		case rival.HasLine():
			return Lost
		case viewer|rival == bitboard.Full:
			return Drawn
		}
		e := essence{bitboard.Full ^ viewer ^ rival, [2]needs{needsOf(viewer, rival), needsOf(rival, viewer)}}
		id, known := ids[e]
		if !known {
			id = ID(len(examples))
			ids[e], t.Shapes[id] = id, e.shape()
			examples = append(examples, [2]bitboard.Mask{viewer, rival})
		}
		return id
	}
	for viewer := range bitboard.Full + 1 {
		for rival := range bitboard.Full + 1 {
			if viewer&rival == 0 {
				t.byMarks[t.base3[viewer]+2*t.base3[rival]] = classify(viewer, rival)
			}
		}
	}
	for id, marks := range examples {
		s := &t.Shapes[id]
		for empty := s.Empty; empty != 0; empty &= empty - 1 {
			square := empty.First()
			s.Next[Viewer][square] = t.Of(marks[Viewer]|bitboard.Bit(square), marks[Rival])
			s.Next[Rival][square] = t.Of(marks[Viewer], marks[Rival]|bitboard.Bit(square))
		}
	}
	return t
}
