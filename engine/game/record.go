package game

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

const maxName = 30

// CleanName returns a display name as one line of valid text, or an error if it
// has more than 30 characters.
func CleanName(name string) (string, error) {
	name = oneLine(name)
	if utf8.RuneCountInString(name) > maxName {
		return "", engine.NewMessage("name-too-long", "a name can have at most %d characters", "most", maxName)
	}
	return name, nil
}

// oneLine also drops the controls that would reorder the text around it.
func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)), " ")
}

// A Record is a game as it is written down.
type Record struct {
	History History
	// Names are the players', where known.
	Names [2]string
	// Result can be set while the board is undecided, as after a resignation.
	Result engine.Outcome
	// Termination is why there is a result, where the record says so.
	Termination Termination
	// TimeControl is the clock in seconds, if there was one: "180+2", or "1/86400" for a day a move.
	TimeControl string
}

// Record returns the moves that stand on the board, with names and result.
func (g *Game) Record() Record {
	r := Record{History: g.Played(), Result: g.Outcome(), TimeControl: g.Terms.Clock.timeControl()}
	// The others can be told from the moves and the result.
	if by := g.Termination(); !slices.Contains([]Termination{OnBoard, MoveLimit, Resignation, Agreement}, by) {
		r.Termination = by
	}
	for side, seat := range g.Seats {
		r.Names[side] = seat.Name
		if seat.Level != 0 {
			r.Names[side] = fmt.Sprintf("Computer (%v)", seat.Level)
		}
	}
	return r
}

func (c Clock) timeControl() string {
	switch {
	case c.Days != 0:
		return fmt.Sprintf("1/%d", c.Days*24*3600)
	case c.Live():
		return fmt.Sprintf("%.0f+%.0f", c.Initial.Seconds(), c.Increment.Seconds())
	}
	return ""
}

// String writes tags, a blank line, the numbered moves and any result. In a
// tag, a backslash escapes a quotation mark or another backslash.
func (r Record) String() string { return r.write(r.moves("1..."), `\"`) }

// Portable is [Record.String] as uttt.org can read it too: the moves start with
// "1." whichever side is to move, and a quotation mark in a tag is \u0022.
func (r Record) Portable() string { return r.write(r.moves("1."), `\u0022`) }

// Annotated is [Record.Portable] around other text for the moves, such as one with
// variations and comments.
func (r Record) Annotated(moves string) string { return r.write(moves, `\u0022`) }

// moves numbers the moves. secondStarts goes before a first move of the second side's.
func (r Record) moves(secondStarts string) string {
	var words []string
	for ply := range r.History.Len() {
		switch {
		case r.History.Position(ply).Turn() == engine.First:
			words = append(words, fmt.Sprintf("%d.", r.History.Number(ply)))
		case ply == 0:
			words = append(words, secondStarts)
		}
		words = append(words, r.History.Notation(ply))
	}
	return strings.Join(words, " ")
}

func (r Record) write(moves, quote string) string {
	var text strings.Builder
	escaper := strings.NewReplacer(`\`, `\\`, `"`, quote)
	tag := func(name, value string) {
		if value = oneLine(value); value != "" {
			fmt.Fprintf(&text, "[%s \"%s\"]\n", name, escaper.Replace(value))
		}
	}
	if id := r.History.Variant().ID; id != variant.Default().ID {
		tag("Variant", id)
	}
	tag("X", r.Names[engine.First])
	tag("O", r.Names[engine.Second])
	tag("Position", r.History.Setup())
	tag("TimeControl", r.TimeControl)
	if r.Result != engine.Ongoing {
		tag("Result", r.Result.String())
		moves = strings.TrimSpace(moves + " " + r.Result.String())
	}
	tag("Termination", string(r.Termination))
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	return text.String() + moves + "\n"
}
