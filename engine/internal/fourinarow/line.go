package fourinarow

import (
	"cmp"
	"context"

	"example.com/uttt/engine/internal/meter"
)

// evenPlies is how far Line follows a choice that is neither a win nor a loss.
const evenPlies = 6

// Line returns the squares played after a choice that Rank has just valued,
// starting with its own. It spends up to the given number of nodes of its own on
// each, and stops short of any play that would change the value.
func (s *Solver) Line(b Board, c Choice, nodes int) []int {
	line := []int{c.Square}
	length := cmp.Or(c.Value.Plies, min(evenPlies, s.empty(b).count()))
	for b = b.After(c.Square); len(line) < length; b = b.After(line[len(line)-1]) {
		s.meter = meter.New(context.Background(), nodes)
		choices, left := s.Choices(b), max(c.Value.Plies-len(line), 0)
		s.Rank(b, choices, 1, cmp.Or(left, AllPlies))
		switch best := choices[0]; {
		case best.Value.Plies == left:
			line = append(line, best.Square)
		case c.decided():
			return line
		default:
			// One of the last two moves was a mistake.
			return line[:max(len(line)-2, 1)]
		}
	}
	return line
}
