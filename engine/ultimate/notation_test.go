package ultimate_test

import (
	"strconv"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/ultimate"
)

const example = "........./........./........./........./..o.x..../........./........./........./......... x 3"

func TestNotationOfTheExample(t *testing.T) {
	want := after(t, "5-5 5-3")
	if want.String() != example {
		t.Errorf("got %v", want)
	}
	for _, text := range []string{example, strings.ToUpper(example), " " + strings.ReplaceAll(example, " ", "\t ") + "\r\n"} {
		if p, err := ultimate.ParsePosition(text); err != nil || p != want {
			t.Errorf("%q: got %v, %v", text, p, err)
		}
	}
}

func TestEveryPositionOfAGameRoundTrips(t *testing.T) {
	for _, row := range rows(t, "ultimate-games.tsv") {
		p := ultimate.Start()
		for move := range strings.FieldsSeq(row[0]) {
			p = play(t, p, move)
			if parsed, err := ultimate.ParsePosition(p.String()); err != nil || parsed != p {
				t.Fatalf("%v: got %v, %v", p, parsed, err)
			}
		}
	}
}

func TestPerftOfRecordedPositions(t *testing.T) {
	for _, row := range rows(t, "ultimate-perft.tsv") {
		b := bitboard.Of(after(t, row[0]))
		depth, _ := strconv.Atoi(row[1])
		if got := strconv.FormatUint(b.Perft(depth), 10); got != row[2] {
			t.Errorf("perft %d after %s is %s, want %s", depth, row[0], got, row[2])
		}
	}
}

// position writes UTN from the first boards, leaving the rest empty.
func position(rest string, boards ...string) string {
	for len(boards) < 9 {
		boards = append(boards, ".........")
	}
	return strings.Join(boards, "/") + " " + rest
}

func TestParsePositionNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "three parts",
		strings.Repeat(" ", 2000):    "too long",
		"........./......... x -":    "nine boards joined by /, not 2",
		position("x -", "x"):         "top-left board needs nine squares, not 1",
		position("x -", "é........"): `holds 'é'`,
		position("z -"):              "x or o",
		position("x 0"):              "from 1 to 9",
		position("x 55"):             "from 1 to 9",
		position("x 5"):              "the first move is free",
		position("o 1", "xx......."): "2 for X and 0 for O",
		position("x 1", "x........"): "it is O's turn",
		position("o 2", "x........"): "can have sent O to the top board",
		position("o -", "x........"): "name the required board",
		position("x -", "xxxooo..."): "both X and O have a line",
		position("o 1", "xxxoo...."): "top-left board is closed",
	} {
		if _, err := ultimate.ParsePosition(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParsePosition(f *testing.F) {
	f.Add(example)
	f.Add(after(f, drawnGame).String())
	f.Add(after(f, drawnGame[:40*4]).String())
	e := ultimate.NewEngine()
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ultimate.ParsePosition(text)
		if err != nil {
			return
		}
		if again, err := ultimate.ParsePosition(p.String()); err != nil || again != p {
			t.Fatalf("%v reads back as %v, %v", p, again, err)
		}
		if len(p.Moves()) > 0 {
			play(t, p, p.FormatMove(analyse(t, e, p, engine.Limits{Nodes: 500}).Best()))
		}
	})
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"5-3", " 9-9\n", "0-1", "5-", "55"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := ultimate.Start()
		if m, err := p.ParseMove(text); err == nil && p.FormatMove(m) != strings.TrimSpace(text) {
			t.Errorf("%q is read as %s", text, p.FormatMove(m))
		}
	})
}
