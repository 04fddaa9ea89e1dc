package review

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// A comparison sets the line of the move played beside that of the better move,
// over the same number of moves.
type comparison struct {
	played, better *course
	mover          engine.Side
	// you names the mover, and they the opponent.
	you, they *engine.Message
}

func compare(p ultimate.Position, played, better []engine.Move, you, they *engine.Message) comparison {
	plies := horizon
	for _, line := range [][]engine.Move{played, better} {
		if end := endOf(p, line); end.Outcome() == engine.Ongoing {
			plies = min(plies, len(line))
		}
	}
	return comparison{follow(p, played, plies), follow(p, better, plies), p.Turn(), you, they}
}

// endOf returns the position after as much of a line as is legal.
func endOf(p engine.Position, line []engine.Move) engine.Position {
	for _, m := range line {
		next, err := p.Play(m)
		if err != nil {
			break
		}
		p = next
	}
	return p
}

const (
	// leastCost is the weight below which a difference is too slight to be a reason.
	leastCost = 0.3
	// clearLead is the weight by which the gains must favour a line to be believed,
	// or half that of the reason if that is more.
	clearLead = 0.5
)

// costliest returns the gain that best explains why the move played is the worse:
// the opponent's in its line, or the mover's in the better line.
//
// A true fact is not yet a reason. A gain counts only for as much as its whole
// kind favours the better move, so a board lost is no reason if the better line
// loses as good a one. And there is no reason at all if the gains, added up, clearly
// favour the move played: the engine has then seen something that they miss.
// That doubt is set aside if the move is proven to be the worse.
func (c comparison) costliest(proven bool) (costliest gain, found bool) {
	var byKind [gameWon + 1]float64
	var total float64
	tally := func(line *course, gainer engine.Side) {
		for _, g := range line.gains {
			if g.side != gainer {
				g.weight = -g.weight
			}
			byKind[g.kind] += g.weight
			total += g.weight
		}
	}
	tally(c.played, c.mover.Other())
	tally(c.better, c.mover)

	most := leastCost
	consider := func(line, other *course, gainer engine.Side) {
		for _, g := range line.gains {
			if first, _ := line.like(g); g != first || g.side != gainer || line.returnsFreeMove(g) {
				continue
			}
			if cost := min(c.edge(g, other), byKind[g.kind]); cost > most {
				costliest, most, found = g, cost, true
			}
		}
	}
	consider(c.played, c.better, c.mover.Other())
	consider(c.better, c.played, c.mover)
	return costliest, found && (proven || total > -max(clearLead, most/2))
}

// edge returns how much of a gain the other line lacks.
func (c comparison) edge(g gain, other *course) float64 {
	if g.kind >= opponentCornered {
		return 0
	}
	if g.kind == markMade {
		return c.groundEdge(g, other)
	}
	if g.ply == 1 && g.kind != freeMove && other.moves[0].allows(func(e effect) bool { return repeats(e, g) }) {
		return 0 // either move allows it
	}
	same, shared := other.like(g)
	switch {
	case !shared:
		return g.weight
	case same.ply > g.ply && (g.ply <= 1 || g.kind == freeMove):
		return g.weight - same.weight
	}
	return 0
}

// repeats reports whether a move gains the same as g, in the same board.
func repeats(e effect, g gain) bool {
	return e.board() == g.board && alone(e).does(0, g.kind)
}

// touchesTwo reports whether a move makes, blocks or completes two in a row.
func touchesTwo(e effect) bool {
	c := alone(e)
	return c.does(0, twoMade) || c.does(0, twoBlocked) || c.does(0, boardWon)
}

// groundEdge compares the boards of the two first moves, or of the answers that they require.
func (c comparison) groundEdge(g gain, other *course) float64 {
	rival, found := other.find(func(rival gain) bool { return rival.kind == markMade && rival.ply == g.ply })
	sent := c.played.moves[0].small.sends && c.better.moves[0].small.sends
	if !found || g.ply > 1 || g.ply == 1 && !sent || c.linesThrough(g.side, g.board) <= max(c.linesThrough(g.side, rival.board), 1) {
		return 0
	}
	return g.weight - rival.weight
}

// linesThrough counts the lines of boards through a board that are open to a side before the move.
func (c comparison) linesThrough(side engine.Side, board int) int {
	return len(c.played.positions[0].openThrough(side, board))
}

// forced reports whether a board or a free move is gained because the other side has no safe square.
func (c comparison) forced(g gain) bool {
	line := c.played
	if g.side == c.mover {
		line = c.better
	}
	return g.kind == freeMove && line.does(g.ply, opponentCornered) || g.kind == boardWon && line.does(g.ply-1, opponentCornered)
}
