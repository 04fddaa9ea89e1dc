package grid_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
)

// An oracle solves a 3×3 game by a forward search to a fixed depth, with rules
// of its own that share nothing with the package.
type oracle struct {
	game grid.Game
	// drawn holds the Morris states that end the game when they come again.
	drawn map[state]bool
	memo  map[visit]int
}

type state struct {
	squares [9]engine.Mark
	turn    engine.Side
}

type visit struct {
	state
	depth int
}

// horizon is longer than any forced win, which the tests confirm by matching
// the engine, whose search has no horizon.
const horizon = 18

func newOracle(g grid.Game) *oracle {
	return &oracle{game: g, drawn: map[state]bool{}, memo: map[visit]int{}}
}

func stateOf(p grid.Position) state {
	s := state{turn: p.Turn()}
	for i := range s.squares {
		s.squares[i] = p.At(engine.Square(i))
	}
	return s
}

func (s state) hasLine() bool {
	for _, l := range [...][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}} {
		if m := s.squares[l[0]]; m != engine.Empty && m == s.squares[l[1]] && m == s.squares[l[2]] {
			return true
		}
	}
	return false
}

func (o *oracle) children(s state) []state {
	var own []int
	for i, m := range s.squares {
		if m == s.turn.Mark() {
			own = append(own, i)
		}
	}
	var children []state
	for to, m := range s.squares {
		if m != engine.Empty {
			continue
		}
		child := state{s.squares, s.turn.Other()}
		child.squares[to] = s.turn.Mark()
		if o.game == grid.Morris && len(own) == 3 {
			for _, from := range own {
				moved := child
				moved.squares[from] = engine.Empty
				children = append(children, moved)
			}
			continue
		}
		children = append(children, child)
		if o.game == grid.Wild {
			child.squares[to] = s.turn.Other().Mark()
			children = append(children, child)
		}
	}
	return children
}

func (o *oracle) score(s state, depth int) int {
	switch {
	case s.hasLine() && o.game == grid.Misere:
		return mate
	case s.hasLine():
		return -mate
	case depth == 0, o.drawn[s], !slices.Contains(s.squares[:], engine.Empty):
		return 0
	}
	if o.game != grid.Morris {
		depth = horizon // these games end by themselves
	}
	best, ok := o.memo[visit{s, depth}]
	if !ok {
		best = -mate
		for _, child := range o.children(s) {
			best = max(best, before(o.score(child, depth-1)))
		}
		o.memo[visit{s, depth}] = best
	}
	return best
}

// check compares the value of every move, and Hard's choice, with the oracle's.
func (o *oracle) check(t *testing.T, e engine.Engine, p grid.Position, seed uint64) {
	t.Helper()
	worth := func(m engine.Move) int { return before(o.score(stateOf(step(t, p, m)), horizon)) }
	lines := analyse(t, e, p, everyMove).Lines
	if want := len(o.children(stateOf(p))); len(lines) != want {
		t.Fatalf("%v has %d lines, want %d", p, len(lines), want)
	}
	best := worth(lines[0].Moves[0])
	for _, line := range lines {
		if want := worth(line.Moves[0]); !line.Value.Proven || scoreOf(line.Value) != want || want > best {
			t.Fatalf("%s in %v is worth %+v, want score %d and at most %d", p.FormatMove(line.Moves[0]), p, line.Value, want, best)
		}
		if line.Value.Plies > 0 {
			checkProvenLine(t, p, line, true)
		}
	}
	if m := choose(t, e, p, engine.Hard, seed); worth(m) != best {
		t.Fatalf("Hard plays %s in %v, which scores %d, want %d", p.FormatMove(m), p, worth(m), best)
	}
}

func TestSmallGamesArePlayedPerfectly(t *testing.T) {
	for name, g := range smallGames {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o, e := newOracle(g), g.NewEngine()
			for _, p := range reachable(t, g) {
				if p.Outcome() == engine.Ongoing {
					o.check(t, e, p, 1)
				}
			}
		})
	}
}

func TestBestOpenings(t *testing.T) {
	for _, c := range []struct {
		game   grid.Game
		chance float64
		moves  string
	}{
		{grid.Classic, 0.5, "1 2 3 4 5 6 7 8 9"},
		{grid.Misere, 0.5, "5"},
		{grid.Wild, 1, "5o 5x"},
		{grid.Morris, 0.5, "1 2 3 4 5 6 7 8 9"},
	} {
		p := c.game.Start()
		var best []string
		for _, line := range analyse(t, c.game.NewEngine(), p, everyMove).Lines {
			if line.Value.Chance >= c.chance {
				best = append(best, p.FormatMove(line.Moves[0]))
			}
		}
		if slices.Sort(best); strings.Join(best, " ") != c.moves {
			t.Errorf("game %d: the openings worth %v are %v, want %s", c.game, c.chance, best, c.moves)
		}
	}
}

// TestMorrisKnowsWhatHasBeenRepeated plays games in which both sides mostly
// take back their last move, and checks the positions in which that changes a value.
func TestMorrisKnowsWhatHasBeenRepeated(t *testing.T) {
	e, random, changed := grid.Morris.NewEngine(), rand.New(rand.NewPCG(1, 2)), 0
	for games := 0; changed < 4; games++ {
		if games == 2000 {
			t.Fatal("repetition does not change the values")
		}
		p, seen := grid.Morris.Start(), map[state]int{}
		var moves []engine.Move
		for ; p.Outcome() == engine.Ongoing; p = step(t, p, moves[len(moves)-1]) {
			seen[stateOf(p)]++
			fresh, _ := grid.Morris.ParsePosition(p.String())
			if analyse(t, e, p, engine.Limits{}).Lines[0].Value != analyse(t, e, fresh, engine.Limits{}).Lines[0].Value {
				o := newOracle(grid.Morris)
				for s, n := range seen {
					o.drawn[s] = n == 2
				}
				o.check(t, e, p, 1)
				changed++
			}
			m := p.Moves()[random.IntN(len(p.Moves()))]
			if n := len(moves); n >= 8 && random.IntN(5) > 0 && p.At(moves[n-2].From) == engine.Empty {
				m.From, m.To = moves[n-2].To, moves[n-2].From
			}
			moves = append(moves, m)
		}
	}
}
