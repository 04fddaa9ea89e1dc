package grid

import (
	"math/rand/v2"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/gomoku"
	"example.com/uttt/engine/internal/meter"
)

// threatSearch plays Gomoku.
type threatSearch struct{ searcher gomoku.Searcher }

func (*threatSearch) budget() int { return 80_000 }

func (e *threatSearch) choose(m *meter.Meter, p Position, level engine.Level, random *rand.Rand) engine.Move {
	return engine.Place(e.searcher.Choose(m, p, level, random), p.turn.Mark())
}

func (e *threatSearch) analyse(m *meter.Meter, p Position, wanted int) []engine.Line {
	return e.searcher.Analyse(m, p, wanted)
}
