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
	move string
	// The rest are zero on a flat board.
	board, square int
	after         ultimate.Position
}

func newTry(before engine.Position, m engine.Move, after engine.Position) try {
	t := try{move: before.FormatMove(m)}
	if nested, ok := after.(ultimate.Position); ok {
		t.after = nested
		t.board, t.square = ultimate.Split(m.To)
	}
	return t
}

// spelt says how the move is written.
func (t try) spelt() *engine.Message {
	return fault("spelt", "move", t.move, "board", t.board+1, "square", t.square+1)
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

// answer returns a move by O that leads to a position which passes a test.
func (t try) answer(test func(ultimate.Position) bool) (move string, found bool) {
	for _, m := range t.after.Moves() {
		if next, _ := t.after.Play(m); test(next.(ultimate.Position)) {
			return t.after.FormatMove(m), true
		}
	}
	return "", false
}

func winsBoardAtOnce(p ultimate.Position) bool {
	_, found := try{after: p}.answer(func(next ultimate.Position) bool { return next.BoardsWon(p.Turn()) > p.BoardsWon(p.Turn()) })
	return found
}

// safeAnswer names an answer by O after which X cannot win a board.
func (t try) safeAnswer() *engine.Message {
	move, _ := t.answer(func(next ultimate.Position) bool { return !winsBoardAtOnce(next) })
	return fault("safe-answer", "move", move)
}

// trap names the board that O wins at once, or the answer after which every move gives O one.
func (t try) trap() *engine.Message {
	if gift := t.gift(); gift != nil {
		return gift
	}
	move, _ := t.answer(func(next ultimate.Position) bool {
		_, holds := try{after: next}.answer(func(p ultimate.Position) bool { return !winsBoardAtOnce(p) })
		return !holds
	})
	return fault("trapped", "move", move)
}
