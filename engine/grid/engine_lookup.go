package grid

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/meter"
	"example.com/uttt/engine/internal/retrograde"
)

// drawPlies is how far a line follows a draw, which in Morris could be very long.
const drawPlies = 9

// lookUp plays the 3×3 games from their solutions. Its only node is the root.
type lookUp struct{}

func (lookUp) budget() int { return 1 }

func (lookUp) choose(_ *meter.Meter, p Position, level engine.Level, random *rand.Rand) engine.Move {
	options, plies := solutionFrom(p).options(p), foresight(level, random)
	shuffle(options, random, func(o option) float64 {
		if level == engine.Hard {
			return float64(1 + o.traps)
		}
		return 1
	})
	for i, o := range options {
		if int(o.value.Plies) > plies {
			options[i].value = retrograde.Value{}
		}
	}
	return slices.MinFunc(options, byValue).move
}

func (lookUp) analyse(_ *meter.Meter, p Position, wanted int) []engine.Line {
	s := solutionFrom(p)
	options := s.options(p)
	slices.SortStableFunc(options, byValueThenTraps)
	lines := make([]engine.Line, min(wanted, len(options)))
	for i, o := range options[:len(lines)] {
		moves, length := []engine.Move{o.move}, cmp.Or(int(o.value.Plies), drawPlies)
		for next := p.after(o.move); next.outcome == engine.Ongoing && len(moves) < length; {
			m := slices.MinFunc(s.options(next), byValueThenTraps).move
			moves, next = append(moves, m), next.after(m)
		}
		value := engine.Value{Chance: float64(o.value.Result+1) / 2, Proven: true, Plies: int(o.value.Plies)}
		lines[i] = engine.Line{Moves: moves, Value: value}
	}
	return lines
}

// byValue puts the better option first.
func byValue(a, b option) int { return cmp.Compare(b.value.Score(), a.value.Score()) }

func byValueThenTraps(a, b option) int { return cmp.Or(byValue(a, b), cmp.Compare(b.traps, a.traps)) }
