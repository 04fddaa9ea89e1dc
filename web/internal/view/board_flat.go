package view

import (
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/grid"
	"example.com/uttt/templates"
)

// aimAbove is the widest board whose squares a finger hits reliably on a phone.
const aimAbove = 9

// flatBoards is the family of the games on one board, whose positions are [grid.Position].
type flatBoards struct {
	p     *presenter
	start grid.Position
}

func (flatBoards) nested() bool                                  { return false }
func (f flatBoards) tinySquares() bool                           { return f.start.Size() > aimAbove }
func (flatBoards) where(engine.Position) (kind, board string)    { return "flat", "" }
func (flatBoards) playableBoards(engine.Position) []int          { return nil }
func (flatBoards) smallBoards(engine.Position) [9]engine.Outcome { return [9]engine.Outcome{} }
func (flatBoards) closedBoard(game.History) engine.Outcome       { return engine.Ongoing }

func (f flatBoards) squareName(s engine.Square) string {
	if f.start.Size() == 3 {
		return f.p.placeName(int(s))
	}
	return f.start.SquareName(s)
}

func (f flatBoards) squarePhrase(s engine.Square) string {
	if f.start.Size() == 3 {
		return f.p.Say("board.the-square", "square", f.squareName(s))
	}
	return f.squareName(s)
}

func (f flatBoards) hintText(_ game.History, m engine.Move) string {
	return f.p.Say("board.hint.move", "move", f.p.movePhrase(m))
}

func (f flatBoards) endedOnBoard(h game.History) string {
	at := h.Last().(grid.Position)
	switch winner, won := at.Outcome().Winner(); {
	case won && winner == at.Turn():
		return f.p.Say("board.ended.own-line", "name", f.p.sides[winner.Other()])
	case won:
		return f.p.Say("board.ended.line-" + strconv.Itoa(min(len(at.WinningLine()), 5)))
	case h.Len() > 0 && h.Move(h.Len()-1).From != engine.NoSquare:
		return f.p.Say("board.ended.repetition")
	}
	return f.p.Say("board.ended.full")
}

func (f flatBoards) draw(d *drawing) templates.Board {
	size := f.start.Size()
	board := templates.Board{Rows: emptyRows(size), Smalls: make([]templates.Small, 1), Aim: f.tinySquares()}
	movesTo := make([][]engine.Move, size*size)
	for i, m := range d.moves {
		switch {
		case m.From != d.inHand:
		case movesTo[m.To] == nil:
			movesTo[m.To] = d.moves[i : i+1 : i+1]
		default:
			movesTo[m.To] = append(movesTo[m.To], m)
		}
	}
	var reasons [3]string // by what the square holds
	for i, moves := range movesTo {
		s, row, column := engine.Square(i), i/size, i%size
		cell := &board.Rows[row][column]
		facts := d.fill(cell, s)
		switch {
		case facts.holds != engine.Empty && canPickUp(d.moves, s):
			cell.Buttons[0] = d.pickButton(facts)
		case len(moves) == 0:
			m := engine.Move{From: d.inHand, To: s, Mark: d.position.Turn().Mark()}
			cell.Buttons[0] = d.button(m, d.position.FormatMove(m), d.whyNot(m, &reasons[facts.holds]), facts)
		case len(moves) == 1 || d.Locked != "":
			cell.Buttons[0] = d.button(moves[0], d.position.FormatMove(moves[0]), "", facts)
		default:
			cell.Buttons = nil
			for _, m := range moves {
				facts.places = m.Mark
				cell.Buttons = append(cell.Buttons, d.button(m, d.position.FormatMove(m), "", facts))
			}
		}
		cell.Letter, cell.Number = coordinates(row, column, size)
	}
	if line := d.position.(grid.Position).WinningLine(); line != nil {
		board.Line = strike(int(line[0]), int(line[len(line)-1]), size)
	}
	return board
}

// coordinates number every square of a 3×3 board, and the edges of a larger one.
func coordinates(row, column, size int) (letter, number string) {
	if size == 3 {
		return "", strconv.Itoa(row*size + column + 1)
	}
	if row == size-1 {
		letter = string(rune('a' + column))
	}
	if column == 0 {
		number = strconv.Itoa(size - row)
	}
	return letter, number
}

// pickButton draws a piece that can move.
func (d *drawing) pickButton(facts squareFacts) templates.Square {
	s := facts.square
	button := templates.Square{Name: "from", Value: pickValue(s), Why: d.Locked}
	if d.inHand == engine.NoSquare {
		button.Note = d.Notes[engine.Move{From: s, To: engine.NoSquare}]
	}
	button.Hint = d.Hint != nil && d.Hint.From == s && s != d.inHand
	switch {
	case d.Locked != "":
		button.Name = "move"
	case s == d.inHand:
		button.Value, facts.effect = "", putsDown
	default:
		facts.effect = picksUp
	}
	facts.hint = button.Hint
	button.Label = d.label(facts, button.Note)
	return button
}
