package paste

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates/words"
)

const afterTwo = "........./........./........./........./..o.x..../........./........./........./......... x 3"

// sameGame holds ways to write 5-5 5-3 3-1.
var sameGame = []string{
	"55 53 31", "5-5, 5-3, 3-1", "5–5 5–3 3–1", "1.5-5 5-3 2.3-1", "5-5\n5-3\n3-1\n",
	"C/C C/NE NE/NW", "1. E5 F6 2. G9", "B2b2 B2c1 C1a1",
	"https://uttt.org/analysis?moves=5-5+5-3+3-1", "https://www.uttt.ai/init?actions=x40o38x18",

	"5-5;5-3;3-1", "5-5\t5-3\t3-1", "5-5|5-3|3-1", "5 - 5, 5 - 3, 3 - 1", "5−5 5‑3 3—1", "5--5 5--3 3--1",
	"5-5 - 5-3 - 3-1", "55-53-31", "5-5 -> 5-3 → 3-1", "5/5 5/3 3/1", "5-5\u00a05-3\u200b 3-1", "５－５　５－３　３－１",
	"5 5, 5 3, 3 1", "5,5\n5,3\n3,1", "5.5 5.3 3.1", "(5,5) (5,3) (3,1)", "555331", "55 53 31.", "5-5 5-3 3-1.",
	`["5-5","5-3","3-1"]`, "- 5-5\n- 5-3\n- 3-1", "5-5! 5-3?! 3-1 *", "X: 5-5\nO: 5-3\nX: 3-1", "```\n5-5 5-3 3-1\n```",
	"1) 5-5 5-3\n2) 3-1", "1. 5-5\n2. 5-3\n3. 3-1", "1. 5-5 1... 5-3 2. 3-1", "1\t5-5\t5-3\n2\t3-1", "1.55 53 2.31",
	"Move,X,O\n1,5-5,5-3\n2,3-1,\n", "1. 5-5 {the centre, not 1-1} 5-3 2. 3-1", "5-5\r5-3\r3-1\r", "\n\n5-5\r\n\r\n5-3\r\n3-1\x1a",
	"C-C, C-NE, NE-NW", "C / C  C / NE  NE / NW", "B2-b2 B2-c1 C1-a1",
	"My best game\n\n5-5 5-3 3-1", "Game 15\n55 53 31", "X vs O\n=====\n5-5 5-3 3-1", "2025-03-15 14:35\n55 53 31",
	"Zoë won 2-1 on 15 March\n5-5 5-3 3-1", "Won 3-5\n1. 5-5 5-3 2. 3-1", "対局\n5-5 5-3 3-1", "Moves: 5-5 5-3\n3-1", "Ann v Bob: 5-5 5-3 3-1",
	"5-5 5-3 3-1\n\nSent from my phone", "From https://uttt.org/play\n5-5 5-3 3-1",
	"uttt.org/analysis?moves=5-5%205-3%203-1#board", "Look at <https://uttt.org/analysis?moves=5-5,5-3,3-1>, it is good",
	"https://uttt.org/analysis?moves=5-5 5-3 3-1", "https://uttt.org/analysis?moves=5-5+5-3\n+3-1",
	"http://localhost:8080/analysis?variant=ultimate&amp;moves=5-5+5-3+3-1&ply=1", "(https://www.uttt.ai/init?actions=x40o38x18).",
	"[X \"5-1 1-5\"] [Site \"https://a.example/?moves=1-1\"] 1. 5-5 5-3 2. 3-1", "[Variant “Ultimate”]\n\n1. 5-5 5-3 2. 3-1",
}

