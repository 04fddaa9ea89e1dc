// Package review grades the moves of a game, and says in words what is wrong
// or right with a move.
//
// The searching is done one position at a time by [Judge], so that a server can
// fit it between more urgent work. [New] makes a review of the answers.
package review

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/engine/ultimate"
)

// Judge returns the best line in a position, for a third of what Hard spends on
// a move. Unlike the analyser, it fails if ctx ends: a review is kept for good.
func Judge(ctx context.Context, a engine.Analyser, p engine.Position) (engine.Line, error) {
	analysis, err := a.Analyse(ctx, p, engine.Limits{Nodes: max(a.Budget()/3, 1), Lines: 1})
	if err != nil {
		return engine.Line{}, err
	}
	line := analysis.Lines[0]
	if _, nested := p.(ultimate.Position); nested {
		line.Moves, err = lengthen(ctx, a, p, line)
	}
	return line, cmp.Or(err, ctx.Err())
}

// lengthen carries a line on with small searches: to the horizon, or to the end of a
// proven win. The search's own often stops too soon to show why it was chosen.
func lengthen(ctx context.Context, a engine.Analyser, p engine.Position, line engine.Line) ([]engine.Move, error) {
	moves := line.Moves
	for len(moves) < max(horizon, line.Value.Plies) && endOf(p, moves).Outcome() == engine.Ongoing {
		more, err := a.Analyse(ctx, endOf(p, moves), engine.Limits{Nodes: max(a.Budget()/48, 1), Lines: 1})
		if err != nil {
			return nil, err
		}
		moves = append(moves, more.Lines[0].Moves...)
	}
	return moves, nil
}

// Positions returns how many positions of h, from the first on, need judging:
// all but one that ends the game.
func Positions(h game.History) int {
	if h.Last().Outcome() == engine.Ongoing {
		return h.Len() + 1
	}
	return h.Len()
}

// A Grade sorts a move by the win chance that it gave up.
type Grade uint8

// The grades, from the best down.
const (
	Best Grade = iota
	Good
	Inaccuracy
	Mistake
	Blunder
)

// String returns the grade's name in lower case.
func (g Grade) String() string {
	return [...]string{"best", "good", "inaccuracy", "mistake", "blunder"}[g]
}

// leastLoss is where each grade begins.
var leastLoss = [...]float64{Best: 0, Good: 0.01, Inaccuracy: 0.05, Mistake: 0.10, Blunder: 0.20}

// A Move is the verdict on one move of the game.
type Move struct {
	Grade Grade
	// Loss is the expected score that the mover gave up, from 0 to 1.
	Loss float64
	// Best is the engine's choice in the position, and Played the move made,
	// followed by the engine's answer. Both values are the mover's.
	Best, Played engine.Line
}

// A Review is the verdict on a game.
type Review struct {
	Moves []Move
	// Chances holds the first side's expected score in every position, one more
	// than there are moves.
	Chances []float64
	// Accuracy is from 0 to 100 for each side. It is 100 if no move gives up
	// anything, and halves for every 10 points of chance that the average move
	// does. Forced moves and moves in a proven loss do not count.
	Accuracy [2]float64
	// TurningPoint is the ply of the costliest move by a side that did not win
	// on the board, or -1 if it was never worse than [Good].
	TurningPoint int
}

// New reviews a game, given what [Judge] returned for each of its [Positions].
func New(h game.History, lines []engine.Line) (Review, error) {
	if len(lines) != Positions(h) {
		return Review{}, fmt.Errorf("%d positions were judged, not %d", len(lines), Positions(h))
	}
	if len(lines) == h.Len() {
		lines = append(lines[:len(lines):len(lines)], engine.Line{Value: finalValue(h.Last())})
	}
	var r Review
	for ply, line := range lines {
		chance := line.Value.Chance
		if h.Position(ply).Turn() != engine.First {
			chance = 1 - chance
		}
		r.Chances = append(r.Chances, chance)
		if ply < h.Len() {
			r.Moves = append(r.Moves, grade(h.Position(ply), line, through(h.Move(ply), lines[ply+1])))
		}
	}
	r.sumUp(h)
	r.TurningPoint = r.TurningPointFor(h, h.Last().Outcome())
	return r, nil
}

func finalValue(p engine.Position) engine.Value {
	switch p.Outcome() {
	case p.Turn().Wins():
		return engine.Value{Chance: 1, Proven: true}
	case engine.Draw:
		return engine.Value{Chance: 0.5, Proven: true}
	}
	return engine.Value{Proven: true}
}

// through returns the line that a move starts, given the opponent's line after it.
func through(m engine.Move, answer engine.Line) engine.Line {
	value := engine.Value{Chance: 1 - answer.Value.Chance, Proven: answer.Value.Proven}
	if value.Proven && value.Chance != 0.5 {
		value.Plies = answer.Value.Plies + 1
	}
	return engine.Line{Moves: append([]engine.Move{m}, answer.Moves...), Value: value}
}

func grade(p engine.Position, best, played engine.Line) Move {
	m := Move{Best: best, Played: played}
	if class := symmetry.Of(p); class.To(best.Moves[0]) == class.To(played.Moves[0]) {
		return m
	}
	m.Loss = max(best.Value.Chance-played.Value.Chance, 0)
	for m.Grade < Blunder && m.Loss >= leastLoss[m.Grade+1] {
		m.Grade++
	}
	if m.Grade == Best && wins(best) && (!wins(played) || played.Value.Plies > best.Value.Plies) {
		m.Grade = Good // it is still winning, but not the quickest way
	}
	return m
}

func wins(l engine.Line) bool  { return l.Value.Proven && l.Value.Chance == 1 }
func loses(l engine.Line) bool { return l.Value.Proven && l.Value.Chance == 0 }

func (r *Review) sumUp(h game.History) {
	var total, counted [2]float64
	for ply, m := range r.Moves {
		side := h.Position(ply).Turn()
		if !loses(m.Best) && len(h.Position(ply).Moves()) > 1 {
			total[side] += m.Loss
			counted[side]++
		}
	}
	for side := range r.Accuracy {
		r.Accuracy[side] = 100 * math.Exp2(-total[side]/max(counted[side], 1)/0.10)
	}
}

// TurningPointFor is [Review.TurningPoint] for a game with a result that need not be
// on the board, as after a resignation: the winner's moves are left out.
func (r Review) TurningPointFor(h game.History, result engine.Outcome) int {
	turningPoint, worst := -1, leastLoss[Inaccuracy]
	for ply, m := range r.Moves {
		if m.Loss >= worst && result != h.Position(ply).Turn().Wins() {
			turningPoint, worst = ply, m.Loss
		}
	}
	return turningPoint
}
