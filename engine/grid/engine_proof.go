package grid

import (
	"math"
	"math/rand/v2"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/fourinarow"
	"example.com/uttt/engine/internal/meter"
)

// lineNodes is shared among the lines of an analysis, for each of their moves.
const lineNodes = 5000

// proofSearch plays four in a row.
type proofSearch struct{ solver *fourinarow.Solver }

func newProofSearch(g Game) proofSearch { return proofSearch{fourinarow.New(rulebook[g].size)} }

func (proofSearch) budget() int { return 120_000 }

func bitboard(p Position) fourinarow.Board {
	return fourinarow.Board{Own: fourinarow.Set(p.marks[p.turn][0]), Other: fourinarow.Set(p.marks[p.turn.Other()][0])}
}

func (e proofSearch) choose(m *meter.Meter, p Position, level engine.Level, random *rand.Rand) engine.Move {
	b := bitboard(p)
	choices := e.solver.Choices(b)
	e.solver.Begin(m)
	if level == engine.Hard {
		shuffle(shortlist(choices), random, func(c fourinarow.Choice) float64 {
			return math.Pow(float64(1+c.Appeal+e.solver.Traps(b, c.Square)), 4)
		})
	} else {
		shuffle(choices, random, func(c fourinarow.Choice) float64 { return float64(1 + c.Appeal) })
	}
	e.solver.Rank(b, choices, 1, min(foresight(level, random), fourinarow.AllPlies))
	return engine.Place(engine.Square(choices[0].Square), p.turn.Mark())
}

// shortlist returns the choices among which Hard varies its play. In the opening
// of 5×5 a poor move can lose in more plies than the budget reads, so there it
// keeps to those with most of the appeal of the first.
func shortlist(choices []fourinarow.Choice) []fourinarow.Choice {
	const opening = 20 // empty squares
	n := len(choices)
	for len(choices) > opening && 3*choices[n-1].Appeal < 2*choices[0].Appeal {
		n--
	}
	return choices[:n]
}

func (e proofSearch) analyse(m *meter.Meter, p Position, wanted int) []engine.Line {
	b := bitboard(p)
	choices := e.solver.Choices(b)
	e.solver.Begin(m)
	e.solver.Rank(b, choices, wanted, fourinarow.AllPlies)
	lines := make([]engine.Line, min(wanted, len(choices)))
	for i, c := range choices[:len(lines)] {
		lines[i].Value = c.Value
		side := p.turn
		for _, square := range e.solver.Line(b, c, lineNodes/len(lines)) {
			lines[i].Moves = append(lines[i].Moves, engine.Place(engine.Square(square), side.Mark()))
			side = side.Other()
		}
	}
	return lines
}
