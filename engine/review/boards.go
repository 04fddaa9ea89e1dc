package review

import (
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// A row is three squares of a small board, or three small boards, that make a line.
type row [3]int

var rows = [...]row{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

func (r row) has(place int) bool { return slices.Contains(r[:], place) }

// name names a line of boards, as in "the top row".
func (r row) name() *engine.Message {
	return [...]*engine.Message{
		engine.NewMessage("the-top-row", "the top row"),
		engine.NewMessage("the-middle-row", "the middle row"),
		engine.NewMessage("the-bottom-row", "the bottom row"),
		engine.NewMessage("the-left-column", "the left column"),
		engine.NewMessage("the-middle-column", "the middle column"),
		engine.NewMessage("the-right-column", "the right column"),
		engine.NewMessage("the-falling-diagonal", "the diagonal from the top left"),
		engine.NewMessage("the-rising-diagonal", "the diagonal from the top right"),
	}[slices.Index(rows[:], r)]
}

// A hold is how near a side is to winning a small board.
type hold uint8

const (
	hopeless hold = iota
	noMark
	oneInARow
	twoInARow
	won
)

func holdOn(p ultimate.Position, board int, side engine.Side) hold {
	switch outcome := p.Board(board); {
	case outcome == side.Wins():
		return won
	case outcome != engine.Ongoing:
		return hopeless
	}
	nearest := hopeless
	for _, r := range rows {
		var marks [engine.O + 1]hold
		for _, square := range r {
			marks[p.At(ultimate.Square(board, square))]++
		}
		if marks[side.Other().Mark()] == 0 {
			nearest = max(nearest, noMark+marks[side.Mark()])
		}
	}
	return nearest
}

// A survey is a position with each side's hold on each board.
type survey struct {
	ultimate.Position
	holds [2][9]hold
}

func surveyOf(p ultimate.Position) *survey {
	s := &survey{Position: p}
	for side := range s.holds {
		for board := range 9 {
			s.holds[side][board] = holdOn(p, board, engine.Side(side))
		}
	}
	return s
}

// open reports whether a side has won, or could still win, every board of a line.
func (s *survey) open(side engine.Side, r row) bool {
	return !slices.ContainsFunc(r[:], func(board int) bool { return s.holds[side][board] == hopeless })
}

// openThrough returns the lines through a board that are open to a side.
func (s *survey) openThrough(side engine.Side, board int) (open []row) {
	for _, r := range rows {
		if r.has(board) && s.open(side, r) {
			open = append(open, r)
		}
	}
	return open
}

func (s *survey) boardsOf(side engine.Side, r row) (count int) {
	for _, board := range r {
		if s.holds[side][board] == won {
			count++
		}
	}
	return count
}

// worth weighs a board by the lines through it, and by how far along each side is in
// them. On the empty board the centre is worth 0.8, and a side board 0.4.
func (s *survey) worth(board int) (worth float64) {
	promise := [...]float64{noMark: 1, oneInARow: 1, twoInARow: 1.5, won: 2.5}
	for side, holds := range s.holds {
		for _, r := range s.openThrough(engine.Side(side), board) {
			line := 0.1
			for _, other := range r {
				if other != board {
					line *= promise[holds[other]]
				}
			}
			worth += line
		}
	}
	if s.Rule() == ultimate.MostBoards {
		worth += 0.3
	}
	return worth
}

// safeSquares counts the moves that give the opponent neither a board nor a free move.
func (s *survey) safeSquares() (count int) {
	for _, e := range effects(s.Position) {
		if !e.givesFreeMove() && (!e.small.sends || holdOn(e.after.(ultimate.Position), e.small.sentTo, e.after.Turn()) != twoInARow) {
			count++
		}
	}
	return count
}
