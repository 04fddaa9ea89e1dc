package ultimate

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/phrase"
)

// maxPositionBytes leaves room for stray spaces around the 93 bytes of a position.
const maxPositionBytes = 1000

var moveForm = engine.NewMessage("form-board-square", "the board, then the square, each from 1 to 9, as in 5-3")

// ParseMove reads a board and a square, each from 1 to 9, such as "5-3".
func (p Position) ParseMove(text string) (engine.Move, error) {
	if s := strings.TrimSpace(text); len(s) == 3 && s[1] == '-' {
		if board, square := int(s[0])-'1', int(s[2])-'1'; isPlace(board) && isPlace(square) {
			return engine.Place(Square(board, square), p.Turn().Mark()), nil
		}
	}
	return engine.Move{}, phrase.NotAMove(text, moveForm)
}

// FormatMove writes a move such as "5-3", or "?" for one that is off the board.
func (Position) FormatMove(m engine.Move) string {
	if !onBoard(m.To) {
		return "?"
	}
	board, square := Split(m.To)
	return string([]byte{'1' + byte(board), '-', '1' + byte(square)})
}

// String writes p in UTN: nine boards of "x", "o" and "." joined by "/", the
// side to move, and the required board or "-".
func (p Position) String() string {
	text := make([]byte, 0, 93)
	for s := range engine.Square(81) {
		if s > 0 && s%9 == 0 {
			text = append(text, '/')
		}
		text = append(text, ".xo"[p.At(s)])
	}
	required := byte('-')
	if board, ok := p.Required(); ok {
		required = '1' + byte(board)
	}
	return string(append(text, ' ', "xo"[p.Turn()], ' ', required))
}

// ParsePosition reads UTN in either letter case. It accepts every position that
// a game can reach, and refuses those in which the marks, the lines or the last
// move cannot be explained. It does not look for a whole game that leads there.
func ParsePosition(text string) (Position, error) {
	if len(text) > maxPositionBytes {
		return Position{}, phrase.TooLong
	}
	fields := strings.Fields(text)
	if len(fields) != 3 {
		return Position{}, engine.NewMessage("position-three-parts", "a position has three parts: the nine boards, the side to move, and the required board or -")
	}
	var p Position
	if err := p.parseBoards(fields[0]); err != nil {
		return Position{}, err
	}
	switch fields[1] {
	case "x", "X":
	case "o", "O":
		p.board.Side = uint8(engine.Second)
	default:
		return Position{}, phrase.NotASide(fields[1], "x", "o")
	}
	if required := fields[2]; required != "-" {
		board := int(required[0]) - '1'
		if len(required) != 1 || !isPlace(board) {
			return Position{}, engine.NewMessage("not-a-board", "the required board is a number from 1 to 9, or - for a free move, not %v", "text", engine.Quote(required, 20))
		}
		p.board.Required = bitboard.Bit(board)
	}
	if err := p.validate(); err != nil {
		return Position{}, err
	}
	if p.board.Over() {
		p.board.Required = 0
	}
	return p, nil
}

func (p *Position) parseBoards(text string) error {
	boards := strings.Split(text, "/")
	if len(boards) != 9 {
		return engine.NewMessage("board-count", "a position has nine boards joined by /, not %v", "found", len(boards))
	}
	for board, squares := range boards {
		if n := utf8.RuneCountInString(squares); n != 9 {
			return engine.NewMessage("board-length", "%v needs nine squares, not %v", "board", phrase.Board(board), "found", n)
		}
		for square, r := range squares {
			switch r {
			case 'x', 'X':
				p.board.Marks[board][engine.First] |= bitboard.Bit(square)
			case 'o', 'O':
				p.board.Marks[board][engine.Second] |= bitboard.Bit(square)
			case '.':
			default:
				return engine.NewMessage("board-holds", "%v holds %v, but a square is x, o or a full stop", "board", phrase.Board(board), "text", strconv.QuoteRune(r))
			}
		}
	}
	p.board.Recount()
	return nil
}
