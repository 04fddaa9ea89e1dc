package bitboard_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/uttt/engine/internal/bitboard"
)

// naive is the rules as they are written, sharing nothing with the bitboard.
// A square or a board holds 0, 1 for X, 2 for O or, for a board, 3 when full.
type naive struct {
	squares [9][9]int
	last    int
	played  int
}

func owner(cells [9]int) int {
	for _, l := range [][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}} {
		if c := cells[l[0]]; (c == 1 || c == 2) && c == cells[l[1]] && c == cells[l[2]] {
			return c
		}
	}
	if slices.Contains(cells[:], 0) {
		return 0
	}
	return 3
}

func (n naive) boards() (owners [9]int) {
	for board, cells := range n.squares {
		owners[board] = owner(cells)
	}
	return owners
}

func (n naive) moves() (moves []bitboard.Move) {
	boards := n.boards()
	free := n.played == 0 || boards[n.last] != 0
	for board, cells := range n.squares {
		for square, cell := range cells {
			if owner(boards) == 0 && boards[board] == 0 && cell == 0 && (free || board == n.last) {
				moves = append(moves, bitboard.NewMove(board, square))
			}
		}
	}
	return moves
}

func (n naive) after(m bitboard.Move) naive {
	n.squares[m.Board()][m.Square()] = 1 + n.played%2
	n.last, n.played = m.Square(), n.played+1
	return n
}

func (n naive) won() bool { return owner(n.boards())%3 != 0 }

// randomGames calls visit with every position of some games, in both forms.
func randomGames(games int, visit func(b *bitboard.Board, n naive)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range games {
		var b bitboard.Board
		var n naive
		for {
			visit(&b, n)
			moves := n.moves()
			if len(moves) == 0 {
				break
			}
			m := moves[random.IntN(len(moves))]
			b, n = b.After(m), n.after(m)
		}
	}
}

func TestBoardAgreesWithNaiveRules(t *testing.T) {
	randomGames(300, func(b *bitboard.Board, n naive) {
		moves := n.moves()
		if got := b.AppendMoves(nil); !slices.Equal(got, moves) {
			t.Fatalf("%v: moves %x, want %x", n, got, moves)
		}
		if b.Over() != (len(moves) == 0) || b.Lost() != n.won() {
			t.Fatalf("%v: over %v, lost %v", n, b.Over(), b.Lost())
		}
		open := 0
		for board, state := range n.boards() {
			if b.Won[0].Has(board) != (state == 1) || b.Won[1].Has(board) != (state == 2) || b.Closed.Has(board) != (state != 0) {
				t.Fatalf("%v: board %d is wrong in %+v", n, board, b)
			}
			for _, cell := range n.squares[board] {
				if state == 0 && cell == 0 {
					open++
				}
			}
		}
		if b.OpenSquares() != open {
			t.Fatalf("%v: %d open squares, want %d", n, b.OpenSquares(), open)
		}
		recounted := *b
		if recounted.Recount(); recounted != *b {
			t.Fatalf("%v: recounted as %+v, was %+v", n, recounted, b)
		}
		if b.Over() {
			return
		}
		want := bitboard.NoMove
		if i := slices.IndexFunc(moves, func(m bitboard.Move) bool { return n.after(m).won() }); i >= 0 {
			want = moves[i]
		}
		if got := b.WinningMove(); got != want {
			t.Fatalf("%v: winning move %x, want %x", n, got, want)
		}
	})
}

func slowPerft(b *bitboard.Board, depth int) (total uint64) {
	if depth == 0 {
		return 1
	}
	for _, m := range b.AppendMoves(nil) {
		next := b.After(m)
		total += slowPerft(&next, depth-1)
	}
	return total
}

func TestPerftCountsWhatPlayReaches(t *testing.T) {
	randomGames(20, func(b *bitboard.Board, n naive) {
		for depth := range 4 {
			if got, want := b.Perft(depth), slowPerft(b, depth); got != want {
				t.Fatalf("%v: perft %d is %d, want %d", n, depth, got, want)
			}
		}
	})
}

func TestPerftFromTheStart(t *testing.T) {
	for depth, want := range []uint64{1, 81, 720, 6336, 55080, 473256, 4020960, 33782544} {
		if got := new(bitboard.Board).Perft(depth); got != want {
			t.Errorf("perft %d is %d, want %d", depth, got, want)
		}
	}
}

func TestSymmetriesKeepTheGame(t *testing.T) {
	randomGames(10, func(b *bitboard.Board, n naive) {
		for s := range bitboard.Symmetries {
			if image := s.Board(b); image.Perft(3) != b.Perft(3) || image.Lost() != b.Lost() {
				t.Fatalf("%v: symmetry %d changes the game", n, s)
			}
		}
	})
}

func BenchmarkPerft8(b *testing.B) {
	for b.Loop() {
		new(bitboard.Board).Perft(8)
	}
}