func lookup(t testing.TB, id string) variant.Variant {
	t.Helper()
	v, err := variant.Lookup(id)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestEveryFormIsTheSameGame(t *testing.T) {
	for _, text := range sameGame {
		for _, text := range []string{text, strings.ToLower(text), strings.ToUpper(text), "\ufeff" + text + "\n"} {
			r, err := Read([]byte(text), variant.Default())
			if err != nil || r.History.String() != "5-5 5-3 3-1" {
				t.Errorf("%q: read %q, %v", text, r.History, err)
			}
		}
	}
}

func TestEncodings(t *testing.T) {
	const text = "[X \"Zoë\"]\r\n[Result \"½–½\"]\r\n\r\n1. 5–5 5–3 2. 3–1 ½–½\r\n"
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		data, err := e.NewEncoder().Bytes([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		r, err := Read(data, variant.Default())
		if err != nil || r.History.String() != "5-5 5-3 3-1" || r.Names[0] != "Zoë" || r.Result != engine.Draw {
			t.Errorf("%v: read %q by %q, %v", e, r.History, r.Names, err)
		}
	}
}

func TestUTF8IsKnownWhereverItFirstShows(t *testing.T) {
	for _, text := range []string{"5-5 5-3 é", strings.Repeat("5-5 ", 1000) + "5–3", `<meta charset="koi8-r"> Zoë`} {
		if got := Decode([]byte(text)); got != text {
			t.Errorf("%.20q… was read as …%q", text, got[len(got)-8:])
		}
	}
}

func TestVariantsAndPositions(t *testing.T) {
	for _, c := range []struct{ chosen, text, variant, setup, moves string }{
		{"classic", "5 1 9", "classic", "", "5 1 9"},
		{"classic", "Game 3\n5, 1, 2.", "classic", "", "5 1 2"},
		{"classic", "1. 5-5 5-3", "ultimate", "", "5-5 5-3"},
		{"classic", "Variant: Misère\n5 1", "misere", "", "5 1"},
		{"ultimate", "[variant wild]\n5X O1", "wild", "", "5x 1o"},
		{"ultimate-count", "5 5 5 3", "ultimate-count", "", "5-5 5-3"},
		{"gomoku", "1. E5 F6 2. G9", "gomoku", "", "e5 f6 g9"},
		{"gomoku", "[X \"Ann\"]\n1. E5 F6", "ultimate", "", "5-5 5-3"},
		{"gomoku", "/analysis?variant=classic&position=x..%2F...%2F...+o&moves=5", "classic", "x../.../... o", "5"},
		{"classic", afterTwo, "ultimate", afterTwo, ""},
		{"ultimate", "Position: " + strings.ReplaceAll(afterTwo, "...", "…") + "\n3-1", "ultimate", afterTwo, "3-1"},
		{"ultimate", "[UTN \"" + afterTwo + "\"]\n2. 3-1 1-5 3. 5-1", "ultimate", afterTwo, "3-1 1-5 5-1"},
		{"misere", "x../.../... o 5", "misere", "x../.../... o", "5"},
		{"ultimate", "x.../..../..../.... o", "grid4", "x.../..../..../.... o", ""},
	} {
		r, err := Read([]byte(c.text), lookup(t, c.chosen))
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if h := r.History; h.Variant().ID != c.variant || h.Setup() != c.setup || h.String() != c.moves {
			t.Errorf("%q: read as %q", c.text, r)
		}
	}
}

var refusals = map[string]string{
	"":                                     "no game",
	"Hello there":                          "no game",
	"5-5 5-3 4-1":                          `move 3, "4-1": you must play in the top-right board`,
	"5-5 5-5":                              `move 2, "5-5": that square is taken`,
	"E5 F6 A1":                             `move 3, "A1" (7-7): you must play`,
	"5-5 5-10":                             `move 2, "5-10", is not a move`,
	"5-5 oops\n3-1 1-5":                    `move 2, "oops", is not a move`,
	"5-5x\n5-3\n3-1":                       `move 1, "5-5x"`,
	"C/C C/NX NE/NW":                       `move 2, "C/NX": it is not in the notation of the moves before it, such as C/NE`,
	"CC\nC/NE\nNE/NW":                      `move 1, "CC"`,
	"My game 5-5 5-x\n3-1 1-5":             "mixes words",
	"[X \"Ann\"]\ncentre, top-right":       "no game",
	"5-5 F6":                               "notation",
	"5 1":                                  `move 1, "5"`,
	"5-5 (5-1 1-5) 5-3":                    `move 2, "(5-1"`,
	"First 5-5\n5-3 3-1":                   `line 1, "First 5-5", mixes words`,
	"I played 5-5 5-3 then\n1-1":           "mixes words",
	"5-5 5-3\nand then 3-1":                "line 2",
	"5-5 5-3\nGame 2\n3-1 1-5":             "line 2 has words in the middle",
	"1. 5-5 5-3\n1. 3-1 1-5":               `move 3 is numbered "1."`,
	"2. 3-1 1-5":                           `move 1 is numbered "2."`,
	"1. 5-5 5-3 3. 3-1":                    `move 3 is numbered "3."`,
	"5-5 1-0 5-3":                          "after the result",
	"[Variant \"chess\"]\n5-5":             `"chess"`,
	"[Variant \"misere]\n5 1":              "not a whole tag",
	"[X \"a\"]\n5-5\n[X \"b\"]\n5-3":       "more than one game",
	"[Variant \"classic\"]\n1 4 2 5 3 0-1": "given as 0-1, but the moves end in 1-0",
	"[Variant \"classic\"]\n1 4 2 5 3 6":   `move 6, "6": the game is over`,
	"x../.../... o":                        "fits several games",
	afterTwo[:len(afterTwo)-1] + "4":       "no last move by O",
	"5-5 5-3\n" + afterTwo:                 "comes after moves",
	"https://a.example/g/abc?x=1":          "never opened",
	"https://a.example/?moves=5-5+5-3…":    "cut short",
	"https://a.example/?moves=5-5%zz":      "damaged",
	"uttt.ai/init?actions=x40x38":          `move 2, "x38": it is O's turn`,
	"uttt.ai/init?actions=x40o81":          "from 0 to 80",
	"uttt.ai/init?actions=x40&state=01":    `"state"`,
	"PK\x03\x04\x00\x00word/document":      "not plain text",
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range refusals {
		r, err := Read([]byte(text), variant.Default())
		if m, ok := errors.AsType[*engine.Message](err); !ok {
			t.Errorf("%q: read %q, %v; want a refusal", text, r.History, err)
		} else if got := words.From(t.Context()).Tell(m); !strings.Contains(got, want) || strings.Contains(got, "‹missing") {
			t.Errorf("%q: refused with %q, want %q", text, got, want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	text := "5-5" + strings.Repeat(" ", MaxBytes-3)
	if _, err := Read([]byte(text), variant.Default()); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := Read([]byte(text+" "), variant.Default()); !errors.Is(err, ErrTooLarge) {
		t.Errorf("over the limit: %v", err)
	}
}

func randomGame(t *testing.T, v variant.Variant, setup string, random *rand.Rand) game.History {
	t.Helper()
	h, err := game.Replay(v, setup, "")
	for n := 1 + random.IntN(90); err == nil && n > 0 && h.Last().Outcome() == engine.Ongoing; n-- {
		moves := h.Last().Moves()
		h, err = h.Play(moves[random.IntN(len(moves))])
	}
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestRecordsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"", `A "B" \ C`, `"] [Variant "wild"]`, "{5-5}", "x../.../... o", "“Zoë”]"}
	for _, v := range variant.All() {
		for i := range 30 {
			h := randomGame(t, v, "", random)
			if i%2 == 1 {
				h = randomGame(t, v, h.Position(h.Len()/2).String(), random)
			}
			want := game.Record{History: h, Names: [2]string{names[i%6], names[i/6]}, Result: h.Last().Outcome()}
			got, err := Read([]byte(want.String()), variant.Default())
			if err != nil {
				t.Fatalf("%s: %v", want, err)
			}
			if got.String() != want.String() {
				t.Fatalf("wrote %s\nread %s", want, got)
			}
		}
	}
}

// TestWholeGames writes long games in each notation, where move numbers look
// like moves, and then damages one line: that must never give another game.
func TestWholeGames(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, write := range []func(board, square int) string{
		func(b, s int) string { return fmt.Sprintf("%d-%d", b+1, s+1) },
		func(b, s int) string { return fmt.Sprintf("%d%d", b+1, s+1) },
		func(b, s int) string { return strings.ToUpper(points[b] + "/" + points[s]) },
		func(b, s int) string { return fmt.Sprintf("%c%d", 'A'+b%3*3+s%3, 9-b/3*3-s/3) },
		func(b, s int) string { return fmt.Sprintf("%c%d%c%d", 'A'+b%3, b/3+1, 'a'+s%3, s/3+1) },
	} {
		for i := range 40 {
			h := randomGame(t, variant.Default(), "", random)
			var lines []string
			for ply := range h.Len() {
				number := [...]string{"", fmt.Sprint(ply+1, ". "), fmt.Sprint(ply/2+1, "\t"), fmt.Sprint(ply/2+1, ".")}[i%4]
				if i%4 > 1 && ply%2 == 1 {
					number = ""
				}
				lines = append(lines, number+write(ultimate.Split(h.Move(ply).To)))
			}
			text := strings.Join(lines, "\n")
			if r, err := Read([]byte(text), variant.Default()); err != nil || r.History.String() != h.String() {
				t.Fatalf("%q: read %q, %v", text, r.History, err)
			}
			at := []int{0, len(lines) - 1, random.IntN(len(lines))}[i%3]
			lines[at] = fmt.Sprintf([]string{"%sq", "then %s", "%s maybe", "q%s"}[random.IntN(4)], lines[at])
			text = strings.Join(lines, "\n")
			if r, err := Read([]byte(text), variant.Default()); err == nil && r.History.String() != h.String() {
				t.Errorf("%q: silently read as %q", text, r.History)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for i, text := range sameGame {
		f.Add([]byte(text), uint8(i))
	}
	for text := range refusals {
		f.Add([]byte(text), uint8(0))
	}
	f.Fuzz(func(t *testing.T, data []byte, chosen uint8) {
		all := variant.All()
		first, err := Read(data, all[int(chosen)%len(all)])
		if err != nil || first.History.Len() == 0 {
			return
		}
		second, err := Read([]byte(first.String()), variant.Default())
		if err != nil || second.String() != first.String() {
			t.Fatalf("%q was read as %q, whose record does not read back: %v", data, first, err)
		}
	})
}

// BenchmarkReadAtTheLimit reads the slowest texts known.
func BenchmarkReadAtTheLimit(b *testing.B) {
	fill := func(unit string, bytes int) string { return strings.Repeat(unit, bytes/len(unit)) }
	for name, text := range map[string]string{
		"numbers and notes": fill("1. ", MaxBytes/2-4) + "5-5\n" + fill("abc 11\n", MaxBytes/2),
		"titles":            fill("abc 11\n", MaxBytes-3) + "5-5",
		"labels":            fill("abc: 11\n", MaxBytes),
		"one line of words": fill("abc 11 ", MaxBytes),
		"one line of moves": fill("5-5 ", MaxBytes),
		"open comments":     fill("{ ", MaxBytes),
		"open tags":         fill(`[a "`, MaxBytes),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = Read([]byte(text), variant.Default()) // most are refused
			}
		})
	}
}
