package game

import (
	"fmt"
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
}

// Record returns the moves that stand on the board, with names and result.
func (g *Game) Record() Record {
	r := Record{History: g.Played(), Result: g.Outcome()}
	for side, seat := range g.Seats {
		r.Names[side] = seat.Name
		if seat.Level != 0 {
			r.Names[side] = fmt.Sprintf("Computer (%v)", seat.Level)
		}
	}
	return r
}

var tagEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// String writes tags, a blank line, the numbered moves and any result. In a
// tag, a backslash escapes a quotation mark or another backslash.
func (r Record) String() string {
	var text strings.Builder
	tag := func(name, value string) {
		if value = oneLine(value); value != "" {
			fmt.Fprintf(&text, "[%s \"%s\"]\n", name, tagEscaper.Replace(value))
		}
	}
	h := r.History
	if id := h.Variant().ID; id != variant.Default().ID {
		tag("Variant", id)
	}
	tag("X", r.Names[engine.First])
	tag("O", r.Names[engine.Second])
	tag("Position", h.Setup())

	var words []string
	for ply := range h.Len() {
		switch {
		case h.Position(ply).Turn() == engine.First:
			words = append(words, fmt.Sprintf("%d.", h.Number(ply)))
		case ply == 0:
			words = append(words, "1...")
		}
		words = append(words, h.Notation(ply))
	}
	if r.Result != engine.Ongoing {
		tag("Result", r.Result.String())
		words = append(words, r.Result.String())
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	return text.String() + strings.Join(words, " ") + "\n"
}
