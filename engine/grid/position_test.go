package grid_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
)

var (
	smallGames = map[string]grid.Game{"classic": grid.Classic, "misere": grid.Misere, "wild": grid.Wild, "morris": grid.Morris}
	allGames   = []grid.Game{grid.Classic, grid.Misere, grid.Wild, grid.Morris, grid.Grid4, grid.Grid5, grid.Gomoku}
)

func step(t testing.TB, p engine.Position, m engine.Move) grid.Position {
	t.Helper()
	next, err := p.Play(m)
	if err != nil {
		t.Fatalf("%s in %v: %v", p.FormatMove(m), p, err)
	}
	return next.(grid.Position)
}

// after returns the position after moves from the start of g.
func after(t testing.TB, g grid.Game, moves string) grid.Position {
	t.Helper()
	p := g.Start()
	for text := range strings.FieldsSeq(moves) {
		m, err := p.ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		p = step(t, p, m)
	}
	return p
}

// reachable returns every position of a 3×3 game by its notation, each reached
// in the fewest moves.
func reachable(t testing.TB, g grid.Game) map[string]grid.Position {
	t.Helper()
	seen := map[string]grid.Position{g.Start().String(): g.Start()}
	for queue := []grid.Position{g.Start()}; len(queue) > 0; queue = queue[1:] {
		for _, m := range queue[0].Moves() {
			next := step(t, queue[0], m)
			if _, ok := seen[next.String()]; !ok {
				seen[next.String()] = next
				queue = append(queue, next)
			}
		}
	}
	return seen
}

// TestPerft counts move sequences by merging those that reach the same
// position. No Morris position can come a third time within nine moves.
func TestPerft(t *testing.T) {
	classic := []int{9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872}
	for g, want := range map[grid.Game][]int{
		grid.Classic: classic,
		grid.Misere:  classic,
		grid.Wild:    {18, 288, 4032, 47232, 437760, 2991360, 13651200, 35078400, 34997760},
		grid.Morris:  {9, 72, 504, 3024, 15120, 54720, 444528, 3569184, 28619568},
		grid.Grid4:   {16, 240, 3360, 43680, 524160, 5765760, 57657600, 516067200},
	} {
		paths := map[grid.Position]int{g.Start(): 1}
		for depth, count := range want {
			got, next := 0, map[grid.Position]int{}
			for p, n := range paths {
				moves := p.Moves()
				got += n * len(moves)
				if depth == len(want)-1 {
					continue
				}
				for _, m := range moves {
					child, _ := p.Play(m)
					if g == grid.Morris {
						child, _ = g.ParsePosition(child.String())
					}
					next[child.(grid.Position)] += n
				}
			}
			if paths = next; got != count {
				t.Errorf("game %d: perft %d is %d, want %d", g, depth+1, got, count)
			}
		}
	}
}

func TestPositionCounts(t *testing.T) {
	for name, want := range map[string]int{"classic": 5478, "misere": 5478, "wild": 18753, "morris": 5390} {
		if got := len(reachable(t, smallGames[name])); got != want {
			t.Errorf("%s has %d positions, want %d", name, got, want)
		}
	}
}

func TestResultsOfEveryClassicGame(t *testing.T) {
	var results [4]int
	var walk func(engine.Position)
	walk = func(p engine.Position) {
		results[p.Outcome()]++
		for _, m := range p.Moves() {
			next, _ := p.Play(m)
			walk(next)
		}
	}
	walk(grid.Classic.Start())
	if got, want := results[engine.FirstWins:], []int{131184, 77904, 46080}; !slices.Equal(got, want) {
		t.Errorf("wins for X, wins for O and draws are %v, want %v", got, want)
	}
}

