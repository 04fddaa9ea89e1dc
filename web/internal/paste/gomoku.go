package paste

import (
	"regexp"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/refusal"
)

const gomokuID = "gomoku"

var (
	runOfMoves   = regexp.MustCompile(`(?i)^(?:[a-o]\d\d?){2,}$`)
	columnAndRow = regexp.MustCompile(`(?i)[a-o]\d\d?`)
	beyondNine   = regexp.MustCompile(`(?i)^(?:[j-o]\d|[a-o]1[0-5])$`)
)

// splitRuns takes moves such as "h8i9j10" apart.
func splitRuns(tokens []token) (split []token) {
	for _, t := range tokens {
		if t.kind != word || !runOfMoves.MatchString(t.text) {
			split = append(split, t)
			continue
		}
		for _, at := range columnAndRow.FindAllStringIndex(t.text, -1) {
			split = append(split, t.part(at[0], at[1]))
		}
	}
	return split
}

// namesColours reports whether the tags are those of a game of Black and White.
func (s *source) namesColours() bool {
	return slices.ContainsFunc(s.found, func(t foundTag) bool { return t.name == "black" || t.name == "white" })
}

// looksLikeGomoku reports whether the text has a move that no game of Ultimate has.
func (s *source) looksLikeGomoku() bool {
	return slices.ContainsFunc(scan(strings.ReplaceAll(s.masked, "\n", " ")), func(t token) bool {
		return beyondNine.MatchString(t.text) || runOfMoves.MatchString(t.text) && !moveShapes[boardSquare].MatchString(strings.ToLower(t.text))
	})
}

// choosesColour reports whether a token takes a turn in PlayOK's swap opening without being a move.
func choosesColour(t token) bool {
	return t.kind == gap || strings.EqualFold(t.text, "white") || strings.EqualFold(t.text, "black")
}

// checkSize refuses a board of Gomoku other than ours. An empty size is ours.
func checkSize(size string) error {
	if size == "" || size == "15" || size == "15x15" {
		return nil
	}
	return refusal.New("import-size", "size", engine.Quote(size, 10))
}

// stone returns the move to a column and a row of Gomoku, both from 0 at the top left.
func stone(column, row int, mark engine.Mark) engine.Move {
	if min(column, row) < 0 || max(column, row) >= 15 {
		return engine.Place(15*15, mark) // the rules say that it is off the board
	}
	return engine.Place(engine.Square(row*15+column), mark)
}
