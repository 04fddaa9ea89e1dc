package grid

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/uttt/engine"
)

// NewEngine returns an engine for g.
func (g Game) NewEngine() engine.Engine { return player{g} }

// player looks two moves ahead.
type player struct{ game Game }

func (player) Budget() int { return 225 * 225 }

func (e player) Choose(ctx context.Context, p engine.Position, _ engine.Level, seed uint64) (engine.Move, error) {
	a, err := e.Analyse(ctx, p, engine.Limits{Lines: 225})
	if err != nil {
		return engine.Move{}, err
	}
	best := slices.DeleteFunc(slices.Clone(a.Lines), func(l engine.Line) bool { return l.Value != a.Lines[0].Value })
	return best[rand.New(rand.NewPCG(seed, uint64(len(a.Lines)))).IntN(len(best))].Moves[0], nil
}

func (e player) Analyse(_ context.Context, position engine.Position, limits engine.Limits) (engine.Analysis, error) {
	p, ok := position.(Position)
	if !ok || p.game != e.game {
		return engine.Analysis{}, fmt.Errorf("the engine cannot search a position of another variant")
	}
	if p.outcome != engine.Ongoing {
		return engine.Analysis{}, engine.ErrGameOver
	}
	var a engine.Analysis
	for _, m := range p.Moves() {
		next, value := p.after(m), engine.Value{Chance: 0.5}
		switch next.outcome {
		case p.turn.Wins():
			value = engine.Value{Chance: 1, Proven: true, Plies: 1}
		case next.turn.Wins():
			value = engine.Value{Proven: true, Plies: 1}
		}
		for _, reply := range next.Moves() {
			if a.Nodes++; next.after(reply).outcome == next.turn.Wins() {
				value = engine.Value{Proven: true, Plies: 2}
			}
		}
		a.Lines = append(a.Lines, engine.Line{Moves: []engine.Move{m}, Value: value})
	}
	slices.SortStableFunc(a.Lines, func(a, b engine.Line) int { return cmp.Compare(b.Value.Chance, a.Value.Chance) })
	a.Lines = a.Lines[:min(max(limits.Lines, 1), len(a.Lines))]
	return a, nil
}
