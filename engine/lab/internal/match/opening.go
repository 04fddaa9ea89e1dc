package match

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/uttt/engine"
)

// opening returns the start of a pair of games.
func (c Config) opening(ctx context.Context, judge engine.Analyser, random *rand.Rand) (game, error) {
	const attempts = 1000
	for range attempts {
		g, err := randomOpening(c.Variant.Start, c.Opening, random)
		if err != nil || !c.Even {
			return g, err
		}
		if even, err := isEven(ctx, judge, g.position); even || err != nil {
			return g, err
		}
	}
	return game{}, fmt.Errorf("found no even opening of %d moves", c.Opening)
}

// isEven reports whether the win chance is within ten points of a half, at a
// glance and after a search.
func isEven(ctx context.Context, judge engine.Analyser, p engine.Position) (bool, error) {
	for _, nodes := range []int{judge.Budget()/50 + 1, judge.Budget()} {
		analysis, err := judge.Analyse(ctx, p, engine.Limits{Nodes: nodes})
		if err != nil || math.Abs(analysis.Lines[0].Value.Chance-0.5) > 0.1 {
			return false, err
		}
	}
	return true, nil
}

// randomOpening returns a game that is still going on after some random moves.
func randomOpening(start engine.Position, moves int, random *rand.Rand) (game, error) {
	const attempts = 1000
	for range attempts {
		g := game{position: start}
		for len(g.moves) < moves && g.position.Outcome() == engine.Ongoing {
			if err := g.play(randomMove(g.position, random)); err != nil {
				return g, err
			}
		}
		if g.position.Outcome() == engine.Ongoing {
			return g, nil
		}
	}
	return game{}, fmt.Errorf("games do not last beyond an opening of %d moves", moves)
}
