// Package search finds good moves in Ultimate, and proves results.
//
// Two searches share one tree. A selective alpha-beta search trusts the net to
// prune, and gives estimates. An exact solver uses the net only to order moves,
// and gives proofs. [Searcher.Search] divides a budget between them.
package search

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
)

// A Searcher owns the memory of one search at a time: 18 MB at most, beside the
// net. No search depends on an earlier one, unless it asks to. Its methods need a game
// that is not over.
type Searcher struct {
	tree
	estimates store
	proofs    table[proof]
	// roots are the legal moves, the best first.
	roots []root
	// lines is the memory for their lines.
	lines [bitboard.MaxMoves][bitboard.MaxMoves]bitboard.Move
	// plies is the depth that the selective search has finished.
	plies int
	// thriftyNodes is the limit on nodes if the search is thrifty, and otherwise 0.
	thriftyNodes int
	// merits say how well each move of X and of O has lately served the solver.
	merits [2][256]int16
}

// New returns a searcher that evaluates with net.
func New(net *nnet.Net) *Searcher {
	s := &Searcher{roots: make([]root, 0, bitboard.MaxMoves)}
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
	// Continue lets the search build on those before it in the same game, so that its
	// result depends on them.
	Continue bool
	// Thrifty lets the search stop short of Nodes when one move stands out. It
	// then spends about two fifths of them on average.
	Thrifty bool
}

// work guesses how many nodes the limits allow.
func (l Limits) work() int {
	const perNode = 50 * time.Nanosecond
	if l.Time > 0 {
		return int(min(int64(l.Nodes), int64(l.Time/perNode)))
	}
	return l.Nodes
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

// isEndgame reports whether the solver has a fair chance with so many open squares
// and nodes: 22 squares for 5,000 nodes, and 30 for 150,000.
func isEndgame(openSquares, nodes int) bool {
	return openSquares <= 3+bits.Len(uint(nodes))*3/2
}

// In an endgame the selective search first orders the moves, then the solver has a
// turn, and if that fails the rest goes back to the selective search. The turns end
// at so many 16ths of the limits.
const (
	orderingShare = 3
	solvingShare  = 12
)

// Search judges b until a limit is reached, the result is proven or ctx ends.
func (s *Searcher) Search(ctx context.Context, b *bitboard.Board, limits Limits) Result {
	start, reserveSpent := time.Now(), 0
	allow := func(sixteenths, extraNodes int) {
		var deadline time.Time
		if limits.Time > 0 {
			deadline = start.Add(limits.Time / 16 * time.Duration(sixteenths))
		}
		s.allow(limits.Nodes/16*sixteenths+extraNodes, deadline)
	}
	if !limits.Continue || !s.canContinue(b, limits.work()) {
		s.forget(limits.work())
	}
	s.begin(ctx, b)
	if limits.Thrifty {
		s.thriftyNodes = limits.Nodes
	}
	s.favour(limits.Spread, limits.Seed)
	lines, open := min(max(limits.Lines, 1), len(s.roots)), b.OpenSquares()

	if isEndgame(open, limits.work()+limits.Reserve) {
		allow(orderingShare, 0)
		s.deepen(lines, open)
		s.prepareProofs(limits.work() + limits.Reserve)
		allow(solvingShare, limits.Reserve)
		s.classify(lines)
		reserveSpent = min(max(s.nodes-limits.Nodes/16*solvingShare, 0), limits.Reserve)
	}
	allow(16, reserveSpent)
	s.deepen(lines, open)
	if s.roots[lines-1].high < 0 {
		// Cut short just after a proven loss, any other move is a better bet.
		rank(s.roots)
	}
	decided := s.decided(lines)
	if decided {
		s.prepareProofs(limits.work())
		if limits.Thrifty {
			// The result is safe, and its length matters less.
			limits.Nodes = min(limits.Nodes, s.nodes+limits.Nodes/8)
		}
		// The last 16th is for writing out the lines.
		allow(15, reserveSpent)
		s.measure(lines)
		allow(16, reserveSpent)
	}

	result := Result{Lines: make([]Line, lines)}
	for i := range result.Lines {
		r := &s.roots[i]
		if decided || r.settled() {
			s.followProof(r)
		}
		// The first score is also the position's, so it is not proven while another
		// move might do better.
		result.Lines[i] = Line{slices.Clone(r.line), r.score.later(s.origin), r.proven() && (i > 0 || s.decided(1))}
	}
	result.Nodes = s.nodes
	return result
}

// begin makes b the root, and ranks its moves by the net alone.
func (s *Searcher) begin(ctx context.Context, b *bitboard.Board) {
	s.ctx, s.nodes, s.plies, s.roots = ctx, 0, 1, s.roots[:0]
	s.merits, s.thriftyNodes = [2][256]int16{}, 0
	s.plant(b)
	// No move that is not settled can lose or win sooner.
	low, high := -WinIn(s.origin+4), WinIn(s.origin+3)
	if b.Rule == bitboard.MostBoards {
		low, high = -WinIn(s.origin+2), WinIn(s.origin+2)
	}
	for i, c := range s.children(s.origin) {
		r := root{child: c, score: Score(c.score), low: low, high: high, line: append(s.lines[i][:0], c.move)}
		if c.settled() {
			r.low, r.high = r.score, r.score
		}
		s.roots = append(s.roots, r)
	}
	rank(s.roots)
}

// canContinue reports whether b comes later than the last root, and the memory suits
// a search of so many nodes.
func (s *Searcher) canContinue(b *bitboard.Board, nodes int) bool {
	return b.Ply() > s.origin && s.estimates.suits(nodes)
}

// forget empties the memory, for a search of so many nodes.
func (s *Searcher) forget(nodes int) {
	s.estimates.reset(nodes)
	s.corrections, s.killers = [2]corrections{}, [2][9]int{}
	s.proofs.slots = s.proofs.slots[:0]
}

// prepareProofs gives the solver its table, unless it has one.
func (s *Searcher) prepareProofs(nodes int) {
	if len(s.proofs.slots) == 0 {
		s.proofs.reset(nodes)
	}
}

func (s *Searcher) favour(spread Score, seed uint64) {
	if spread <= 0 {
		return
	}
	random := rand.NewPCG(seed, 0)
	for i := range s.roots {
		r := &s.roots[i]
		r.favour = Score(random.Uint64() % uint64(spread))
		r.setScore(r.score + r.favour)
	}
	rank(s.roots)
}
