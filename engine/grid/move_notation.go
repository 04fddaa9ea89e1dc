package grid

import (
	"strconv"
	"strings"
	"unicode"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
)

// maxMoveBytes leaves room for stray spaces around the 3 bytes of a move.
const maxMoveBytes = 100

// numbered reports whether squares go by the numbers 1 to 9 rather than by
// column and row.
func (p Position) numbered() bool { return p.Size() == 3 }

// SquareName names a square for a player: "top-left", "top" and so on to
// "bottom-right" on 3×3, and as in "c3" on larger boards. It returns "" for a
// square that is off the board.
func (p Position) SquareName(s engine.Square) string {
	switch {
	case !p.onBoard(s):
		return ""
	case !p.numbered():
		return p.formatSquare(s)
	}
	return phrase.Places[s]
}

// FormatMove writes a move such as "5", "5x" in Wild, "5-2" in Morris or "c3"
// on a larger board, with "?" for a square that is off the board.
func (p Position) FormatMove(m engine.Move) string {
	text := p.formatSquare(m.To)
	if m.From != engine.NoSquare {
		text = p.formatSquare(m.From) + "-" + text
	}
	if p.rules().eitherMark {
		text += map[engine.Mark]string{engine.X: "x", engine.O: "o"}[m.Mark]
	}
	return text
}

func (p Position) formatSquare(s engine.Square) string {
	switch size := p.Size(); {
	case !p.onBoard(s):
		return "?"
	case p.numbered():
		return strconv.Itoa(int(s) + 1)
	default:
		return string(rune('a'+int(s)%size)) + strconv.Itoa(size-int(s)/size)
	}
}

// ParseMove reads what [Position.FormatMove] writes, in either letter case,
// with any kind of dash or none, and with spaces around its parts. Wild's mark
// may come first.
func (p Position) ParseMove(text string) (engine.Move, error) {
	if len(text) <= maxMoveBytes {
		if m, ok := p.readMove(strings.Map(plain, text)); ok {
			return m, nil
		}
	}
	return engine.Move{}, phrase.NotAMove(text, p.moveForm())
}

// plain maps a character to the one that the notation uses for it, and drops
// invisible ones.
func plain(r rune) rune {
	switch {
	case unicode.Is(unicode.Cf, r):
		return -1
	case unicode.Is(unicode.Dash, r):
		return '-'
	case '！' <= r && r <= '～':
		r += '!' - '！'
	}
	return unicode.ToLower(r)
}

func (p Position) readMove(text string) (engine.Move, bool) {
	m := engine.Place(engine.NoSquare, p.turn.Mark())
	text = strings.TrimSpace(text)
	// Every move that has two parts has one character in the first.
	var first, second string
	if len(text) > 1 {
		first = text[:1]
		second = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text[1:]), "-"))
	}
	switch size := p.Size(); {
	case !p.numbered():
		column, row := strings.Index("abcdefghijklmno"[:size], first), number(second, size)
		m.To = engine.Square((size-row)*size + column)
		return m, column >= 0 && row > 0
	case p.rules().eitherMark:
		if first == "x" || first == "o" {
			first, second = second, first
		}
		m.To, m.Mark = engine.Square(number(first, 9)-1), map[string]engine.Mark{"x": engine.X, "o": engine.O}[second]
		return m, p.onBoard(m.To) && m.Mark != engine.Empty
	case p.rules().pieces > 0 && first != "":
		m.From, m.To = engine.Square(number(first, 9)-1), engine.Square(number(second, 9)-1)
		return m, p.onBoard(m.From) && p.onBoard(m.To)
	}
	m.To = engine.Square(number(text, 9) - 1)
	return m, p.onBoard(m.To)
}

// number reads plain digits for a number from 1 to most, or returns 0.
func number(text string, most int) int {
	n, err := strconv.Atoi(text)
	if err != nil || text[0] < '1' || n > most {
		return 0
	}
	return n
}

// moveForm says what a move looks like.
func (p Position) moveForm() *engine.Message {
	switch size := p.Size(); {
	case !p.numbered():
		return engine.NewMessage("form-column-row", "a column from a to %v, then a row from 1 to %v, as in c3", "column", string(rune('a'+size-1)), "row", size)
	case p.rules().eitherMark:
		return engine.NewMessage("form-square-mark", "a square from 1 to 9, then x or o, as in 5x")
	case p.moving():
		return engine.NewMessage("form-from-to", "the piece's square, then an empty one, each from 1 to 9, as in 5-2")
	}
	return engine.NewMessage("form-square", "a square from 1 to 9, as in 5")
}
