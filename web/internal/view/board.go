package view

import (
	"cmp"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
)

// BoardOptions say how to draw the end of a history.
type BoardOptions struct {
	// Locked is the reason that no square can be played, if there is one.
	Locked string
	// Plain shows no square as playable, in a diagram, which needs no reason.
	Plain bool
	// Picked is the form's "from" field: the piece in hand where pieces move.
	Picked string
	Hint   *engine.Move
	// Notes go on the squares of some moves, or on a piece for a move with no To.
	Notes map[engine.Move]templates.Note
}

// Board draws the end of a history in English.
func Board(h game.History, options BoardOptions) templates.Board {
	return present(h.Variant(), nil).board(h, options)
}

// board draws the end of a history.
func (p *presenter) board(h game.History, options BoardOptions) templates.Board {
	board := p.picture(h, options)
	board.Description = p.description(h)
	return board
}

// picture is a board without its description.
func (p *presenter) picture(h game.History, options BoardOptions) templates.Board {
	d := drawing{presenter: p, BoardOptions: options, position: h.Last(), moves: h.Last().Moves()}
	if d.Plain {
		d.Locked = p.Say("board.only-a-picture")
	}
	d.last = engine.Move{From: engine.NoSquare, To: engine.NoSquare}
	if h.Len() > 0 {
		d.last = h.Move(h.Len() - 1)
	}
	d.inHand = pieceInHand(d.position, options.Picked)
	board := p.draw(&d)
	board.Label, board.Locked = p.Say("board.name", "game", p.name), d.Locked
	return board
}

// diagram draws the end of a history as a picture with a description.
func (p *presenter) diagram(h game.History, description string, options BoardOptions) templates.Board {
	board := p.picture(h, options)
	board.Diagram, board.Label = true, description
	return board
}

// outline marks the small boards that the side to move in a position is sent to.
func (p *presenter) outline(board *templates.Board, sent engine.Position) {
	for _, small := range p.playableBoards(sent) {
		board.Smalls[small].Target = true
	}
}

// marking returns options that mark a move as a wrong one.
func marking(wrong engine.Move, text string) BoardOptions {
	return BoardOptions{Notes: map[engine.Move]templates.Note{wrong: {Text: text, Tone: "wrong"}}}
}

// A drawing is a board that is being drawn.
type drawing struct {
	*presenter
	BoardOptions
	position engine.Position
	moves    []engine.Move
	last     engine.Move
	inHand   engine.Square
}

// emptyRows returns size×size cells that each have one button, in three allocations.
func emptyRows(size int) [][]templates.Cell {
	rows, cells, buttons := make([][]templates.Cell, size), make([]templates.Cell, size*size), make([]templates.Square, size*size)
	for i := range cells {
		cells[i].Buttons = buttons[i : i+1 : i+1]
	}
	for row := range rows {
		rows[row] = cells[row*size : (row+1)*size]
	}
	return rows
}

// fill draws what a cell holds, and returns the same as facts.
func (d *drawing) fill(cell *templates.Cell, s engine.Square) squareFacts {
	holds := d.position.At(s)
	cell.Mark, cell.Last, cell.Left, cell.Picked = markName(holds), s == d.last.To, s == d.last.From, s == d.inHand
	return squareFacts{square: s, holds: holds, last: cell.Last}
}

// button draws a move. why is the rule that forbids it, if one does.
func (d *drawing) button(m engine.Move, written, why string, facts squareFacts) templates.Square {
	button := templates.Square{Name: "move", Value: written, Why: cmp.Or(why, d.Locked), Note: d.Notes[m]}
	button.Hint = d.Hint != nil && d.Hint.To == m.To && d.Hint.Mark == m.Mark
	if button.Why == "" {
		button.Mark = markName(m.Mark)
	}
	facts.hint = button.Hint
	button.Label = d.label(facts, button.Note)
	return button
}

// whyNot asks the rules why a move is illegal, unless known already holds the
// answer, which squares in the same case share.
func (d *drawing) whyNot(m engine.Move, known *string) string {
	if *known == "" {
		_, err := d.position.Play(m)
		*known = d.Explain(err)
	}
	return *known
}

func canPickUp(moves []engine.Move, s engine.Square) bool {
	for _, m := range moves {
		if m.From == s {
			return true
		}
	}
	return false
}

func pickValue(s engine.Square) string { return strconv.Itoa(int(s) + 1) }

// pieceInHand returns the square that a "from" field names, if its piece can move.
func pieceInHand(p engine.Position, picked string) engine.Square {
	if picked != "" {
		for _, m := range p.Moves() {
			if m.From != engine.NoSquare && pickValue(m.From) == picked {
				return m.From
			}
		}
	}
	return engine.NoSquare
}

func markName(m engine.Mark) string { return [...]string{engine.X: "x", engine.O: "o"}[m] }

// strike returns the line through two of a board's size×size places, drawn a
// little past their centres.
func strike(from, to, size int) *templates.Line {
	span := func(from, to int) (int, int) {
		overshoot := 28 * max(-1, min(1, to-from))
		return (100*from + 50 - overshoot + size/2) / size, (100*to + 50 + overshoot + size/2) / size
	}
	var line templates.Line
	line.X1, line.X2 = span(from%size, to%size)
	line.Y1, line.Y2 = span(from/size, to/size)
	return &line
}
