package search_test

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/internal/search"
)

// positions returns unfinished positions of random games that have at most so
// many open squares. Few have a win in one.
func positions(rule bitboard.Rule, count, openSquares int) []bitboard.Board {
	random := rand.New(rand.NewPCG(uint64(count), uint64(openSquares)))
	var found []bitboard.Board
	for len(found) < count {
		b := bitboard.Board{Rule: rule}
		for !b.Over() && b.OpenSquares() > openSquares {
			moves := b.AppendMoves(nil)
			b.Play(moves[random.IntN(len(moves))])
		}
		if !b.Over() && (b.WinningMove() == bitboard.NoMove || len(found)%10 == 0) {
			found = append(found, b)
		}
	}
	return found
}

func eachRule(t *testing.T, test func(*testing.T, bitboard.Rule)) {
	t.Run("standard", func(t *testing.T) { test(t, bitboard.Standard) })
	t.Run("most boards", func(t *testing.T) { test(t, bitboard.MostBoards) })
}

// minimax is a solver that prunes nothing and shares only the rules.
type minimax map[bitboard.Board]search.Score

func (known minimax) ofMove(b *bitboard.Board, m bitboard.Move) search.Score {
	next := b.After(m)
	if next.Over() {
		return search.Score(-next.Result()) * search.WinIn(1)
	}
	score := -known.of(&next)
	return score - search.Score(score.Sign())
}

func (known minimax) of(b *bitboard.Board) search.Score {
	score, ok := known[*b]
	if !ok && !b.Over() {
		score = -search.WinIn(0)
		for _, m := range b.AppendMoves(nil) {
			score = max(score, known.ofMove(b, m))
		}
		known[*b] = score
	}
	return score
}

func TestSolverAgreesWithMinimax(t *testing.T) { eachRule(t, checkSolver) }

func checkSolver(t *testing.T, rule bitboard.Rule) {
	s, results := search.New(nnet.Shipped(rule)), map[int]int{}
	for _, b := range positions(rule, 100, 11) {
		exact := minimax{}
		results[exact.of(&b).Sign()]++
		var want []search.Verdict
		for _, m := range b.AppendMoves(nil) {
			want = append(want, search.Verdict{Move: m, Result: exact.ofMove(&b, m).Sign()})
		}
		if got, ok := s.Verdicts(t.Context(), &b, 100_000); !ok || !slices.Equal(got, want) {
			t.Fatalf("%+v: verdicts %v, want %v", b, got, want)
		}
		for plies := range 10 {
			want := slices.DeleteFunc(b.AppendMoves(nil), func(m bitboard.Move) bool { return exact.ofMove(&b, m) < search.WinIn(plies) })
			if got, ok := s.WinsWithin(t.Context(), &b, plies, 100_000); !ok || !slices.Equal(got, want) {
				t.Fatalf("%+v: %x win within %d plies, want %x", b, got, plies, want)
			}
		}
	}
	if len(results) != 3 {
		t.Errorf("the positions do not cover wins, draws and losses: %v", results)
	}
}

func TestSolverAdmitsRunningOut(t *testing.T) {
	s, b := search.New(nnet.Shipped(bitboard.Standard)), positions(bitboard.Standard, 1, 60)[0]
	if verdicts, ok := s.Verdicts(t.Context(), &b, 1000); ok {
		t.Errorf("got verdicts %v", verdicts)
	}
	if moves, ok := s.WinsWithin(t.Context(), &b, 31, 1000); ok {
		t.Errorf("got wins %v", moves)
	}
}

// replay returns the position at the end of a line, which must be legal.
func replay(t *testing.T, b bitboard.Board, line search.Line) bitboard.Board {
	t.Helper()
	for i, m := range line.Moves {
		if !slices.Contains(b.AppendMoves(nil), m) {
			t.Fatalf("move %d of %x is illegal", i+1, line.Moves)
		}
		b.Play(m)
	}
	return b
}

func TestSearchTakesTheQuickestWinAndTheSlowestLoss(t *testing.T) { eachRule(t, checkLengths) }

