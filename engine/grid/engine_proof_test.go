package grid_test

import (
	"context"
	"flag"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
)

var exhaustive = flag.Bool("exhaustive", false, "check Hard in every position of 4×4, up to symmetry")

// A minimax solves four in a row by trying every move, with no pruning.
type minimax struct {
	area  int
	lines []uint32
	memo  map[[2]uint32]int16
}

func newMinimax(size int) *minimax {
	m := &minimax{area: size * size, memo: map[[2]uint32]int16{}}
	for row := range size {
		for column := range size - 3 {
			m.lines = append(m.lines, 15<<(row*size+column), spaced(column*size+row, size))
			if row < size-3 {
				m.lines = append(m.lines, spaced(row*size+column, size+1), spaced(row*size+column+3, size-1))
			}
		}
	}
	return m
}

func spaced(first, step int) uint32 { return (1 | 1<<step | 1<<(2*step) | 1<<(3*step)) << first }

func (m *minimax) score(own, other uint32) int {
	for _, line := range m.lines {
		if other&line == line {
			return -mate
		}
	}
	if bits.OnesCount32(own|other) == m.area {
		return 0
	}
	if known, ok := m.memo[[2]uint32{own, other}]; ok {
		return int(known)
	}
	best := -mate
	for s := range m.area {
		if (own|other)>>s&1 == 0 {
			best = max(best, before(m.score(other, own|1<<s)))
		}
	}
	m.memo[[2]uint32{own, other}] = int16(best)
	return best
}

func (m *minimax) marks(p grid.Position) (own, other uint32) {
	for s := range engine.Square(m.area) {
		switch p.At(s) {
		case p.Turn().Mark():
			own |= 1 << s
		case p.Turn().Other().Mark():
			other |= 1 << s
		}
	}
	return own, other
}

func (m *minimax) worth(p grid.Position, move engine.Move) int {
	own, other := m.marks(p)
	return before(m.score(other, own|1<<move.To))
}

func (m *minimax) checkHard(t *testing.T, e engine.Engine, p grid.Position, seed uint64) {
	t.Helper()
	if move, best := choose(t, e, p, engine.Hard, seed), m.score(m.marks(p)); m.worth(p, move) != best {
		t.Fatalf("Hard plays %s in %v, which scores %d, want %d", p.FormatMove(move), p, m.worth(p, move), best)
	}
}

func TestFourInARowAgreesWithMinimax(t *testing.T) {
	for _, g := range []grid.Game{grid.Grid4, grid.Grid5} {
		e, m, longWins := g.NewEngine(), newMinimax(g.Start().Size()), 0
		for seed := range uint64(60) {
			for _, p := range playGame(t, e, g.Start(), [2]engine.Level{atRandom, engine.Level(seed % 2)}, seed) {
				if n := len(p.Moves()); n == 0 || n > 10 {
					continue
				}
				m.checkHard(t, e, p, seed)
				for _, line := range analyse(t, e, p, everyMove).Lines {
					if want := m.worth(p, line.Moves[0]); !line.Value.Proven || scoreOf(line.Value) != want {
						t.Fatalf("%s in %v is worth %+v, want score %d", p.FormatMove(line.Moves[0]), p, line.Value, want)
					}
					if line.Value.Plies > 0 {
						checkProvenLine(t, p, line, true)
					}
					if line.Value.Plies > 2 {
						longWins++
					}
				}
			}
		}
		if longWins < 20 {
			t.Errorf("game %d: only %d moves needed any search", g, longWins)
		}
	}
}

func TestGrid4IsProvenFromTheStart(t *testing.T) {
	e := grid.Grid4.NewEngine()
	for seed := range uint64(100) {
		for _, p := range playGame(t, e, grid.Grid4.Start(), [2]engine.Level{}, seed) {
			if p.Outcome() != engine.Ongoing {
				continue
			}
			for _, line := range analyse(t, e, p, everyMove).Lines {
				if !line.Value.Proven || p == grid.Grid4.Start() && line.Value.Chance != 0.5 {
					t.Fatalf("%s in %v is worth %+v", p.FormatMove(line.Moves[0]), p, line.Value)
				}
			}
		}
	}
}

func TestHardInEveryPositionOfGrid4(t *testing.T) {
	if !*exhaustive {
		t.Skip("takes a minute: run with -exhaustive")
	}
	e, m, seen := grid.Grid4.NewEngine(), newMinimax(4), map[uint32]bool{}
	var walk func(grid.Position)
	walk = func(p grid.Position) {
		key := leastImage(p)
		if seen[key] || p.Outcome() != engine.Ongoing {
			return
		}
		seen[key] = true
		m.checkHard(t, e, p, uint64(len(seen)))
		for _, move := range p.Moves() {
			walk(step(t, p, move))
		}
	}
	walk(grid.Grid4.Start())
	t.Logf("checked %d positions", len(seen))
}

// leastImage is the same for all rotations and reflections of a 4×4 position.
func leastImage(p grid.Position) uint32 {
	var images [8]uint32
	for s := range 16 {
		mark, row, column := uint32(p.At(engine.Square(s))), s/4, s%4
		for i := range 4 {
			images[i] |= mark << (2 * (row*4 + column))
			images[i+4] |= mark << (2 * (column*4 + row))
			row, column = column, 3-row
		}
	}
	return slices.Min(images[:])
}

// After c1, several replies on the edge lose, some in more plies than the budget
// reads, so Hard has to avoid them without searching.
func TestGrid5AnswersAnEdgeOpeningInTheMiddle(t *testing.T) {
	e, p := grid.Grid5.NewEngine(), after(t, grid.Grid5, "c1")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for seed := range uint64(100) {
		if m, err := e.Choose(ended, p, engine.Hard, seed); err != nil || strings.ContainsAny(p.FormatMove(m), "ae15") {
			t.Errorf("with seed %d, Hard answers %s, %v", seed, p.FormatMove(m), err)
		}
	}
}
