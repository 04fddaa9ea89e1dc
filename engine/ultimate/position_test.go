package ultimate_test

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

const drawnGame = "4-4 4-9 9-4 4-8 8-1 1-9 9-5 5-4 4-5 5-6 6-1 1-4 4-6 6-5 5-7 7-9 9-6 6-8 8-5 5-1 1-8 8-8 8-9 5-3 3-8 5-9 1-7 7-6 6-4 3-7 7-8 6-3 3-2 2-2 2-7 7-3 3-1 1-5 2-8 2-4 3-6 6-7 2-1 1-3 3-5 1-6 2-6 2-3 2-9"

// play returns the position after moves from p.
func play(t testing.TB, p engine.Position, moves string) ultimate.Position {
	t.Helper()
	for text := range strings.FieldsSeq(moves) {
		m, err := p.ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		if p, err = p.Play(m); err != nil {
			t.Fatalf("%s in %s: %v", text, moves, err)
		}
	}
	return p.(ultimate.Position)
}

func after(t testing.TB, moves string) ultimate.Position {
	t.Helper()
	return play(t, ultimate.Start(), moves)
}

// rows reads a file of tab-separated columns from testdata.
func rows(t testing.TB, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	if len(rows) == 0 {
		t.Fatalf("%s is empty", name)
	}
	return rows
}

func TestRecordedGames(t *testing.T) {
	results := map[string]engine.Outcome{"1-0": engine.FirstWins, "0-1": engine.SecondWins, "1/2-1/2": engine.Draw}
	for _, row := range rows(t, "ultimate-games.tsv") {
		p, counts := ultimate.Start(), strings.Fields(row[2])
		for i, move := range strings.Fields(row[0]) {
			if got := strconv.Itoa(len(p.Moves())); got != counts[i] {
				t.Fatalf("%v has %s moves, want %s", p, got, counts[i])
			}
			p = play(t, p, move)
		}
		if p.Outcome() != results[row[1]] || len(p.Moves()) != 0 {
			t.Errorf("%v is %v with %d moves, want %s", p, p.Outcome(), len(p.Moves()), row[1])
		}
	}
}

func TestWinningTheBoardSentToGivesAFreeMove(t *testing.T) {
	p := after(t, "5-1 1-5 5-9 9-5 5-5")
	if _, required := p.Required(); required || len(p.Moves()) != 70 || p.Board(4) != engine.FirstWins {
		t.Errorf("%v has %d moves and its centre is %v", p, len(p.Moves()), p.Board(4))
	}
}

func TestMoreBoardsDoNotWin(t *testing.T) {
	if p := after(t, drawnGame); p.Outcome() != engine.Draw || p.WinningLine() != nil {
		t.Errorf("got %v with line %v, want a draw", p.Outcome(), p.WinningLine())
	}
}

func TestPlayExplainsRefusals(t *testing.T) {
	square := ultimate.Square
	for _, test := range []struct {
		moves string
		move  engine.Move
		want  string
	}{
		{"5-5", engine.Place(square(4, 4), engine.O), "that square is taken"},
		{"5-1", engine.Place(square(1, 1), engine.O), "you must play in the top-left board"},
		{"5-1 1-5 5-9 9-5 5-5", engine.Place(square(4, 1), engine.O), "the centre board is already won by X"},
		{"", engine.Place(0, engine.O), "it is X's turn"},
		{"", engine.Place(0, 200), "it is X's turn"},
		{"", engine.Place(81, engine.X), "that square is not on the board"},
		{"", engine.Place(-5, engine.X), "that square is not on the board"},
		{"", engine.Move{From: 3, To: 4, Mark: engine.X}, "marks cannot be moved in this game"},
	} {
		if _, err := after(t, test.moves).Play(test.move); err == nil || err.Error() != test.want {
			t.Errorf("%v after %q: got %v, want %q", test.move, test.moves, err, test.want)
		}
	}
	if _, err := after(t, drawnGame).Play(engine.Place(0, engine.O)); !errors.Is(err, engine.ErrGameOver) {
		t.Errorf("a move after the end: got %v", err)
	}
}

func TestCanonicalMergesSymmetricPositions(t *testing.T) {
	positions := []engine.Position{ultimate.Start()}
	// Burnside's lemma gives 15 first moves; 102 is the number of distinct pairs.
	for depth, want := range []int{15, 102} {
		var next []engine.Position
		distinct := map[ultimate.Position]bool{}
		for _, p := range positions {
			for _, m := range p.Moves() {
				q, _ := p.Play(m)
				next = append(next, q)
				distinct[q.(ultimate.Position).Canonical()] = true
			}
		}
		if positions = slices.Clip(next); len(distinct) != want {
			t.Errorf("%d moves give %d distinct positions, want %d", depth+1, len(distinct), want)
		}
	}
}
