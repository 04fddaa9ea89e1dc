package paste

import (
	"regexp"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/web/internal/refusal"
)

// A Notation is a way to write a game.
type Notation string

// The ways to write Ultimate's moves.
const (
	// UTN is 5-3 or 53. For any other variant it stands for that variant's own notation.
	UTN         Notation = "utn"
	compass     Notation = "compass"
	wholeGrid   Notation = "grid"         // with row 1 at the bottom
	boardSquare Notation = "board-square" // with row 1 at the top
	boardLetter Notation = "board-letter"
	letters     Notation = "ultimattt"
	codinGame   Notation = "codingame" // row and column from 0 at the top left
	openSpiel   Notation = "openspiel" // from 0: a board if the choice is free, then a square
)

// The forms that are known by their look, and cannot be chosen.
const (
	barePosition Notation = "position"
	ourLink      Notation = "link"
	utttAI       Notation = "uttt-ai"
	playOK       Notation = "playok"
	sgf          Notation = "sgf"
	psq          Notation = "psq"
)

var (
	// Notations can be chosen. Of two in which a text is legal, the earlier stands.
	Notations = []Notation{UTN, compass, wholeGrid, boardSquare, boardLetter, letters, codinGame, openSpiel}
	// unmistakable are those in which a move is known for one wherever it stands.
	unmistakable = Notations[:4]

	examples = map[Notation]string{
		compass: "C/NE", wholeGrid: "F6", boardSquare: "B2c1", boardLetter: "E-3", letters: "ec", codinGame: "3 5", openSpiel: "2",
	}
)

// Known reports whether a [Reading] can be in n.
func (n Notation) Known() bool {
	return slices.Contains(Notations, n) || slices.Contains([]Notation{barePosition, ourLink, utttAI, playOK, sgf, psq}, n)
}

func unknownNotation(n Notation) error {
	var names []string
	for _, known := range Notations {
		names = append(names, string(known))
	}
	return refusal.New("import-notation", "text", engine.Quote(string(n), 20), "known", strings.Join(names, ", "))
}

var (
	points = []string{"nw", "n", "ne", "w", "c", "e", "sw", "s", "se"}
	joint  = regexp.MustCompile(` *[-/:]+ *`)

	// The groups of each are the two parts of a move.
	moveShapes = map[Notation]*regexp.Regexp{
		compass:     regexp.MustCompile(`^([ns][we]?|[wce])-([ns][we]?|[wce])$`),
		wholeGrid:   regexp.MustCompile(`^([a-i])-?([1-9])$`),
		boardSquare: regexp.MustCompile(`^([a-c][1-3])-?([a-c][1-3])$`),
		boardLetter: regexp.MustCompile(`^([a-i])-?([1-9])$`),
		letters:     regexp.MustCompile(`^([a-i])([a-i])$`),
		codinGame:   regexp.MustCompile(`^([0-8]) ([0-8])$`),
		openSpiel:   regexp.MustCompile(`^([0-8]) ([0-8])$`),
	}
)

// move reads a move for the side to move in p.
func (n Notation) move(p engine.Position, text string) (engine.Move, bool) {
	text = joint.ReplaceAllString(strings.ToLower(text), "-")
	if n == UTN {
		m, err := game.ParseMove(p, text)
		return m, err == nil
	}
	parts := moveShapes[n].FindStringSubmatch(text)
	if parts == nil {
		return engine.Move{}, false
	}
	return engine.Place(n.square(parts[1], parts[2]), p.Turn().Mark()), true
}

func (n Notation) square(first, second string) engine.Square {
	inGrid := func(row, column byte) engine.Square {
		return ultimate.Square(int(row/3*3+column/3), int(row%3*3+column%3))
	}
	switch n {
	case compass:
		return ultimate.Square(slices.Index(points, first), slices.Index(points, second))
	case wholeGrid:
		return inGrid('9'-second[0], first[0]-'a')
	case boardSquare:
		return inGrid(3*(first[1]-'1')+second[1]-'1', 3*(first[0]-'a')+second[0]-'a')
	case boardLetter:
		return ultimate.Square(int(first[0]-'a'), int(second[0]-'1'))
	case letters:
		return ultimate.Square(int(first[0]-'a'), int(second[0]-'a'))
	case codinGame:
		return inGrid(first[0]-'0', second[0]-'0')
	}
	return ultimate.Square(int(first[0]-'0'), int(second[0]-'0'))
}

// fits reports whether a word is written as one of n's.
func (n Notation) fits(p engine.Position, text string) bool {
	if n == openSpiel {
		text = "0 " + text
	}
	_, ok := n.move(p, text)
	return ok
}
