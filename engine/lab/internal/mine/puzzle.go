package mine

import (
	"context"
	"fmt"
	"math"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/forced"
	"example.com/uttt/engine/ultimate"
)

const (
	// A puzzle needs a real choice, and a position that the solver can finish.
	fewestMoves     = 3
	mostOpenSquares = 34
	mostOpenInDraw  = 22
	// checkNodes keeps out puzzles whose moves would be slow for the server to check.
	checkNodes = 100_000
	proofNodes = 400_000
)

type puzzle struct {
	position ultimate.Position
	winIn    int // 0 to hold the draw
	rating   int
	// lines are proven, one for each legal move, with the solution first.
	lines []engine.Line
}

// likelyGoal is a quick test of what kind of puzzle a position could be.
func likelyGoal(p ultimate.Position) (winIn int, ok bool) {
	b := bitboard.Of(p)
	moves := b.AppendMoves(nil)
	if len(moves) < fewestMoves || b.OpenSquares() > mostOpenSquares {
		return 0, false
	}
	s := forced.Search{Limit: checkNodes}
	winIn = s.Shortest(&b, goals-1)
	if winIn == 0 && b.OpenSquares() > mostOpenInDraw {
		return 0, false
	}
	right := 0
	for _, m := range moves {
		next := b.After(m)
		if winIn > 0 && s.Loses(&next, winIn-1) || winIn == 0 && !s.Wins(&next, goals-1) {
			right++
		}
	}
	return winIn, right == 1 && !s.Spent()
}

// prove asks the exact solver for the value of every move, and reports whether
// just one reaches the goal.
func (p *puzzle) prove(ctx context.Context, e engine.Analyser) bool {
	analysis, err := e.Analyse(ctx, p.position, engine.Limits{Nodes: proofNodes, Lines: bitboard.MaxMoves})
	if err != nil {
		return false
	}
	p.lines = analysis.Lines
	goal := 1.0
	if p.winIn == 0 {
		goal = 0.5
	}
	for i, line := range p.lines {
		if !line.Value.Proven || i == 0 && line.Value.Chance != goal || i > 0 && line.Value.Chance >= goal {
			return false
		}
		if next, _ := p.position.Play(line.Moves[0]); i > 0 && next.Outcome() == engine.Ongoing {
			answer, err := e.Analyse(ctx, next, engine.Limits{Nodes: proofNodes})
			if err != nil || !answer.Lines[0].Value.Proven || answer.Lines[0].Value.Chance != 1-line.Value.Chance {
				return false
			}
			p.lines[i].Moves = []engine.Move{line.Moves[0], answer.Best()}
		}
	}
	p.rating = p.rate()
	return true
}

// rate estimates difficulty from how far ahead the solver must look, how many
// moves there are to choose from, and how unnatural the right one is.
func (p *puzzle) rate() int {
	b := bitboard.Of(p.position)
	var after []bitboard.Board
	for _, line := range p.lines {
		after = append(after, b.After(bitboard.NewMove(ultimate.Split(line.Moves[0].To))))
	}
	takesBoard := func(next bitboard.Board) bool { return next.Won != b.Won }
	depth, tempting := p.winIn, false
	for _, next := range after[1:] {
		tempting = tempting || takesBoard(next)
		if p.winIn == 0 {
			depth = max(depth, new(forced.Search).Shortest(&next, goals-1))
		}
	}
	rating := 300 + 230*float64(depth) + 80*math.Log2(float64(len(after)))
	if key := after[0]; !key.Over() {
		if !takesBoard(key) {
			rating += 60
		}
		if !takesBoard(key) && tempting {
			rating += 120
		}
		if key.Required == 0 {
			rating += 80
		}
	}
	return int(rating/10) * 10
}

// String writes the line that engine/puzzle reads.
func (p puzzle) String() string {
	var refutations []string
	for _, line := range p.lines[1:] {
		text := p.position.FormatMove(line.Moves[0]) + map[float64]string{0: "<", 0.5: "="}[line.Value.Chance]
		if len(line.Moves) > 1 {
			text += p.position.FormatMove(line.Moves[1])
		}
		refutations = append(refutations, text)
	}
	return fmt.Sprintf("%v\t%d\t%d\t%s\t%s", p.position, p.winIn, p.rating, p.position.FormatMove(p.lines[0].Moves[0]), strings.Join(refutations, " "))
}