func TestEndings(t *testing.T) {
	const shuffle = " 1-3 4-8 3-1 8-4"
	for _, c := range []struct {
		name    string
		game    grid.Game
		moves   string
		outcome engine.Outcome
		line    string
	}{
		{"the last square wins", grid.Classic, "1 2 3 4 5 6 8 7 9", engine.FirstWins, "top-left centre bottom-right"},
		{"a full board", grid.Classic, "1 2 3 5 8 7 4 6 9", engine.Draw, ""},
		{"a line loses", grid.Misere, "3 1 5 2 7", engine.SecondWins, "top-right centre bottom-left"},
		{"the second player wins with X", grid.Wild, "2x 1o 5x 8x", engine.SecondWins, "top centre bottom"},
		{"a moved piece wins", grid.Morris, "1 4 2 5 9 7 9-3", engine.FirstWins, "top-left top top-right"},
		{"a moved piece has left its square", grid.Morris, "1 4 2 5 9 7 1-3", engine.Ongoing, ""},
		{"a position twice", grid.Morris, "1 4 2 5 9 7" + shuffle + " 1-3 4-8 3-1", engine.Ongoing, ""},
		{"a position three times", grid.Morris, "1 4 2 5 9 7" + shuffle + shuffle, engine.Draw, ""},
		{"a diagonal", grid.Grid4, "a1 a2 b2 a3 c3 a4 d4", engine.FirstWins, "d4 c3 b2 a1"},
		{"a short diagonal", grid.Grid5, "a1 a2 c1 b3 e1 c4 e3 d5", engine.SecondWins, "d5 c4 b3 a2"},
		{"no line round the edge", grid.Grid5, "d5 a1 e5 c1 a4 e1 b4", engine.Ongoing, ""},
		{"six in a row", grid.Gomoku, "j1 a1 k1 a3 l1 a5 n1 a7 o1 a9 m1", engine.FirstWins, "j1 k1 l1 m1 n1 o1"},
	} {
		p := after(t, c.game, c.moves)
		var line []string
		for _, s := range p.WinningLine() {
			line = append(line, p.SquareName(s))
		}
		if got := strings.Join(line, " "); p.Outcome() != c.outcome || got != c.line {
			t.Errorf("%s: got %v with line %q, want %v with %q", c.name, p.Outcome(), got, c.outcome, c.line)
		}
	}
}

func TestIllegalMovesSayWhy(t *testing.T) {
	const placed = "1 4 2 5 9 7"
	for _, c := range []struct {
		game  grid.Game
		moves string
		move  engine.Move
		want  string
	}{
		{grid.Classic, "1 4 2 5 3", engine.Place(8, engine.O), "the game is over"},
		{grid.Classic, "5", engine.Place(4, engine.O), "that square is taken"},
		{grid.Classic, "", engine.Place(9, engine.X), "that square is not on the board"},
		{grid.Classic, "", engine.Place(0, engine.O), "it is X's turn"},
		{grid.Classic, "1 2", engine.Move{From: 0, To: 4, Mark: engine.X}, "marks cannot be moved in this game"},
		{grid.Wild, "", engine.Place(0, engine.Empty), "the mark must be X or O"},
		{grid.Morris, "1 2", engine.Move{From: 0, To: 4, Mark: engine.X}, "place all three of your pieces before you move one"},
		{grid.Morris, placed, engine.Place(2, engine.X), "all three of your pieces are placed, so move one to an empty square"},
		{grid.Morris, placed, engine.Move{From: 2, To: 5, Mark: engine.X}, "there is no piece to move on that square"},
		{grid.Morris, placed, engine.Move{From: 3, To: 5, Mark: engine.X}, "that piece is O's: move one of your own"},
		{grid.Morris, placed, engine.Move{From: 0, To: 0, Mark: engine.X}, "the piece must move to another square"},
		{grid.Morris, placed, engine.Move{From: 0, To: 1, Mark: engine.X}, "that square is taken"},
		{grid.Morris, placed, engine.Move{From: 99, To: 2, Mark: engine.X}, "that square is not on the board"},
	} {
		if _, err := after(t, c.game, c.moves).Play(c.move); err == nil || err.Error() != c.want {
			t.Errorf("%+v after %q: got %v, want %q", c.move, c.moves, err, c.want)
		}
	}
}
