package grid

import (
	"cmp"
	"context"
	"errors"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/meter"
)

// A method is the part of an engine that depends on the size of the board. It
// is only given unfinished positions of its own game, and the three named levels.
type method interface {
	choose(m *meter.Meter, p Position, level engine.Level, random *rand.Rand) engine.Move
	analyse(m *meter.Meter, p Position, lines int) []engine.Line
	budget() int
}

// NewEngine returns an engine for g.
func (g Game) NewEngine() engine.Engine {
	switch g {
	case Gomoku:
		return player{g, new(threatSearch)}
	case Grid4, Grid5:
		return player{g, newProofSearch(g)}
	}
	return player{g, lookUp{}}
}

type player struct {
	game   Game
	method method
}

func (e player) Budget() int { return e.method.budget() }

func (e player) Choose(ctx context.Context, position engine.Position, level engine.Level, seed uint64) (engine.Move, error) {
	p, err := e.searchable(position)
	if err != nil {
		return engine.Move{}, err
	}
	return e.method.choose(meter.New(ctx, e.Budget()), p, level.Nearest(), p.random(seed)), nil
}

func (e player) Analyse(ctx context.Context, position engine.Position, limits engine.Limits) (engine.Analysis, error) {
	p, err := e.searchable(position)
	if err != nil {
		return engine.Analysis{}, err
	}
	nodes := e.Budget()
	if limits.Time > 0 {
		var cancel context.CancelFunc
		// The rest is for stopping and for writing out the lines.
		ctx, cancel = context.WithTimeout(ctx, limits.Time-min(limits.Time/8, 2*time.Millisecond))
		defer cancel()
		nodes = math.MaxInt
	}
	m := meter.New(ctx, cmp.Or(max(limits.Nodes, 0), nodes))
	lines := e.method.analyse(m, p, max(limits.Lines, 1))
	return engine.Analysis{Lines: lines, Nodes: max(m.Used(), 1)}, nil
}

func (e player) searchable(position engine.Position) (Position, error) {
	p, ok := position.(Position)
	switch {
	case !ok || p.game != e.game:
		return p, errors.New("the position is of another variant than the engine")
	case p.outcome != engine.Ongoing:
		return p, engine.ErrGameOver
	}
	return p, nil
}

// random returns numbers that depend on the position as well as the seed, so
// that one seed can serve a whole game.
func (p Position) random(seed uint64) *rand.Rand {
	h := fnv.New64a()
	h.Write([]byte(p.String()))
	return rand.New(rand.NewPCG(seed, h.Sum64()+uint64(p.earlier.count(p.key()))))
}
