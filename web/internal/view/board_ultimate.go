package view

import (
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/templates"
)

func (b *boardBuilder) ultimate(p ultimate.Position) templates.Board {
	board := templates.Board{Rows: make([][]templates.Cell, 9), Smalls: make([]templates.Small, 9)}
	for small := range board.Smalls {
		board.Smalls[small].State = [...]string{
			engine.FirstWins: "won-x", engine.SecondWins: "won-o", engine.Draw: "drawn",
		}[p.Board(small)]
	}
	for _, small := range playableBoards(p) {
		board.Smalls[small].State = "required"
	}
	for row := range 9 {
		board.Rows[row] = make([]templates.Cell, 9)
		for column := range 9 {
			small := row/3*3 + column/3
			cell := b.cell(ultimate.Square(small, row%3*3+column%3))
			if winner, won := p.Board(small).Winner(); won {
				cell.Buttons[0].Label += ", board won by " + winner.Mark().String()
			} else if p.Board(small) == engine.Draw {
				cell.Buttons[0].Label += ", board drawn"
			}
			cell.Covered = p.Board(small) != engine.Ongoing
			board.Rows[row][column] = cell
		}
	}
	if line := p.WinningLine(); line != nil {
		board.Line = strike(line[0], line[2], 3)
	}
	return board
}

// playableBoards returns the boards that the side to move may play in.
func playableBoards(p ultimate.Position) []int {
	if required, ok := p.Required(); ok {
		return []int{required}
	}
	var open []int
	for small := range 9 {
		if p.Outcome() == engine.Ongoing && p.Board(small) == engine.Ongoing {
			open = append(open, small)
		}
	}
	return open
}

// destination says where the move that led to next sends the opponent: as a
// list of boards for the preview, and in words.
func destination(next ultimate.Position) (boards, phrase string) {
	var numbers []string
	for _, small := range playableBoards(next) {
		numbers = append(numbers, strconv.Itoa(small+1))
	}
	required, ok := next.Required()
	switch {
	case ok:
		phrase = "sends to the " + ultimate.PlaceName(required) + " board"
	case next.Outcome() == engine.Ongoing:
		phrase = "gives a free move"
	default:
		phrase = "ends the game"
	}
	return strings.Join(numbers, " "), phrase
}
