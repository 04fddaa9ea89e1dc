// Package puzzle holds proven Ultimate puzzles and judges attempts at them.
//
// In every puzzle of the collection just one first move reaches the goal. Each of the others
// throws away the win altogether, or loses a position that could be drawn.
package puzzle

import (
	_ "embed"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/uttt/engine/ultimate"
)

// A Puzzle is a position and a goal for the side to move.
type Puzzle struct {
	// ID is made from the position, so it outlives a change of the collection.
	ID       string
	Position ultimate.Position
	// WinIn is the fewest of the solver's own moves that force a win, or 0 if
	// the goal is the one move that holds the draw.
	WinIn int
	// Rating estimates the difficulty on an Elo scale.
	Rating int

	themes uint16
	// solution is the right first move. A puzzle from [MissedWin] has none.
	solution string
	// refutations has a word for each wrong first move: the move, "=" if the game
	// is then drawn or "<" if it is lost, and the best answer if there is one.
	refutations string
}

// collection has a line for each puzzle: position, WinIn, rating, solution and
// refutations, between tabs. `uttt-lab puzzles` writes it.
//
//go:embed puzzles.tsv
var collection string

var all = sync.OnceValue(func() []Puzzle {
	var puzzles []Puzzle
	for line := range strings.Lines(collection) {
		p, err := parse(strings.TrimRight(line, "\r\n"))
		if err != nil {
			panic(fmt.Sprintf("puzzles.tsv, line %d: %v", len(puzzles)+1, err))
		}
		puzzles = append(puzzles, p)
	}
	return puzzles
})

func parse(line string) (p Puzzle, err error) {
	fields := strings.Split(line, "\t")
	if len(fields) != 5 {
		return p, fmt.Errorf("%d fields, not 5", len(fields))
	}
	if p.Position, err = ultimate.ParsePosition(fields[0]); err != nil {
		return p, err
	}
	if p.WinIn, err = strconv.Atoi(fields[1]); err != nil {
		return p, err
	}
	if p.Rating, err = strconv.Atoi(fields[2]); err != nil {
		return p, err
	}
	p.ID = fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(fields[0])))
	p.solution, p.refutations = fields[3], fields[4]
	p.themes, err = p.findThemes()
	return p, err
}

// All returns every puzzle, the easiest first.
func All() []Puzzle { return slices.Clone(all()) }

var indexes = sync.OnceValue(func() map[string]int {
	byID := map[string]int{}
	for i, p := range all() {
		byID[p.ID] = i
	}
	return byID
})

// Lookup returns the puzzle with the given ID, if there is one.
func Lookup(id string) (Puzzle, bool) {
	if i, found := indexes()[id]; found {
		return all()[i], true
	}
	return Puzzle{}, false
}
