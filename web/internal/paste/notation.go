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

// A notation is a way to write Ultimate's moves.
type notation uint8

const (
	native notation = iota // 5-3 or 53, and every other variant's own
	compass
	wholeGrid   // with row 1 at the bottom
	boardSquare // with row 1 at the top
)

// notKeptTo refuses a move in another notation, among moves in n.
func (n notation) notKeptTo() error {
	if n == native {
		return refusal.New("import-mixed")
	}
	example := [...]string{compass: "C/NE", wholeGrid: "F6", boardSquare: "B2c1"}[n]
	return refusal.New("import-mixed-foreign", "example", example)
}

var (
	points          = []string{"nw", "n", "ne", "w", "c", "e", "sw", "s", "se"}
	joint           = regexp.MustCompile(` *[-/:]+ *`)
	wholeGridMove   = regexp.MustCompile(`^([a-i])-?([1-9])$`)
	boardSquareMove = regexp.MustCompile(`^([a-c][1-3])-?([a-c][1-3])$`)
)

// parseMove reads a move in any notation of p's variant.
func parseMove(p engine.Position, text string) (engine.Move, notation, error) {
	joined := joint.ReplaceAllString(strings.ToLower(text), "-")
	if m, err := game.ParseMove(p, joined); err == nil {
		return m, native, nil
	}
	if _, ok := p.(ultimate.Position); ok {
		if board, square, written := foreignMove(joined); written != native {
			return engine.Place(ultimate.Square(board, square), p.Turn().Mark()), written, nil
		}
	}
	m, err := p.ParseMove(text)
	return m, native, err
}

func foreignMove(text string) (board, square int, written notation) {
	if parts := wholeGridMove.FindStringSubmatch(text); parts != nil {
		column, row := int(parts[1][0]-'a'), int('9'-parts[2][0])
		return row/3*3 + column/3, row%3*3 + column%3, wholeGrid
	}
	if parts := boardSquareMove.FindStringSubmatch(text); parts != nil {
		place := func(name string) int { return int(name[1]-'1')*3 + int(name[0]-'a') }
		return place(parts[1]), place(parts[2]), boardSquare
	}
	first, second, _ := strings.Cut(text, "-")
	if board, square = slices.Index(points, first), slices.Index(points, second); board >= 0 && square >= 0 {
		return board, square, compass
	}
	return 0, 0, native
}
