package bitboard

import "cmp"

// A Rule says how a game ends that nobody wins with a line of boards.
type Rule uint8

const (
	// Standard calls it a draw.
	Standard Rule = iota
	// MostBoards gives it to the side that has won more boards.
	MostBoards
)

// Result returns 1 if the side to move has won, -1 if it has lost, and 0 for a
// draw or a game that goes on. Only [MostBoards] lets the last mover lose.
func (b *Board) Result() int {
	switch {
	case b.Lost():
		return -1
	case b.Rule == MostBoards && b.Closed == Full:
		return cmp.Compare(b.Won[b.Side&1].Count(), b.Won[b.Side&1^1].Count())
	}
	return 0
}

// winningCount returns a move that closes the last board and wins on the count,
// or [NoMove].
func (b *Board) winningCount() Move {
	if b.Rule != MostBoards || b.Closed.Count() != 8 {
		return NoMove
	}
	board := (Full ^ b.Closed).First()
	for squares := b.Empty(board); squares != 0; squares &= squares - 1 {
		m := NewMove(board, squares.First())
		if next := b.After(m); next.Result() < 0 {
			return m
		}
	}
	return NoMove
}
