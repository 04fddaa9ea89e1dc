// Package paste reads games as people paste, type or save them: our record, a
// position, a link, the files of other programs, or bare moves in their notations.
//
// It would rather refuse than guess. Text that might hold a move is never passed
// over, because the rest of a game is often legal without it, and whatever else is
// passed over is reported.
package paste

import (
	"cmp"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
)

const (
	// MaxBytes is the size of the largest text that can be read.
	MaxBytes = 64 << 10
	maxGames = 500
)

// ErrTooLarge reports a text of more than [MaxBytes].
var ErrTooLarge = refusal.New("import-too-large")

var errNoGame = refusal.New("import-no-game")

// A Choice is what the visitor says of a text.
type Choice struct {
	// Variant is the game, unless the text shows another.
	Variant variant.Variant
	// Notation, unless empty, is the only one to read moves in.
	Notation Notation
}

// A Game is one game in a text.
type Game struct {
	// Line is where it starts, counting from 1.
	Line int
	// Readings are the ways in which it is legal, the likeliest first.
	Readings []Reading
	// Err is the refusal if there is none. It may be a [*Fault].
	Err error
}

// A Reading is a game as one notation has it.
type Reading struct {
	Study    *study.Study
	Notation Notation
	// Swapped is set if the players changed colours in the opening.
	Swapped bool
	LeftOut LeftOut
	// line, unless nil, ends the moves that a link to our analysis steps through, and
	// ply is how many of them it has on the board, if not all.
	line *study.Node
	ply  string
}

// Position returns where the game ends, or for a link to our analysis what its board shows.
func (r Reading) Position() (engine.Position, error) {
	line := cmp.Or(r.line, r.Study.MainEnd())
	ply, err := study.ReadPly(r.ply, line.Ply, line.Ply)
	if err != nil {
		return nil, err
	}
	return line.At(ply).Position, nil
}

// ReadOne returns the likeliest reading of a text that holds one game.
func ReadOne(data []byte, chosen variant.Variant) (Reading, error) {
	games, err := ReadAll(data, Choice{Variant: chosen})
	switch {
	case err != nil:
		return Reading{}, err
	case len(games) > 1:
		return Reading{}, refusal.New("import-several")
	case games[0].Err != nil:
		return Reading{}, games[0].Err
	}
	return games[0].Readings[0], nil
}

// ReadAll returns the games, at least one, in a text of any encoding that [Decode]
// knows. Its own error refuses the text as a whole.
func ReadAll(data []byte, choice Choice) ([]Game, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	text := Decode(data)
	switch {
	case strings.ContainsFunc(text, isBinary):
		return nil, refusal.New("import-not-text")
	case choice.Notation != "" && !slices.Contains(Notations, choice.Notation):
		return nil, unknownNotation(choice.Notation)
	}
	whole := newSource(text, 1)
	if at := whole.lineOf(sgfStart); at >= 0 {
		return readSGF(text, at)
	}
	if whole.lineOf(psqHeader) >= 0 {
		return readEach(cutPSQ(whole), (*source).readPSQ)
	}
	read := func(s *source) Game { return s.read(choice) }
	one := read(newSource(text, 1))
	if len(whole.lines) == 1 || one.Err == nil && !whole.repeatsTags() {
		return []Game{one}, nil
	}
	if parts := cutAtStarts(whole); len(parts) > 1 {
		return readEach(parts, read)
	}
	if games := readFinished(whole, read); games != nil {
		return games, nil
	}
	return []Game{one}, nil
}

func readEach(parts []*source, read func(*source) Game) ([]Game, error) {
	if len(parts) > maxGames {
		return nil, errTooMany
	}
	games := make([]Game, len(parts))
	for i, part := range parts {
		games[i] = read(part)
	}
	return games, nil
}
