package fourinarow

import (
	"cmp"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/meter"
)

// AllPlies is enough plies to reach the end of any game.
const AllPlies = maxSquares

// A Choice is a legal move and what is known of it.
type Choice struct {
	Square int
	// Appeal is the weight of the lines that the move builds or blocks.
	Appeal int
	// Value is a win, a loss, a proven draw, or else an even chance.
	Value engine.Value

	cannotWin, cannotLose bool
	safeFor               int // moves of the opponent that are known not to win
}

func (c Choice) decided() bool { return c.Value.Plies > 0 }

// score orders choices: quick wins, slow wins, the rest, slow losses, quick losses.
func (c Choice) score() int { return int(2*c.Value.Chance-1) * (AllPlies + 1 - c.Value.Plies) }

// Choices returns the legal moves of an unfinished game, the most appealing first.
func (s *Solver) Choices(b Board) []Choice {
	var own, other prospects
	own.survey(s.lines, b.Own, b.Other)
	other.survey(s.lines, b.Other, b.Own)
	var weights [maxSquares]int
	own.weigh(&weights, 1)
	other.weigh(&weights, 1)
	var choices []Choice
	for empty := s.empty(b); empty != 0; empty &= empty - 1 {
		choices = append(choices, Choice{Square: empty.first(), Appeal: weights[empty.first()], Value: engine.Value{Chance: 0.5}})
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Appeal, a.Appeal) })
	return choices
}

// Begin forgets all earlier work, and charges what follows to m.
func (s *Solver) Begin(m *meter.Meter) {
	clear(s.table)
	s.meter = m
}

// Traps counts the replies to a move that allow a fork. A move that forces the
// reply sets no trap.
func (s *Solver) Traps(b Board, square int) int {
	var own, other prospects
	own.survey(s.lines, b.Own, b.Other)
	other.survey(s.lines, b.Other, b.Own)
	// With a line about to be completed, Rank leaves nothing to choose.
	if own.wins|other.wins != 0 {
		return 0
	}
	b = b.After(square)
	if own.survey(s.lines, b.Other, b.Own); own.wins != 0 {
		return 0
	}
	traps := 0
	for replies := s.empty(b); replies != 0; replies &= replies - 1 {
		if s.attack(b.After(replies.first()), 2) <= 2 {
			traps++
		}
	}
	return traps
}

// Rank looks up to the given number of plies ahead and sorts the choices, the
// best first, keeping the order of equals. Only the first few, as many as
// wanted, are given their true value. The first two plies need no nodes.
func (s *Solver) Rank(b Board, choices []Choice, wanted, plies int) {
	wanted = min(wanted, len(choices))
	for ply := 1; ply <= plies && (ply <= 2 || !s.meter.Out()); ply++ {
		if ply%2 == 1 {
			s.findWins(b, choices, ply)
		} else {
			s.findLosses(b, choices, wanted, ply)
		}
		slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.score(), a.score()) })
		if settle(choices, wanted) {
			return
		}
	}
}

// findWins marks the choices that win in the given number of plies.
func (s *Solver) findWins(b Board, choices []Choice, plies int) {
	var own prospects
	own.survey(s.lines, b.Own, b.Other)
	for i := range choices {
		c := &choices[i]
		if c.decided() || c.cannotWin {
			continue
		}
		moves := 0
		if own.wins&(1<<c.Square) == 0 {
			moves = s.defend(b.After(c.Square), plies/2)
		}
		if moves <= plies/2 {
			c.Value = engine.Value{Chance: 1, Proven: true, Plies: 2*moves + 1}
		}
		c.cannotWin = moves == never
	}
}

// findLosses marks the choices that lose in the given number of plies, until
// enough are found that do not.
func (s *Solver) findLosses(b Board, choices []Choice, wanted, plies int) {
	for i := 0; i < len(choices) && wanted > 0; i++ {
		c := &choices[i]
		// A choice that was not wanted before has the shorter losses still to check.
		for ; !c.decided() && !c.cannotLose && c.safeFor < plies/2; c.safeFor++ {
			moves := s.attack(b.After(c.Square), c.safeFor+1)
			if moves <= c.safeFor+1 {
				c.Value = engine.Value{Proven: true, Plies: 2 * moves}
			}
			c.cannotLose = moves == never
		}
		if c.Value.Chance > 0 {
			wanted--
		}
	}
}

// settle marks the proven draws and reports whether the wanted choices are all
// proven. A draw waits until no other choice can turn out to be a win.
func settle(choices []Choice, wanted int) bool {
	if !slices.ContainsFunc(choices, func(c Choice) bool { return !c.decided() && !c.cannotWin }) {
		for i := range choices {
			choices[i].Value.Proven = choices[i].decided() || choices[i].cannotLose
		}
	}
	return !slices.ContainsFunc(choices[:wanted], func(c Choice) bool { return !c.Value.Proven })
}
