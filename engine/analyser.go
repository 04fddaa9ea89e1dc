package engine

import (
	"context"
	"time"
)

// An Analyser judges positions at full strength.
type Analyser interface {
	// Analyse searches p until a limit is reached, the result is proven or ctx
	// ends, and returns what it knows by then. The only errors are
	// [ErrGameOver] and a position of another variant.
	Analyse(ctx context.Context, p Position, limits Limits) (Analysis, error)
	// Budget returns the number of nodes that [Hard] spends on a typical move.
	Budget() int
}

// Limits bound a search. With neither Nodes nor Time it runs to the analyser's
// budget. Without Time the result is repeatable.
type Limits struct {
	Nodes int
	Time  time.Duration
	// Lines is how many of the best moves get a value of their own, at least
	// one. Any number from the count of legal moves up asks for them all.
	Lines int
}

// An Analysis is the result of a search.
type Analysis struct {
	// Lines start with different moves, the best first. There is at least one.
	Lines []Line
	Nodes int
}

// Best returns the first move of the best line.
func (a Analysis) Best() Move { return a.Lines[0].Moves[0] }

// A Line is the play expected after its first move, and what that move is worth.
type Line struct {
	Moves []Move
	Value Value
}

// A Value is what a position or a move is worth to the side to move.
type Value struct {
	// Chance is the expected score, counting a win as 1 and a draw as ½.
	Chance float64
	// Proven is set when Chance is exactly 0, ½ or 1 with best play.
	Proven bool
	// Plies is how many moves of both sides a proven win or loss takes at most,
	// counting the one about to be made.
	Plies int
}
