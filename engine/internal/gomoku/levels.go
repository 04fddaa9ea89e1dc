package gomoku

import (
	"math/rand/v2"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/meter"
)

// Choose returns a move in an unfinished game.
func (s *Searcher) Choose(m *meter.Meter, p engine.Position, level engine.Level, random *rand.Rand) engine.Square {
	chainLimit, depthLimit, noise := treeFours, maxDepth, 12
	if level == engine.Medium {
		chainLimit, depthLimit, noise = 0, onePly, 60
	}
	moves := s.begin(m, p, chainLimit)
	switch {
	case len(moves) == Size*Size:
		// The nine central points come first.
		return moves[random.IntN(9)].at.square()
	case level == engine.Easy:
		return s.glance(moves, random).square()
	}
	for i := range moves {
		moves[i].bias = random.IntN(noise)
	}
	// When every other move loses, it does not matter what this one is worth.
	s.deepen(moves, 1, func(depth int) bool { return depth > depthLimit || !anyOpen(moves[1:]) })
	return moves[0].at.square()
}

// glance chooses without looking ahead. It completes five and blocks a four,
// but one time in three it is too busy with its own shapes to see any others.
func (s *Searcher) glance(moves []rootMove, random *rand.Rand) point {
	b := &s.board
	for _, urgent := range []*pointSet{b.own(makesFive), b.other(makesFive)} {
		if urgent.size > 0 {
			return urgent.first()
		}
	}
	careless := random.IntN(3) == 0
	for i, m := range moves {
		urge := b.urge(m.at)
		if careless {
			urge = min(urge, 3*int(b.rating(b.turn, m.at).worth)+1)
		}
		moves[i].score = urge * (10 + random.IntN(10))
	}
	return slices.MinFunc(moves, byMerit).at
}
