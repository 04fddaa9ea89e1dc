package engine

import (
	"context"
	"fmt"
	"strings"
)

// A Level is how well the computer plays.
type Level uint8

// The levels, weakest first.
const (
	Easy Level = iota + 1
	Medium
	Hard
)

// String returns "easy", "medium" or "hard", and "" for anything else.
func (l Level) String() string {
	if l > Hard {
		return ""
	}
	return [...]string{"", "easy", "medium", "hard"}[l]
}

// ParseLevel reads the name of a level in any letter case.
func ParseLevel(name string) (Level, error) {
	for l := Easy; l <= Hard; l++ {
		if strings.EqualFold(name, l.String()) {
			return l, nil
		}
	}
	return 0, fmt.Errorf("unknown level %.40q: choose easy, medium or hard", name)
}

// A Player chooses moves.
type Player interface {
	// Choose returns a legal move. Levels are set by work done, so the same
	// position, level and seed give the same move whatever was searched before
	// and however busy the machine is. If ctx ends first, Choose returns the
	// best move so far. The only errors are [ErrGameOver] and a position of
	// another variant.
	Choose(ctx context.Context, p Position, level Level, seed uint64) (Move, error)
}

// An Engine plays and analyses one variant. It owns a fixed amount of memory
// and serves one goroutine at a time.
type Engine interface {
	Player
	Analyser
}
