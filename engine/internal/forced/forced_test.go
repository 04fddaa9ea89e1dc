package forced

import (
	"math/rand/v2"
	"testing"

	"example.com/uttt/engine/internal/bitboard"
)

// plainWins is Wins without its short cuts.
func plainWins(b bitboard.Board, moves int) bool {
tries:
	for _, m := range b.AppendMoves(nil) {
		next := b.After(m)
		if next.Over() || moves == 1 {
			if next.Lost() {
				return true
			}
			continue
		}
		for _, answer := range next.AppendMoves(nil) {
			if !plainWins(next.After(answer), moves-1) {
				continue tries
			}
		}
		return true
	}
	return false
}

func TestAgreesWithPlainSearch(t *testing.T) {
	random, wins := rand.New(rand.NewPCG(1, 2)), 0
	for range 100 {
		var b bitboard.Board
		for !b.Over() {
			for moves := 1; moves <= 3 && b.OpenSquares() < 35; moves++ {
				got := new(Search).Wins(&b, moves)
				if got != plainWins(b, moves) {
					t.Fatalf("a win in %d: got %v in %+v", moves, got, b)
				}
				if got {
					wins++
				}
			}
			moves := b.AppendMoves(nil)
			b.Play(moves[random.IntN(len(moves))])
		}
	}
	if wins < 100 {
		t.Errorf("only %d wins were compared", wins)
	}
}
