package search

import (
	"math/rand/v2"
	"sort"
	"testing"
	"time"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
)

// A search can stop between any two steps. Ranking and measuring rely on every
// score agreeing with its bounds, and on no proven win being left behind.
func TestRootsStayConsistentWhereverTheSearchStops(t *testing.T) {
	s, random, wins := New(nnet.Shipped(bitboard.Standard)), rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		var b bitboard.Board
		for !b.Over() && b.OpenSquares() > 30 {
			moves := b.AppendMoves(nil)
			b.Play(moves[random.IntN(len(moves))])
		}
		deepen := func(nodes int) {
			s.begin(t.Context(), &b)
			s.forget(0)
			s.allow(nodes, time.Time{})
			s.deepen(1, b.OpenSquares())
		}
		if b.Over() {
			continue
		}
		if deepen(2000); s.roots[0].low <= 0 || s.roots[0].settled() {
			continue
		}
		wins++
		// The steps around a proof are where there is most to go wrong.
		found := sort.Search(2000, func(nodes int) bool { deepen(nodes); return s.roots[0].low > 0 })
		for nodes := found - 5; nodes <= found+5; nodes++ {
			deepen(nodes)
			for _, r := range s.roots {
				want := r
				if want.setScore(r.score); r.score != want.score || r.low > r.high || r.low > 0 && s.roots[0].low <= 0 {
					t.Fatalf("%+v after %d nodes: %+v", b, nodes, s.roots)
				}
			}
		}
	}
	if wins < 20 {
		t.Errorf("only %d wins were found", wins)
	}
}