func checkLengths(t *testing.T, rule bitboard.Rule) {
	s := search.New(nnet.Shipped(rule))
	for i, b := range positions(rule, 100, 11) {
		exact := minimax{}
		var want []search.Score
		for _, m := range b.AppendMoves(nil) {
			want = append(want, exact.ofMove(&b, m))
		}
		slices.Sort(want)
		slices.Reverse(want)
		for _, lines := range []int{1, 2, 81} {
			result := s.Search(t.Context(), &b, search.Limits{Nodes: 200_000, Lines: lines, Spread: 50, Seed: uint64(i)})
			if len(result.Lines) != min(lines, len(want)) {
				t.Fatalf("%+v: %d lines for %d", b, len(result.Lines), lines)
			}
			for rank, line := range result.Lines {
				if !line.Proven || line.Score != want[rank] || line.Score != exact.ofMove(&b, line.Moves[0]) {
					t.Fatalf("%+v: line %d of %d is %+v, want a score of %d", b, rank, lines, line, want[rank])
				}
				end := replay(t, b, line)
				if line.Score != 0 && (end.Result() == 0 || len(line.Moves) != line.Score.Plies()) || line.Score == 0 && exact.of(&end) != 0 {
					t.Fatalf("%+v: %+v does not play out its score", b, line)
				}
			}
		}
	}
}

// However early a search is cut short, its lines are legal and in order, and what
// it calls proven is true.
func TestShortSearchesClaimOnlyWhatIsTrue(t *testing.T) { eachRule(t, checkShortSearches) }

func checkShortSearches(t *testing.T, rule bitboard.Rule) {
	s, proofs := search.New(nnet.Shipped(rule)), 0
	for i, b := range slices.Concat(positions(rule, 40, 20), positions(rule, 40, 34)) {
		for _, nodes := range []int{0, 50, 400, 3000, 20_000} {
			lines := []int{1, 3, 81}[i%3]
			result := s.Search(t.Context(), &b, search.Limits{Nodes: nodes, Lines: lines, Spread: search.Score(i % 2 * 30)})
			if result.Nodes > nodes+1000 {
				t.Fatalf("%+v: %d nodes for a limit of %d", b, result.Nodes, nodes)
			}
			for rank, line := range result.Lines {
				replay(t, b, line)
				if rank > 0 && line.Score > result.Lines[rank-1].Score || line.Score.Decisive() && !line.Proven {
					t.Fatalf("%+v at %d nodes: %+v", b, nodes, result.Lines)
				}
				if line.Proven && rank < 3 {
					proofs++
					if !holds(t, s, b, line) {
						t.Fatalf("%+v at %d nodes: %+v is not true", b, nodes, line)
					}
				}
			}
		}
	}
	if proofs < 100 {
		t.Errorf("only %d proofs were checked", proofs)
	}
}

// holds checks a proven line with the solver.
func holds(t *testing.T, s *search.Searcher, b bitboard.Board, line search.Line) bool {
	const nodes = 20_000_000
	next := b.After(line.Moves[0])
	switch {
	case next.Over():
		return next.Result() == -line.Score.Sign()
	case line.Score > 0:
		wins, _ := s.WinsWithin(t.Context(), &b, line.Score.Plies(), nodes)
		return slices.Contains(wins, line.Moves[0])
	case line.Score < 0:
		wins, _ := s.WinsWithin(t.Context(), &next, line.Score.Plies()-1, nodes)
		return len(wins) > 0
	}
	verdicts, _ := s.Verdicts(t.Context(), &b, nodes)
	return slices.Contains(verdicts, search.Verdict{Move: line.Moves[0]})
}

func TestSearchForgetsEarlierOnes(t *testing.T) {
	used := search.New(nnet.Shipped(bitboard.Standard))
	for _, b := range slices.Concat(positions(bitboard.Standard, 4, 70), positions(bitboard.Standard, 4, 35), positions(bitboard.Standard, 4, 24)) {
		used.Search(t.Context(), &b, search.Limits{Nodes: 50_000, Lines: 81})
		limits := search.Limits{Nodes: 10_000, Lines: 2, Spread: 20, Seed: 5}
		got, want := used.Search(t.Context(), &b, limits), search.New(nnet.Shipped(bitboard.Standard)).Search(t.Context(), &b, limits)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v: got %+v, but a new searcher gives %+v", b, got, want)
		}
	}
}

