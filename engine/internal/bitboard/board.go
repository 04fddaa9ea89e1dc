// Package bitboard holds the rules of Ultimate in the form a search needs: small
// values, no allocation and no checks. Sides are 0 for X and 1 for O.
package bitboard

// A Move names a square as board<<4 | square.
type Move uint8

// NoMove stands for the lack of a move.
const NoMove Move = 0xff

// MaxMoves bounds both the moves of a position and the length of a game.
const MaxMoves = 81

// NewMove returns the move to a square of a board, each from 0 to 8.
func NewMove(board, square int) Move { return Move(board<<4 | square) }

// Board returns the board that m plays in.
func (m Move) Board() int { return int(m >> 4) }

// Square returns the square that m takes, which is also the board it sends to.
func (m Move) Square() int { return int(m & 15) }

// A Board is a whole position. The zero value is the start of a standard game.
type Board struct {
	// Marks holds the squares taken, by small board and side.
	Marks [9][2]Mask
	// Won holds the small boards that each side has won.
	Won [2]Mask
	// Closed holds the small boards that are won or full.
	Closed Mask
	// Required holds the board to play in, or nothing for a free move.
	Required Mask
	// Side is the side to move.
	Side uint8
	Rule Rule
}

// Empty returns the empty squares of a small board, open or not.
func (b *Board) Empty(board int) Mask {
	return Full ^ (b.Marks[board][0] | b.Marks[board][1])
}

// Playable returns the boards that the side to move may play in, provided that
// the game is not lost.
func (b *Board) Playable() Mask {
	if b.Required != 0 {
		return b.Required
	}
	return Full ^ b.Closed
}

// Lost reports whether the last move made a line of boards.
func (b *Board) Lost() bool { return b.Won[b.Side&1^1].HasLine() }

// Over reports whether the game has ended.
func (b *Board) Over() bool { return b.Closed == Full || b.Lost() }

// Ply returns how many moves have been made.
func (b *Board) Ply() int {
	n := 0
	for _, marks := range b.Marks {
		n += (marks[0] | marks[1]).Count()
	}
	return n
}

// OpenSquares counts the empty squares of the open boards, which bounds the
// length of the rest of the game.
func (b *Board) OpenSquares() int {
	n := 0
	for open := Full ^ b.Closed; open != 0; open &= open - 1 {
		n += b.Empty(open.First()).Count()
	}
	return n
}

// AppendMoves appends the legal moves in reading order of boards, then squares.
func (b *Board) AppendMoves(moves []Move) []Move {
	if b.Lost() {
		return moves
	}
	for boards := b.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		for squares := b.Empty(board); squares != 0; squares &= squares - 1 {
			moves = append(moves, NewMove(board, squares.First()))
		}
	}
	return moves
}

// Play makes a move, which must be legal.
func (b *Board) Play(m Move) {
	side, marks := b.Side&1, &b.Marks[m.Board()]
	square := Bit(m.Square())
	marks[side] |= square
	if marks[side].HasLine() {
		b.Won[side] |= Bit(m.Board())
		b.Closed |= Bit(m.Board())
	} else if marks[0]|marks[1] == Full {
		b.Closed |= Bit(m.Board())
	}
	b.Required = square &^ b.Closed
	b.Side ^= 1
}

// After returns the position that a legal move leads to.
func (b *Board) After(m Move) Board {
	next := *b
	next.Play(m)
	return next
}

// Recount derives Won and Closed from Marks.
func (b *Board) Recount() {
	b.Won, b.Closed = [2]Mask{}, 0
	for board, marks := range b.Marks {
		for side, own := range marks {
			if own.HasLine() {
				b.Won[side] |= Bit(board)
			}
		}
		if b.Empty(board) == 0 {
			b.Closed |= Bit(board)
		}
	}
	b.Closed |= b.Won[0] | b.Won[1]
}

// WinningMove returns a move that wins the game at once, or [NoMove].
func (b *Board) WinningMove() Move {
	side := b.Side & 1
	for boards := b.Won[side].Completing() & b.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		if squares := b.Marks[board][side].Completing() & b.Empty(board); squares != 0 {
			return NewMove(board, squares.First())
		}
	}
	return b.winningCount()
}
