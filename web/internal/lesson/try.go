package lesson

import (
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// fault says what is wrong with a move. args are names and values in turn.
func fault(code string, args ...any) *engine.Message { return &engine.Message{Code: code, Args: args} }

func theBoard(board int) *engine.Message {
	return &engine.Message{Code: "the-" + ultimate.PlaceName(board) + "-board"}
}

func anySquare(square int) *engine.Message {
	return &engine.Message{Code: "a-" + ultimate.PlaceName(square) + "-square"}
}

// A try is a move by X, and the position that it leaves to O.
type try struct {
	board, square int
	after         ultimate.Position
}

func (t try) wonBoard() bool { return t.after.Board(t.board) == engine.FirstWins }

func (t try) frees() bool {
	_, required := t.after.Required()
	return !required
}

func winsAtOnce(p engine.Position) bool {
	return slices.ContainsFunc(p.Moves(), func(m engine.Move) bool {
		next, _ := p.Play(m)
		return next.Outcome() == p.Turn().Wins()
	})
}

// gift says what O can win at once after the move, and is nil if nothing.
func (t try) gift() *engine.Message {
	switch wins := winsAtOnce(t.after); {
	case wins && t.frees():
		return fault("frees-o-to-win")
	case wins:
		return fault("sends-o-to-win", "board", theBoard(t.square))
	}
	for _, m := range slices.Backward(t.after.Moves()) {
		next, _ := t.after.Play(m)
		switch board, _ := ultimate.Split(m.To); {
		case next.(ultimate.Position).Board(board) != engine.SecondWins:
		case t.frees():
			return fault("frees-o-to-board", "board", theBoard(board))
		default:
			return fault("sends-o-to-board", "board", theBoard(board))
		}
	}
	return nil
}

// escape names an answer by O after which X cannot win at once.
func (t try) escape() *engine.Message {
	if winsAtOnce(t.after) {
		return t.gift()
	}
	for _, m := range t.after.Moves() {
		switch next, _ := t.after.Play(m); {
		case winsAtOnce(next):
		case t.frees():
			return fault("frees-o-to-escape", "move", t.after.FormatMove(m))
		default:
			return fault("sends-o-to-escape", "board", theBoard(t.square), "move", t.after.FormatMove(m))
		}
	}
	return nil
}
