package engine

import "context"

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