func TestAThriftySearchSpendsByHowCloseTheChoiceIs(t *testing.T) {
	const limit = 20_000
	s := search.New(nnet.Shipped(bitboard.Standard))
	var spent []int
	for _, b := range positions(bitboard.Standard, 40, 60) {
		if result := s.Search(t.Context(), &b, search.Limits{Nodes: limit, Thrifty: true}); !result.Lines[0].Proven {
			spent = append(spent, result.Nodes)
		}
	}
	if least, most := slices.Min(spent), slices.Max(spent); least > limit/8 || most < limit/2 || most > limit+1000 {
		t.Errorf("the searches took from %d to %d nodes", least, most)
	}
}

func TestSearchStopsForTheContextAndTheClock(t *testing.T) {
	s, b := search.New(nnet.Shipped(bitboard.Standard)), positions(bitboard.Standard, 1, 70)[0]
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if result := s.Search(cancelled, &b, search.Limits{Nodes: math.MaxInt}); result.Nodes > 100 {
		t.Errorf("a cancelled search took %d nodes", result.Nodes)
	}
	// Neither of these would end by itself.
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	replay(t, b, s.Search(ctx, &b, search.Limits{Nodes: math.MaxInt}).Lines[0])
	replay(t, b, s.Search(t.Context(), &b, search.Limits{Nodes: math.MaxInt, Time: 5 * time.Millisecond}).Lines[0])
}

func TestSearchAllocatesOnlyItsResult(t *testing.T) {
	s := search.New(nnet.Shipped(bitboard.Standard))
	for _, b := range slices.Concat(positions(bitboard.Standard, 1, 70), positions(bitboard.Standard, 1, 26)) {
		if n := testing.AllocsPerRun(1, func() { s.Search(t.Context(), &b, search.Limits{Nodes: 100_000}) }); n > 4 {
			t.Errorf("%v allocations in a search of %+v", n, b)
		}
	}
}

func TestContinuedSearchesClaimOnlyWhatIsTrue(t *testing.T) { eachRule(t, checkContinuedSearches) }

func checkContinuedSearches(t *testing.T, rule bitboard.Rule) {
	s, fresh := search.New(nnet.Shipped(rule)), search.New(nnet.Shipped(rule))
	var proofs, nodes, freshNodes int
	for _, b := range positions(rule, 30, 30) {
		for !b.Over() {
			limits := search.Limits{Nodes: 5000, Continue: true}
			result := s.Search(t.Context(), &b, limits)
			line := result.Lines[0]
			replay(t, b, line)
			if line.Proven {
				limits.Continue = false
				proofs, nodes, freshNodes = proofs+1, nodes+result.Nodes, freshNodes+fresh.Search(t.Context(), &b, limits).Nodes
				if !holds(t, fresh, b, line) {
					t.Fatalf("%+v: %+v is not true", b, line)
				}
			}
			b.Play(line.Moves[0])
		}
	}
	if proofs < 100 || nodes > freshNodes*3/4 {
		t.Errorf("%d proofs took %d nodes, and %d from empty tables", proofs, nodes, freshNodes)
	}
}

// BenchmarkSolver counts the nodes that prove the result of every move in 400 endgames.
func BenchmarkSolver(b *testing.B) {
	s, endgames := search.New(nnet.Shipped(bitboard.Standard)), positions(bitboard.Standard, 400, 30)
	for b.Loop() {
		nodes := 0
		for _, endgame := range endgames {
			if _, ok := s.Verdicts(b.Context(), &endgame, math.MaxInt32); !ok {
				b.Fatalf("not solved: %+v", endgame)
			}
			nodes += s.Nodes()
		}
		b.ReportMetric(float64(nodes)/float64(len(endgames)), "nodes/position")
	}
}
