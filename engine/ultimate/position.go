// Package ultimate is Ultimate Tic-Tac-Toe: its rules, its notation and the
// engine that plays it.
//
// Nine small boards form a 3×3 grid. The square a player takes sends the
// opponent to the board in that position, or to any open board if that one is
// won or full. Three boards in a row win; with no move left the game is drawn,
// unless it is played under the [Rule] that counts boards.
package ultimate

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/phrase"
)

// A Position is a state of the game. Positions that have the same notation and
// rule are equal under ==, and the zero value is [Start].
type Position struct {
	board bitboard.Board
}

// Start returns the empty board under the standard rule.
func Start() Position { return Position{} }

// Square returns a square of a small board. Both count from 0 to 8 in reading order.
func Square(board, square int) engine.Square { return engine.Square(board*9 + square) }

// Split is the inverse of [Square].
func Split(s engine.Square) (board, square int) { return int(s) / 9, int(s) % 9 }

func onBoard(s engine.Square) bool { return 0 <= s && s < 81 }

func isPlace(i int) bool { return 0 <= i && i < 9 }

// PlaceName names a board, or a square within one: "top-left", "top" and so on
// to "bottom-right". It returns "" unless i is from 0 to 8.
func PlaceName(i int) string {
	if !isPlace(i) {
		return ""
	}
	return phrase.Places[i]
}

// Turn returns the side to move.
func (p Position) Turn() engine.Side { return engine.Side(p.board.Side) }

// Outcome returns the result of the game.
func (p Position) Outcome() engine.Outcome {
	switch result := p.board.Result(); {
	case result < 0:
		return p.Turn().Other().Wins()
	case result > 0:
		return p.Turn().Wins()
	case p.board.Over():
		return engine.Draw
	}
	return engine.Ongoing
}

// Board returns how a small board, from 0 to 8, stands.
func (p Position) Board(board int) engine.Outcome {
	switch {
	case !isPlace(board) || !p.board.Closed.Has(board):
		return engine.Ongoing
	case p.board.Won[engine.First].Has(board):
		return engine.FirstWins
	case p.board.Won[engine.Second].Has(board):
		return engine.SecondWins
	}
	return engine.Draw
}

// Required returns the board that the side to move must play in. There is none
// on a free move or once the game is over.
func (p Position) Required() (board int, ok bool) {
	if p.board.Required == 0 {
		return 0, false
	}
	return p.board.Required.First(), true
}

// WinningLine returns, in reading order, three boards in a row that won the
// game, or nil if nobody has a line.
func (p Position) WinningLine() []int {
	for _, line := range bitboard.Lines {
		if p.board.Won[p.Turn().Other()]&line != line {
			continue
		}
		var boards []int
		for ; line != 0; line &= line - 1 {
			boards = append(boards, line.First())
		}
		return boards
	}
	return nil
}

// At returns what a square holds.
func (p Position) At(s engine.Square) engine.Mark {
	if !onBoard(s) {
		return engine.Empty
	}
	board, square := Split(s)
	for side, marks := range p.board.Marks[board] {
		if marks.Has(square) {
			return engine.Side(side).Mark()
		}
	}
	return engine.Empty
}

// Moves returns the legal moves in the order of their squares.
func (p Position) Moves() []engine.Move {
	var buffer [bitboard.MaxMoves]bitboard.Move
	legal := p.board.AppendMoves(buffer[:0])
	if len(legal) == 0 {
		return nil
	}
	moves := make([]engine.Move, len(legal))
	for i, m := range legal {
		moves[i] = m.Public(p.Turn())
	}
	return moves
}

// Play returns the [Position] after a move, or an error worded for the player
// who tried it.
func (p Position) Play(m engine.Move) (engine.Position, error) {
	if err := p.check(m); err != nil {
		return nil, err
	}
	p.board.Play(bitboard.NewMove(Split(m.To)))
	if p.board.Over() {
		p.board.Required = 0
	}
	return p, nil
}

func (p Position) check(m engine.Move) error {
	board, _ := Split(m.To)
	switch {
	case p.board.Over():
		return engine.ErrGameOver
	case !onBoard(m.To):
		return phrase.OffBoard
	case m.From != engine.NoSquare:
		return phrase.MarksStay
	case m.Mark != p.Turn().Mark():
		return phrase.TurnOf(p.Turn().Mark())
	case p.At(m.To) != engine.Empty:
		return phrase.Taken
	}
	if winner, won := p.Board(board).Winner(); won {
		return engine.NewMessage("board-won", "%v is already won by %v", "board", phrase.Board(board), "mark", winner.Mark())
	}
	if required, ok := p.Required(); ok && required != board {
		return engine.NewMessage("wrong-board", "you must play in %v", "board", phrase.Board(required))
	}
	return nil
}

// Canonical returns the one position that stands for p and all its rotations
// and reflections.
func (p Position) Canonical() Position {
	least, leastText := p, p.String()
	for s := range bitboard.Symmetries {
		image := Position{s.Board(&p.board)}
		if text := image.String(); text < leastText {
			least, leastText = image, text
		}
	}
	return least
}
