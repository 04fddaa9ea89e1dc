package review

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

// An Idea is a kind of mistake. Its value stays the same in later releases.
type Idea string

// The ideas. Those from GaveBoard on are Ultimate's alone.
const (
	// MissedWin and GaveGame are a win in one move, passed up or allowed.
	MissedWin Idea = "missed-win"
	GaveGame  Idea = "gave-game"
	// Fork allows two threats at once on a flat board.
	Fork Idea = "fork"
	// GaveBoard hands over a board at once, and LostBoard some moves later.
	GaveBoard Idea = "gave-board"
	LostBoard Idea = "lost-board"
	// MissedBoard passes up a board, at once or later.
	MissedBoard Idea = "missed-board"
	// LineOfBoards loses or misses a board that opens or kills a line of them.
	LineOfBoards Idea = "line-of-boards"
	// CostlyBoard wins a board that does not matter, or is not worth its price.
	CostlyBoard Idea = "costly-board"
	// FreeMove gives one, or misses one.
	FreeMove Idea = "free-move"
	// NoSafeSquare leaves the mover with only bad places to send, or spares the opponent that.
	NoSafeSquare Idea = "no-safe-square"
	// TwoInARow allows or misses a threat in a small board, and Block the answer to one.
	TwoInARow Idea = "two-in-a-row"
	Block     Idea = "block"
	// KeyBoard gives up a move in a board that lies on more lines.
	KeyBoard Idea = "key-board"
	// BoardCount lets the count of boards go the wrong way, where that decides the game.
	BoardCount Idea = "board-count"
)

// An Explanation says why a move is worse than the best one. What the rules or a
// proof settle is stated. What rests on the engine's lines is said to be expected.
type Explanation struct {
	// Idea is empty if there is nothing to say, or only that a win was or is forced.
	Idea Idea
	// Faults are sentences on the move played, and Contrast goes on to the better one.
	Faults, Contrast []*engine.Message
	// Plies is how many moves of the two lines it takes to see the point.
	Plies int
}

func explanation(idea Idea, fault, contrast *engine.Message) Explanation {
	return Explanation{Idea: idea, Faults: sentences(fault), Contrast: sentences(contrast)}
}

// Explain compares a move made in p with the best one. A move graded [Best] has no explanation.
func (m Move) Explain(v variant.Variant, p engine.Position) Explanation {
	if m.Grade == Best {
		return Explanation{}
	}
	return explain(v, p, m.Played, m.Best)
}
