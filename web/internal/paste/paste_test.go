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
	"example.com/uttt/web/internal/study"
)

const afterTwo = "........./........./........./........./..o.x..../........./........./........./......... x 3"

// sameGame holds ways to write 5-5 5-3 3-1.
var sameGame = []string{
	"55 53 31", "5-5, 5-3, 3-1", "5–5 5–3 3–1", "1.5-5 5-3 2.3-1", "5-5\n5-3\n3-1\n",
	"C/C C/NE NE/NW", "1. E5 F6 2. G9", "B2b2 B2c1 C1a1",
	"https://uttt.org/analysis?moves=5-5+5-3+3-1", "https://www.uttt.ai/init?actions=x40o38x18",

	"E-5 E-3 C-1", "ee ec ca", "ee\nec\nca", "My game\n1. ee ec\n2. ca", "4 4\n3 5\n0 6", "[(4, 4), (3, 5), (0, 6)]", "My game\n1. 4 4 3 5\n2. 0 6",
	"4, 4, 2, 0", "[4, 4, 2, 0]", "Moves: 4 4 2 0", "5-5 (5-1 1-5) 5-3 3-1", "1. 55 (1. 51 15) 1... 53 2. 31", "5-5 -- 5-3 -- 3-1",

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

func readRecord(data []byte, chosen variant.Variant) (game.Record, error) {
	reading, err := ReadOne(data, chosen)
	if err != nil {
		return game.Record{}, err
	}
	return reading.Study.Record(), nil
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
			r, err := readRecord([]byte(text), variant.Default())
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
		r, err := readRecord(data, variant.Default())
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
		r, err := readRecord([]byte(c.text), lookup(t, c.chosen))
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if h := r.History; h.Variant().ID != c.variant || h.Setup() != c.setup || h.String() != c.moves {
			t.Errorf("%q: read as %q", c.text, r)
		}
	}
}

