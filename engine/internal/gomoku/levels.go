package gomoku

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/meter"
)

// Choose returns a move in an unfinished game.
func (s *Searcher) Choose(m *meter.Meter, p engine.Position, level engine.Level, random *rand.Rand) engine.Square {
	chainLimit, depthLimit, noise := treeFours, maxDepth, 16
	if level == engine.Easy || level == engine.Medium {
		chainLimit, depthLimit, noise = 1, onePly, 800
	}
	s.begin(m, p, chainLimit)
	switch {
	case s.board.empty == s.board.everywhere:
		return pointAt(Size/2-1+random.IntN(3), Size/2-1+random.IntN(3)).square()
	case level == engine.Easy:
		return s.board.glance(random).square()
	}
	moves := s.rootMoves()
	for i := range moves {
		moves[i].bias = random.IntN(noise)
	}
	// When every other move loses, it does not matter what this one is worth.
	s.deepen(moves, 1, func(depth int) bool { return depth > depthLimit || !anyOpen(moves[1:]) })
	return moves[0].at.square()
}

// glance chooses without looking ahead. It completes five and blocks a four,
// but one time in three it is too busy with its own shapes to see any others.
func (b *board) glance(random *rand.Rand) point {
	for _, urgent := range []*pointSet{b.own(makesFive), b.other(makesFive)} {
		if urgent.any() {
			return urgent.first()
		}
	}
	careless := random.IntN(3) == 0
	var appeals [points]int
	for at := range b.empty.all() {
		own, other := 3*b.cells[at].of(b.turn).appeal(), 2*b.cells[at].of(b.turn.Other()).appeal()
		if careless {
			other = min(other, 1)
		}
		appeals[at] = (own + other) * (10 + random.IntN(10))
	}
	return slices.MinFunc(slices.Collect(b.empty.all()), func(x, y point) int {
		return cmp.Or(cmp.Compare(appeals[y], appeals[x]), cmp.Compare(x.offCentre(), y.offCentre()))
	})
}

// appeal is what some shapes are worth to a beginner's eye.
func (s shapes) appeal() int {
	var sum, forcing, building int
	for direction := range steps {
		switch made := s.along(direction); {
		case made == openFour:
			sum, forcing = sum+40, forcing+1
		case made >= openThree:
			sum, forcing = sum+14, forcing+1
		case made >= openTwo:
			sum, building = sum+4, building+1
		case made == two:
			sum++
		}
	}
	// Shapes that cross are worth more than their sum.
	switch {
	case forcing > 1:
		return sum + 60
	case forcing == 1:
		return sum + 10*building
	}
	return sum + 3*max(building-1, 0)
}
