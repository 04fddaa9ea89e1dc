// Package phrase holds the messages that more than one of the engine's packages gives.
package phrase

import "example.com/uttt/engine"

// Places names the parts of a 3×3 grid in reading order.
var Places = [9]string{
	"top-left", "top", "top-right",
	"left", "centre", "right",
	"bottom-left", "bottom", "bottom-right",
}

// Board names a small board of Ultimate, from 0 to 8, as in "the centre board".
func Board(board int) *engine.Message { return boards[board] }

var boards = func() (all [9]*engine.Message) {
	for i, place := range Places {
		all[i] = engine.NewMessage("the-"+place+"-board", "the "+place+" board")
	}
	return all
}()

// Refusals of a move or a position in any variant.
var (
	OffBoard  = engine.NewMessage("off-board", "that square is not on the board")
	Taken     = engine.NewMessage("square-taken", "that square is taken")
	MarksStay = engine.NewMessage("marks-stay", "marks cannot be moved in this game")
	TooLong   = engine.NewMessage("position-too-long", "that is too long to be a position")
)

// TurnOf refuses a move with the other side's mark.
func TurnOf(mark engine.Mark) error {
	return engine.NewMessage("wrong-mark", "it is %v's turn", "mark", mark)
}

// NotAMove refuses text that is not a move. form says what one looks like.
func NotAMove(text string, form *engine.Message) error {
	return engine.NewMessage("not-a-move", "%s is not a move: give %v", "text", engine.Quote(text, 20), "form", form)
}

// NotASide refuses a position's side to move, for which the notation has two words.
func NotASide(text, first, second string) error {
	return engine.NewMessage("not-a-side", "the side to move is %s or %s, not %s", "first", first, "second", second, "text", engine.Quote(text, 20))
}

// CheckCounts says why the numbers of marks do not fit the side to move, where
// each move adds one of the mover's own.
func CheckCounts(x, o int, turn engine.Side) error {
	switch {
	case x != o && x != o+1:
		return engine.NewMessage("uneven-marks", "the marks are %d for X and %d for O, but X starts and must have as many as O or one more", "x", x, "o", o)
	case x-o != int(turn):
		return engine.NewMessage("marks-give-turn", "the marks are %d for X and %d for O, so it is %v's turn", "x", x, "o", o, "mark", turn.Other().Mark())
	}
	return nil
}