var refusals = map[string]string{
	"":                                 "no game",
	"Hello there":                      "no game",
	"5-5 5-3 4-1":                      `move 3, "4-1": you must play in the top-right board`,
	"5-5 5-5":                          `move 2, "5-5": that square is taken`,
	"E5 F6 A1":                         `move 3, "A1" (7-7): you must play`,
	"5-5 5-10":                         `move 2, "5-10", is not a move`,
	"5-5 oops\n3-1 1-5":                `move 2, "oops", is not a move`,
	"5-5x\n5-3\n3-1":                   `move 1, "5-5x"`,
	"C/C C/NX NE/NW":                   `move 2, "C/NX": it is not in the notation of the moves before it, such as C/NE`,
	"CC\nC/NE\nNE/NW":                  `move 1, "CC"`,
	"My game 5-5 5-x\n3-1 1-5":         "mixes words",
	"[X \"Ann\"]\ncentre, top-right":   "no game",
	"5-5 F6":                           "notation",
	"5 1":                              `move 1, "5"`,
	"5-5 (5-1 2-5) 5-3":                `move 2, "2-5": you must play`,
	"5-5 (5-1 1-5 5-3":                 "no closing bracket",
	"(5-5 5-3)":                        "must follow the move",
	"1. 5-5 5-3 2. 3-1 1-5 3. 4-1":     `move 3, "4-1"`,
	"1. 5-5 5-3 2. 3-1 1-5 3. 5-1 4-1": `move 3, "4-1"`,
	"1. 5-5 2. 5-3 3. 3-1 4. 4-1":      `move 4, "4-1"`,
	"1\t5-5\t5-3\n2\t3-1\t4-1":         `move 2, "4-1"`,
	afterTwo + "\n12. 3-1 1-5 13. 4-1": `move 13, "4-1"`,
	"1. 5-5 5-1 2. 1-0\n8-3":           `move 2, "1-0", is a result, but moves follow`,
	"4 4\n3 5\n0 6\n8 8":               `move 4, "8 8" (9-9): you must play`,
	"First 4 4\n3 5\n0 6":              "mixes words",
	"5 5\n5 3\n4 1":                    `move 3, "4 1": you must play`,
	"4 4\n3 5\n0\n1 1":                 "move 3",
	"ee ec cz":                         `move 3, "cz"`,
	"E5 F6 G9 B8 E4 J9":                `move 6, "J9"`,
	"Piskvorky 20x20, 11:11, 0\n8,8,0": `board is "20x20"`,
	"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n9,9,0":        "line 3",
	"Piskvorky 15x15, 11:11, 0\n8,8,0\n16,1,0":              `move 2, "16,1,0"`,
	"(;GM[1]SZ[15];B[hh])":                                  `"GM[1]"`,
	"(;GM[4]SZ[19];B[hh])":                                  `board is "19"`,
	"(;GM[4];B[hh];B[ig])":                                  `move 2, "B[ig]": it is O's turn`,
	"(;GM[4];B[hh];W[ig":                                    "damaged",
	"(;GM[4];B[hh];AW[ig])":                                 "sets up stones",
	"[Black \"a\"] [GameType \"61,19\"] j8":                 `board is "19"`,
	"uttt.ai/init?state=" + strings.Repeat("0", 89) + "190": "93 digits",
	strings.Repeat("0", 89) + "1190":                        "do not agree",
	"See https://a.example/s/abc":                           "never opened",
	"First 5-5\n5-3 3-1":                                    `line 1, "First 5-5", mixes words`,
	"I played 5-5 5-3 then\n1-1":                            "mixes words",
	"5-5 5-3\nand then 3-1":                                 "line 2",
	"5-5 5-3\nGame 2\n3-1 1-5":                              "line 2 has words in the middle",
	"1. 5-5 5-3 1. 3-1 1-5":                                 `"1." is out of step`,
	"2. 3-1 1-5":                                            `"2." is out of step`,
	"1. 5-5 5-3 3. 3-1":                                     `"3." is out of step`,
	"[Variant \"classic\"]\n1 4 2 5 3 1-0 5":                "after the result",
	"[Variant \"chess\"]\n5-5":                              `"chess"`,
	"[Variant \"misere]\n5 1":                               "not a whole tag",
	"[X \"a\"] 5-5 [X \"b\"] 5-3":                           "more than one game",
	"[Variant \"classic\"]\n1 4 2 5 3 0-1":                  "given as 0-1, but the moves end in 1-0",
	"[Variant \"classic\"]\n1 4 2 5 3 6":                    `move 6, "6": the game is over`,
	"x../.../... o":                                         "fits several games",
	afterTwo[:len(afterTwo)-1] + "4":                        "no last move by O",
	"5-5 5-3\n" + afterTwo:                                  "comes after moves",
	"https://a.example/g/abc?x=1":                           "never opened",
	"https://a.example/?moves=5-5+5-3…":                     "cut short",
	"https://a.example/?moves=5-5%zz":                       "damaged",
	"uttt.ai/init?actions=x40x38":                           `move 2, "x38": it is O's turn`,
	"uttt.ai/init?actions=x40o81":                           "from 0 to 80",
	"uttt.ai/init?actions=x40&state=01":                     `"state"`,
	"PK\x03\x04\x00\x00word/document":                       "not plain text",
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range refusals {
		r, err := readRecord([]byte(text), variant.Default())
		if m, ok := errors.AsType[*engine.Message](err); !ok {
			t.Errorf("%q: read %q, %v; want a refusal", text, r.History, err)
		} else if got := words.From(t.Context()).Tell(m); !strings.Contains(got, want) || strings.Contains(got, "‹missing") {
			t.Errorf("%q: refused with %q, want %q", text, got, want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	text := "5-5" + strings.Repeat(" ", MaxBytes-3)
	if _, err := readRecord([]byte(text), variant.Default()); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := readRecord([]byte(text+" "), variant.Default()); !errors.Is(err, ErrTooLarge) {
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

// randomStudy gives a game tags, and perhaps a result, variations and comments.
func randomStudy(t *testing.T, h game.History, random *rand.Rand) *study.Study {
	t.Helper()
	texts := []string{"", "Ann", `A "B" \ C`, `"] [Variant "wild"]`, "{5-5}", "x../.../... o", "“Zoë”]", `\u0022`, "(;B[hh]) 1-0 a.example/?moves=1-1"}
	text := func() string { return texts[random.IntN(len(texts))] }
	r := game.Record{History: h, Names: [2]string{text(), text()}, Result: h.Last().Outcome()}
	if r.Result == engine.Ongoing && random.IntN(2) == 0 {
		r.Result, r.Termination, r.TimeControl = engine.Outcome(1+random.IntN(3)), game.OutOfTime, "180+2"
	}
	s := study.New(r)
	for range random.IntN(2) * 12 {
		n := s.Nodes()[random.IntN(len(s.Nodes()))]
		err := s.SetComment(n, text())
		for more := random.IntN(4); err == nil && more > 0 && n.Position.Outcome() == engine.Ongoing; more-- {
			n, err = s.Play(n, n.Position.Moves()[random.IntN(len(n.Position.Moves()))])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func TestExportThenImportGivesTheSameGame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range variant.All() {
		var file []string
		for i := range 30 {
			h := randomGame(t, v, "", random)
			if i%2 == 1 {
				h = randomGame(t, v, h.Position(h.Len()/2).String(), random)
			}
			want := randomStudy(t, h, random)
			got := only(t, want.String(), Choice{Variant: variant.Default()})[0]
			if got.Study.String() != want.String() || len(got.Study.Nodes()) != len(want.Nodes()) || got.LeftOut.Starts != nil {
				t.Fatalf("wrote %s\nread %s\nless %q", want, got.Study, got.LeftOut.Starts)
			}
			main, err := readRecord([]byte(want.Record().String()), variant.Default())
			if err != nil || main.String() != want.Record().String() || main.Names != want.Record().Names {
				t.Fatalf("wrote %s\nread %s: %v", want.Record(), main, err)
			}
			file = append(file, want.String())
		}
		for _, joint := range []string{"", "\n"} {
			games, err := ReadAll([]byte(strings.Join(file, joint)), Choice{Variant: variant.Default()})
			if err != nil || len(games) != len(file) {
				t.Fatalf("%s: a file of %d games has %d: %v", v.ID, len(file), len(games), err)
			}
			for i, g := range games {
				if g.Err != nil || g.Readings[0].Study.String() != file[i] {
					t.Fatalf("game %d of a file is not %s: %v", i+1, file[i], g.Err)
				}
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
		func(b, s int) string { return fmt.Sprintf("%c%c", 'a'+b, 'a'+s) },
	} {
		for i := range 40 {
			h := randomGame(t, variant.Default(), "", random)
			if h.Len() == 1 {
				continue // two letters alone are a word
			}
			var lines []string
			for ply := range h.Len() {
				number := [...]string{"", fmt.Sprint(ply+1, ". "), fmt.Sprint(ply/2+1, "\t"), fmt.Sprint(ply/2+1, ".")}[i%4]
				if i%4 > 1 && ply%2 == 1 {
					number = ""
				}
				lines = append(lines, number+write(ultimate.Split(h.Move(ply).To)))
			}
			text := strings.Join(lines, "\n")
			if r, err := readRecord([]byte(text), variant.Default()); err != nil || r.History.String() != h.String() {
				t.Fatalf("%q: read %q, %v", text, r.History, err)
			}
			at := []int{0, len(lines) - 1, random.IntN(len(lines))}[i%3]
			lines[at] = fmt.Sprintf([]string{"%sq", "then %s", "%s maybe", "q%s"}[random.IntN(4)], lines[at])
			text = strings.Join(lines, "\n")
			if r, err := readRecord([]byte(text), variant.Default()); err == nil && r.History.String() != h.String() {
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
	for _, c := range savedGames {
		f.Add([]byte(c.text), uint8(0))
	}
	for text := range manyGames {
		f.Add([]byte(text), uint8(0))
	}
	f.Fuzz(func(t *testing.T, data []byte, chosen uint8) {
		all := variant.All()
		choice := Choice{Variant: all[int(chosen)%len(all)]}
		if chosen >= 128 {
			choice.Notation = Notations[int(chosen)%len(Notations)]
		}
		games, err := ReadAll(data, choice)
		if len(games) == 1 {
			err = games[0].Err
		}
		if f, placed := errors.AsType[*Fault](err); placed && (f.From < 0 || f.From > f.To || f.To > len(Decode(data))) {
			t.Fatalf("%q is at fault from %d to %d", data, f.From, f.To)
		}
		for _, g := range games {
			for _, first := range g.Readings {
				if first.Study.Record().History.Len() == 0 {
					continue
				}
				if second := only(t, first.Study.String(), Choice{Variant: variant.Default()})[0]; second.Study.String() != first.Study.String() {
					t.Fatalf("%q was read as %q, whose record reads back as %q", data, first.Study, second.Study)
				}
			}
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
		"comments":          "5-5" + fill("{a}", MaxBytes-3),
		"digits":            fill("1 2 ", MaxBytes),
		"brackets":          "5-5" + fill("(5-5", MaxBytes-3),
		"many games":        fill("1. 5-5 5-3 2. 3-1 1-5"+strings.Repeat(" abc", 30)+"\n", MaxBytes),
		"open tags":         fill(`[a "`, MaxBytes),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = readRecord([]byte(text), variant.Default()) // most are refused
			}
		})
	}
}
