package view

import (
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
	"example.com/uttt/templates"
)

// aimAbove is the widest board whose squares a finger hits reliably on a phone.
const aimAbove = 9

func (b *boardBuilder) flat(p grid.Position) templates.Board {
	size := p.Size()
	board := templates.Board{Rows: make([][]templates.Cell, size), Smalls: make([]templates.Small, 1), Aim: size > aimAbove}
	for row := range size {
		board.Rows[row] = make([]templates.Cell, size)
		for column := range size {
			cell := b.cell(engine.Square(row*size + column))
			if size > 3 && row == size-1 {
				cell.Letter = string(rune('a' + column))
			}
			if size == 3 {
				cell.Number = strconv.Itoa(row*size + column + 1)
			} else if column == 0 {
				cell.Number = strconv.Itoa(size - row)
			}
			board.Rows[row][column] = cell
		}
	}
	if line := p.WinningLine(); line != nil {
		board.Line = strike(int(line[0]), int(line[len(line)-1]), size)
	}
	return board
}
