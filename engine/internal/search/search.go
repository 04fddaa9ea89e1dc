// Package search finds good moves in Ultimate, and proves results.
//
// Two searches share one tree. A selective alpha-beta search trusts the net to
// prune, and gives estimates. An exact solver uses the net only to order moves,
// and gives proofs. [Searcher.Search] divides a budget between them.
package search

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
)

// A Searcher owns the memory of one search at a time: 8 MB at most, beside the
// net. No search depends on an earlier one. Its methods need a game that is not over.
type Searcher struct {
	tree
	estimates table[estimate]
	proofs    table[proof]
	// roots are the legal moves, the best first.
	roots []root
	// plies is the depth that the selective search has finished.
	plies int
	P     *[24]int
}

// New returns a searcher that evaluates with net.
func New(net *nnet.Net) *Searcher {
	s := &Searcher{roots: make([]root, 0, bitboard.MaxMoves), P: &P}
	s.init(net)
	return s
}

// Limits bound a search.
type Limits struct {
	// Nodes counts the positions entered and the positions shown to the net. It
	// may be overrun by a few hundred.
	Nodes int
	// Time, unless zero, ends the search by the clock.
	Time time.Duration
	// Lines is how many of the best moves get a score of their own, at least one.
	Lines int
	// Reserve is a further number of nodes, spent only on solving an endgame.
	Reserve int
	// Spread makes the search favour each move by a random amount below it, drawn
	// from Seed. Proven scores are left alone.
	Spread Score
	Seed   uint64
}

// A Line is a move and the play expected to follow.
type Line struct {
	Moves []bitboard.Move
	// Score is what the first move is worth. If Proven, it is zero for a draw, or
	// else a win or loss that takes that long at most.
	Score  Score
	Proven bool
}

// A Result is what a search found.
type Result struct {
	// Lines start with different moves, the best first.
	Lines []Line
	Nodes int
}

// solvable is the number of open squares up to which the solver gets a turn.
const solvable = 30

// Search judges b until a limit is reached, the result is proven or ctx ends.
func (s *Searcher) Search(ctx context.Context, b *bitboard.Board, limits Limits) Result {
	start := time.Now()
	allow := func(sixteenths int) {
		var deadline time.Time
		if limits.Time > 0 {
			deadline = start.Add(limits.Time / 16 * time.Duration(sixteenths))
		}
		s.allow(limits.Nodes/16*sixteenths, deadline)
	}
	s.begin(ctx, b)
	s.estimates.reset(limits.Nodes)
	s.favour(limits.Spread, limits.Seed)
	lines, open := min(max(limits.Lines, 1), len(s.roots)), b.OpenSquares()

	endgame := open <= s.P[20]
	if endgame {
		allow(s.P[21])
		s.deepen(lines, open)
		limits.Nodes += limits.Reserve
		s.proofs.reset(limits.Nodes)
		allow(s.P[22])
		s.classify(lines)
	}
	allow(16)
	s.deepen(lines, open)
	if s.decided(lines) {
		if !endgame {
			s.proofs.reset(limits.Nodes)
		}
		allow(15)
		s.measure(lines)
	}

	allow(16)
	result := Result{Lines: make([]Line, lines)}
	for i, r := range s.roots[:lines] {
		line := Line{Score: r.score, Proven: r.proven() && (i > 0 || s.decided(1))}
		if line.Proven && (endgame || s.decided(lines)) {
			line.Moves = s.provenLine(r)
		} else {
			line.Moves = s.expectedLine(r)
		}
		result.Lines[i] = line
	}
	result.Nodes = s.nodes
	return result
}

// begin makes b the root, and ranks its moves by the net alone.
func (s *Searcher) begin(ctx context.Context, b *bitboard.Board) {
	s.ctx, s.nodes, s.plies, s.roots = ctx, 0, 1, s.roots[:0]
	s.plant(b)
	for _, c := range s.expand(0, infinity) {
		r := root{child: c, score: Score(c.score), low: -WinIn(4), high: WinIn(3)}
		if c.settled {
			r.low, r.high = r.score, r.score
		}
		s.roots = append(s.roots, r)
	}
	rank(s.roots)
}

func (s *Searcher) favour(spread Score, seed uint64) {
	if spread <= 0 {
		return
	}
	// The key makes one seed serve for a whole game.
	random := rand.NewPCG(seed, s.key(0))
	for i := range s.roots {
		r := &s.roots[i]
		r.favour = Score(random.Uint64() % uint64(spread))
		r.setScore(r.score + r.favour)
	}
	rank(s.roots)
}
