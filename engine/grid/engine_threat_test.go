package grid_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
)

func TestGomokuAnswersThreats(t *testing.T) {
	e := grid.Gomoku.NewEngine()
	for _, c := range []struct{ name, moves, answers string }{
		{"a four", "h8 g8 i8 a1 j8 o1 k8", "l8"},
		{"a split four", "h8 a15 i9 a1 k11 o1 l12", "j10"},
		{"a four on the edge", "a1 h8 b1 j9 c1 h12 d1", "e1"},
		{"an open three", "h8 a1 i8 o1 j8", "g8 k8"},
		{"a split three", "h8 a1 h9 o1 h11", "h7 h10 h12"},
		{"a four and a three at one point", "h8 g8 i8 a1 j8 o1 k9 o15 k10", "k8 l8 k7 k11"},
	} {
		p := after(t, grid.Gomoku, c.moves)
		for level := engine.Medium; level <= engine.Hard; level++ {
			if got := p.FormatMove(choose(t, e, p, level, 1)); !slices.Contains(strings.Fields(c.answers), got) {
				t.Errorf("%v answers %s with %s, want one of %s", level, c.name, got, c.answers)
			}
		}
	}
}

// stones is a Gomoku board that knows the rules by counting alone.
type stones [15][15]engine.Mark

func stonesOf(p grid.Position) *stones {
	var b stones
	for s := range engine.Square(225) {
		b[s/15][s%15] = p.At(s)
	}
	return &b
}

// completions returns the squares that would give a mark five in a row, among
// those in line with a square, or among all if that is NoSquare.
func (b *stones) completions(mark engine.Mark, near engine.Square) []engine.Square {
	var found []engine.Square
	for s := range engine.Square(225) {
		row, column := int(s/15), int(s%15)
		if b[row][column] != engine.Empty || near != engine.NoSquare && max(s/15-near/15, near/15-s/15, s%15-near%15, near%15-s%15) > 4 {
			continue
		}
		for _, d := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			run := 1
			for _, sign := range [...]int{1, -1} {
				r, c := row+sign*d[0], column+sign*d[1]
				for ; min(r, c) >= 0 && max(r, c) < 15 && b[r][c] == mark; r, c = r+sign*d[0], c+sign*d[1] {
					run++
				}
			}
			if run >= 5 {
				found = append(found, s)
				break
			}
		}
	}
	return found
}

// winsByFours reports whether own, which has no four yet, wins by making one
// with each of at most the given number of moves.
func (b *stones) winsByFours(own, other engine.Mark, moves int) bool {
	blocks := b.completions(other, engine.NoSquare)
	for s := range engine.Square(225) {
		if b[s/15][s%15] != engine.Empty || len(blocks) > 1 || len(blocks) == 1 && s != blocks[0] {
			continue
		}
		next := *b
		next[s/15][s%15] = own
		fives := next.completions(own, s)
		if len(fives) > 1 {
			return true
		}
		if len(fives) == 1 && moves > 1 {
			if next[fives[0]/15][fives[0]%15] = other; next.winsByFours(own, other, moves-1) {
				return true
			}
		}
	}
	return false
}

// crowdedGame returns the later positions of a game of random moves in the nine
// by nine squares at the centre, up to the first four.
func crowdedGame(t *testing.T, seed uint64) []grid.Position {
	p, random := grid.Gomoku.Start(), rand.New(rand.NewPCG(seed, 0))
	var game []grid.Position
	for _, i := range random.Perm(81)[:50] {
		s := engine.Square((i/9+3)*15 + i%9 + 3)
		if p = step(t, p, engine.Place(s, p.Turn().Mark())); stonesOf(p).completions(p.At(s), s) != nil {
			break
		}
		game = append(game, p)
	}
	return game[min(20, len(game)):]
}

func TestGomokuFindsWinsByContinuousFours(t *testing.T) {
	const fours = 4
	e, long := grid.Gomoku.NewEngine(), 0
	for seed := range uint64(20) {
		for _, p := range crowdedGame(t, seed) {
			if !stonesOf(p).winsByFours(p.Turn().Mark(), p.Turn().Other().Mark(), fours) {
				continue
			}
			best := analyse(t, e, p, engine.Limits{}).Lines[0]
			if scoreOf(best.Value) < mate-2*fours-1 {
				t.Fatalf("%v is won by fours, but is worth %+v", p, best.Value)
			}
			checkProvenLine(t, p, best, false)
			if best.Value.Plies > 5 {
				long++
			}
		}
	}
	if long < 3 {
		t.Errorf("only %d positions needed three fours or more", long)
	}
}

// TestGomokuWinsWhatItProves lets the engine defend against its own proofs.
func TestGomokuWinsWhatItProves(t *testing.T) {
	e, proofs := grid.Gomoku.NewEngine(), 0
	for seed := range uint64(6) {
		for _, p := range playGame(t, e, grid.Gomoku.Start(), [2]engine.Level{engine.Easy, engine.Easy}, seed) {
			if p.Outcome() != engine.Ongoing {
				continue
			}
			best := analyse(t, e, p, engine.Limits{Nodes: 2000}).Lines[0]
			if best.Value.Chance < 1 {
				continue
			}
			checkProvenLine(t, p, best, false)
			game := playGame(t, e, p, [2]engine.Level{engine.Hard, engine.Hard}, seed)
			if end := game[len(game)-1]; end.Outcome() != p.Turn().Wins() {
				t.Fatalf("%v is worth %+v, but leads to %v", p, best.Value, end)
			}
			proofs++
			break
		}
	}
	if proofs < 5 {
		t.Errorf("only %d games had a proven win", proofs)
	}
}

func TestGomokuPlaysToAFullBoard(t *testing.T) {
	// Pairs of stones, shifted by two on each row, make no line of more than two.
	var rows []string
	for row := range 15 {
		rows = append(rows, strings.Repeat("xxoo", 5)[row%2*2:][:15])
	}
	p, err := grid.Gomoku.ParsePosition("...." + strings.Join(rows, "/")[4:] + " o")
	if err != nil {
		t.Fatal(err)
	}
	e := grid.Gomoku.NewEngine()
	for level := engine.Easy; level <= engine.Hard; level++ {
		game := playGame(t, e, p, [2]engine.Level{level, level}, 1)
		last := analyse(t, e, game[len(game)-2], everyMove).Lines[0].Value
		if game[len(game)-1].Outcome() != engine.Draw || last != (engine.Value{Chance: 0.5, Proven: true}) {
			t.Errorf("%v ends in %v, with a last move worth %+v", level, game[len(game)-1], last)
		}
	}
}

func TestGomokuValuesAForcedMoveInFull(t *testing.T) {
	p := after(t, grid.Gomoku, "h7 i6 h5 h8 f7 g6 g7 e7 i7 j7 h6 f8 g5 f4 i5 j5 h4 h3 j8 k9 k7")
	if v := analyse(t, grid.Gomoku.NewEngine(), p, engine.Limits{}).Lines[0].Value; v.Chance > 0.1 {
		t.Errorf("O must block and then loses to a chain of fours, but the block is worth %+v", v)
	}
}
