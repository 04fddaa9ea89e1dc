package grid

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
)

// maxPositionBytes leaves room for stray spaces around the 241 bytes of the
// largest position.
const maxPositionBytes = 2000

// String writes the rows from the top as "x", "o" and "." joined by "/", then a
// space and the side to move: "x" or "o", or in Wild "first" or "second". It
// leaves out the history of a game of Morris.
func (p Position) String() string {
	var text strings.Builder
	for s := range p.area() {
		if s > 0 && s%p.Size() == 0 {
			text.WriteByte('/')
		}
		text.WriteByte(".xo"[p.At(engine.Square(s))])
	}
	return text.String() + " " + p.sideWords()[p.turn]
}

func (p Position) sideWords() [2]string {
	if p.rules().eitherMark {
		return [2]string{"first", "second"}
	}
	return [2]string{"x", "o"}
}

// ParsePosition reads what [Position.String] writes, in either letter case. It
// accepts just the positions that a game can reach. In Morris, repetitions
// count from the position read.
func (g Game) ParsePosition(text string) (Position, error) {
	if len(text) > maxPositionBytes {
		return Position{}, phrase.TooLong
	}
	p, fields := g.Start(), strings.Fields(strings.Map(plain, text))
	if len(fields) != 2 {
		return Position{}, engine.NewMessage("position-two-parts", "a position has two parts: the rows joined by /, then the side to move")
	}
	if err := p.parseRows(fields[0]); err != nil {
		return Position{}, err
	}
	switch words := p.sideWords(); fields[1] {
	case words[engine.First]:
	case words[engine.Second]:
		p.turn = engine.Second
	default:
		return Position{}, phrase.NotASide(fields[1], words[0], words[1])
	}
	if err := p.checkCounts(); err != nil {
		return Position{}, err
	}
	if err := p.checkLines(); err != nil {
		return Position{}, err
	}
	p.outcome = p.judge(p.anyLine() != nil)
	return p, nil
}

func (p *Position) parseRows(text string) error {
	size := p.Size()
	// Phones type an ellipsis for three full stops.
	rows := strings.Split(strings.ReplaceAll(text, "…", "..."), "/")
	if len(rows) != size {
		return engine.NewMessage("row-count", "a position has %v rows joined by /, not %v", "size", size, "found", len(rows))
	}
	for row, squares := range rows {
		if n := utf8.RuneCountInString(squares); n != size {
			return engine.NewMessage("row-length", "row %v from the top needs %v squares, not %v", "row", row+1, "size", size, "found", n)
		}
		for column, r := range squares {
			switch s := engine.Square(row*size + column); r {
			case 'x':
				p.marks[0].toggle(s)
			case 'o':
				p.marks[1].toggle(s)
			case '.':
			default:
				return engine.NewMessage("row-holds", "row %v from the top holds %v, but a square is x, o or a full stop", "row", row+1, "text", strconv.QuoteRune(r))
			}
		}
	}
	return nil
}
