// Package view turns games and positions into the plain structs that templates
// draw, and so holds the words that players read and hear.
package view

import (
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/grid"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/templates"
)

// BoardOptions say how to draw the end of a history.
type BoardOptions struct {
	// Locked is the reason that no square can be played, if there is one.
	Locked string
	// Picked is the form's "from" field: the piece in hand where pieces move.
	Picked string
	Hint   *engine.Move
	// Notes go on the squares of some moves, or on a piece for a move with no To.
	Notes map[engine.Move]templates.Note
}

// Board draws the end of a history.
func Board(h game.History, options BoardOptions) templates.Board {
	b := boardBuilder{BoardOptions: options, position: h.Last(), moves: h.Last().Moves()}
	b.last = engine.Move{From: engine.NoSquare, To: engine.NoSquare}
	if h.Len() > 0 {
		b.last = h.Move(h.Len() - 1)
	}
	b.inHand = pieceInHand(b.position, options.Picked)

	var board templates.Board
	switch p := b.position.(type) {
	case ultimate.Position:
		board = b.ultimate(p)
	case grid.Position:
		board = b.flat(p)
	}
	board.Label = h.Variant().Name + " board"
	return board
}

// Diagram draws the end of a history as a picture with a description.
func Diagram(h game.History, description string, options BoardOptions) templates.Board {
	board := Board(h, options)
	board.Diagram, board.Label = true, description
	return board
}

// marking returns options that mark a move as a wrong one.
func marking(wrong engine.Move, text string) BoardOptions {
	return BoardOptions{Notes: map[engine.Move]templates.Note{wrong: {Text: text, Tone: "wrong"}}}
}

type boardBuilder struct {
	BoardOptions
	position engine.Position
	moves    []engine.Move
	last     engine.Move
	inHand   engine.Square
}

// cell draws a square whose moves are those of b.moves that end on it.
func (b *boardBuilder) cell(s engine.Square) templates.Cell {
	cell := templates.Cell{Mark: markName(b.position.At(s)), Last: s == b.last.To, Left: s == b.last.From, Picked: s == b.inHand}
	for _, m := range b.moves {
		if m.To == s && m.From == b.inHand {
			cell.Buttons = append(cell.Buttons, b.button(m))
		}
	}
	switch {
	case canPickUp(b.moves, s):
		cell.Buttons = []templates.Square{b.pickButton(s)}
	case len(cell.Buttons) == 0:
		cell.Buttons = []templates.Square{b.button(engine.Move{From: b.inHand, To: s, Mark: b.position.Turn().Mark()})}
	case b.Locked != "":
		cell.Buttons = cell.Buttons[:1]
	}
	for i := range cell.Buttons {
		cell.Buttons[i].Label = b.label(s, cell, cell.Buttons[i])
	}
	return cell
}

// label names a button by its place, its content and what it does.
func (b *boardBuilder) label(s engine.Square, cell templates.Cell, button templates.Square) string {
	label := capital(squareName(b.position, s)) + ", " + b.position.At(s).String()
	if cell.Last {
		label += ", last move"
	}
	if len(cell.Buttons) > 1 {
		label += ", place " + strings.ToUpper(button.Mark)
	}
	if button.Label != "" {
		label += ", " + button.Label
	}
	if button.Hint {
		label += ", hint"
	}
	if button.Note.Text != "" {
		label += ", " + button.Note.Text
	}
	if button.Note.Tone == "top" {
		label += ", best"
	}
	return label
}

// button draws a move, legal or not. Its label is only what the move would do.
func (b *boardBuilder) button(m engine.Move) templates.Square {
	button := templates.Square{Name: "move", Value: b.position.FormatMove(m), Why: b.Locked, Note: b.Notes[m]}
	button.Hint = b.Hint != nil && b.Hint.To == m.To && b.Hint.Mark == m.Mark
	if b.Locked != "" {
		return button
	}
	next, err := b.position.Play(m)
	if err != nil {
		button.Why = Sentence(err)
		return button
	}
	button.Mark = markName(m.Mark)
	if next, ok := next.(ultimate.Position); ok {
		button.Sends, button.Label = destination(next)
	}
	return button
}

func (b *boardBuilder) pickButton(s engine.Square) templates.Square {
	button := templates.Square{Name: "from", Value: pickValue(s), Label: "pick up", Why: b.Locked}
	if b.inHand == engine.NoSquare {
		button.Note = b.Notes[engine.Move{From: s, To: engine.NoSquare}]
	}
	button.Hint = b.Hint != nil && b.Hint.From == s && s != b.inHand
	switch {
	case b.Locked != "":
		button.Name, button.Label = "move", ""
	case s == b.inHand:
		button.Value, button.Label = "", "in hand, put down"
	}
	return button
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
