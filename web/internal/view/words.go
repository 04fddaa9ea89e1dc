package view

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/grid"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/refusal"
)

// What is in this file speaks only English. A presenter has a method for each.

// Diagram is [presenter.diagram].
func Diagram(h game.History, description string, options BoardOptions) templates.Board {
	return present(h.Variant(), nil).diagram(h, description, options)
}

// Sentence gives an error that is worded for players a capital and a full stop.
func Sentence(err error) string {
	if sentence := (*words.Language)(nil).Explain(err); refusal.Code(err) != "" && !strings.Contains(sentence, "‹") {
		return sentence
	}
	return capital(err.Error()) + "."
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// sideIcon names the symbol of a side: "x", "o", "first" or "second".
func sideIcon(v variant.Variant, side engine.Side) string { return strings.ToLower(v.Sides[side]) }

// ownMarks reports whether each side of a variant has a mark of its own.
func ownMarks(v variant.Variant) bool { return v.Sides[engine.First] == engine.X.String() }

// squareName is "centre board, top-left square", "top-left square" or "c3".
func squareName(p engine.Position, s engine.Square) string {
	flat, ok := p.(grid.Position)
	switch {
	case !ok:
		board, square := ultimate.Split(s)
		return ultimate.PlaceName(board) + " board, " + ultimate.PlaceName(square) + " square"
	case flat.Size() == 3:
		return flat.SquareName(s) + " square"
	}
	return flat.SquareName(s)
}

// squarePhrase is squareName with its article.
func squarePhrase(p engine.Position, s engine.Square) string {
	name := squareName(p, s)
	if strings.Contains(name, " ") {
		return "the " + name
	}
	return name
}

// movePhrase names a move that is made in p, to follow "played".
func movePhrase(v variant.Variant, p engine.Position, m engine.Move) string {
	switch {
	case m.From != engine.NoSquare:
		return "from " + squarePhrase(p, m.From) + " to " + squarePhrase(p, m.To)
	case !ownMarks(v):
		return m.Mark.String() + " in " + squarePhrase(p, m.To)
	}
	return squarePhrase(p, m.To)
}

// lastMove tells what the last move of a history was and did, with who as its subject.
func lastMove(h game.History, who string) string {
	ply := h.Len() - 1
	text := who + " played " + movePhrase(h.Variant(), h.Position(ply), h.Move(ply))
	switch closedBoard(h) {
	case engine.Ongoing:
		return text + "."
	case engine.Draw:
		return text + ", and that board is drawn."
	}
	return text + ", and won that board."
}

// closedBoard returns how the last move left its small board, in Ultimate.
func closedBoard(h game.History) engine.Outcome {
	p, ok := h.Last().(ultimate.Position)
	if !ok || h.Len() == 0 {
		return engine.Ongoing
	}
	board, _ := ultimate.Split(h.Move(h.Len() - 1).To)
	return p.Board(board)
}

// whereToPlay finishes a sentence that begins "Your turn".
func whereToPlay(p engine.Position) string {
	u, ok := p.(ultimate.Position)
	if !ok {
		return "."
	}
	if required, ok := u.Required(); ok {
		return " in the " + ultimate.PlaceName(required) + " board."
	}
	return " in any open board."
}

// howToPlay prompts for a move that takes more than a tap on an empty square.
func howToPlay(v variant.Variant, p engine.Position, picked string) string {
	switch {
	case pieceInHand(p, picked) != engine.NoSquare:
		return " Put the piece on any empty square."
	case p.Moves()[0].From != engine.NoSquare:
		return " Pick up one of your pieces."
	case !ownMarks(v):
		return " Place an X or an O."
	}
	return ""
}

// howItEnded says why a history can go no further.
func howItEnded(h game.History) string {
	winner, won := h.Last().Outcome().Winner()
	flat, isFlat := h.Last().(grid.Position)
	switch {
	case h.Last().Outcome() == engine.Ongoing:
		return "The game reached its limit of " + count(game.MaxMoves/2, "move") + " each."
	case won && !isFlat:
		return "Three boards in a row."
	case won && winner == flat.Turn():
		return h.Variant().Sides[winner.Other()] + " completed a line, which loses."
	case won:
		return [...]string{3: "Three", 4: "Four", 5: "Five"}[min(len(flat.WinningLine()), 5)] + " in a row."
	case !isFlat:
		return "No moves are left."
	case h.Len() > 0 && h.Move(h.Len()-1).From != engine.NoSquare:
		return "The same position came up three times."
	}
	return "The board is full."
}

// hintText suggests a move at the end of a history.
func hintText(h game.History, m engine.Move) string {
	if p, ok := h.Last().(ultimate.Position); ok {
		if board, required := p.Required(); required {
			_, square := ultimate.Split(m.To)
			return fmt.Sprintf("Hint: the %s square of the %s board.", ultimate.PlaceName(square), ultimate.PlaceName(board))
		}
	}
	return "Hint: " + movePhrase(h.Variant(), h.Last(), m) + "."
}
