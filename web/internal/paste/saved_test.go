package paste

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

// only returns the readings of a text that holds one game.
func only(t *testing.T, text string, choice Choice) []Reading {
	t.Helper()
	games, err := ReadAll([]byte(text), choice)
	if err != nil || len(games) != 1 || games[0].Err != nil {
		t.Fatalf("%q: %v, %v", text, games, err)
	}
	return games[0].Readings
}

// describe is a reading on one line: its notation, its record and what it leaves out.
func describe(r Reading) string {
	text := string(r.Notation) + ": " + strings.Join(strings.Fields(r.Study.String()), " ")
	if r.LeftOut.Starts != nil {
		text += " less " + strings.Join(r.LeftOut.Starts, ", ")
	}
	return text
}

const (
	gomokuTag = `[Variant "gomoku"] `
	// stateAfterTwo is afterTwo as uttt.ai writes it.
	stateAfterTwo = "000000000000000000000000000000000000002010000000000000000000000000000000000000000" + "000000000" + "120"
)

// savedGames give every reading of a text, joined by " | ".
var savedGames = []struct{ chosen, text, want string }{
	{"gomoku", "[Black \"Ann\"]\n[White \"Bo\"]\n\n1. h8 f6 2. g7", "utn: " + gomokuTag + `[X "Ann"] [O "Bo"] 1. h8 f6 2. g7`},
	{"ultimate", "[Black \"Ann\"]\n[White \"Bo\"]\n\n1. h8 f6 2. g7", `grid: [X "Ann"] [O "Bo"] 1. 3-5 5-3 2. 3-7 | utn: ` + gomokuTag + `[X "Ann"] [O "Bo"] 1. h8 f6 2. g7`},
	{"gomoku", "[Event \"?\"] [Black \"Ann\"] [White \"Bo\"] [GameType \"61,15\"]\n1. h8 f6 2. g7 white 3. -- d10 4. e9 1-0",
		"playok: " + gomokuTag + `[X "Ann"] [O "Bo"] [Result "1-0"] 1. h8 f6 2. g7 d10 3. e9 1-0 less [GameType "61,15"]`},
	{"gomoku", "[Black \"Ann\"] [White \"Bo\"]\n1. h8 f6 2. g7 black 3. d10 e9 1-0",
		"playok: " + gomokuTag + `[X "Bo"] [O "Ann"] [Result "0-1"] 1. h8 f6 2. g7 d10 3. e9 0-1`},
	{"gomoku", "[X \"Ann\"]\n1. E5 F6", `grid: [X "Ann"] 1. 5-5 5-3 | utn: ` + gomokuTag + `[X "Ann"] 1. e5 f6`},
	{"ultimate", "h8i9j10", "utn: " + gomokuTag + "1. h8 i9 2. j10"},
	{"gomoku", "Position: h8i9j10g7\nk11 l12", "utn: " + gomokuTag + "1. h8 i9 2. j10 g7 3. k11 l12"},
	{"ultimate", "Position: h8i9j10g7\nk11 l12", "utn: " + gomokuTag + "1. h8 i9 2. j10 g7 3. k11 l12"},
	{"ultimate", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\n-1", "psq: " + gomokuTag + "1. h8 i9"},
	{"ultimate", "Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n1,Freestyle15_1\n", "psq: " + gomokuTag + "1. h8 less A.zip, B.zip, 1,Freestyle15_1"},
	{"ultimate", "(;GM[4]SZ[15];B[hh];W[ig])", "sgf: " + gomokuTag + "1. h8 i9"},
	{"ultimate", "Mine\n(;FF[4]GM[4]PB[Ann]PW[Bo]DT[2025]RE[W+Time]\n;B[hh]C[a \\] b](;W[ig];B[aa])(;W[ao]))\nBye",
		"sgf: " + gomokuTag + `[X "Ann"] [O "Bo"] [Result "0-1"] [Termination "time"] 1. h8 {a ] b} 1... i9 (1... a1) 2. a15 0-1 less Mine, DT[2025], Bye`},
	{"ultimate", "(;GM[4]AB[aa];W[ba])", "sgf: " + gomokuTag + `[Position "x..............` + strings.Repeat("/...............", 14) + ` o"] 1. b15`},
	{"ultimate", "4 4\n3 5\n0 6\n1 1", "codingame: 1. 5-5 5-3 2. 3-1 1-5"},
	{"ultimate", "4 4\n4 5\n5 7", "utn: 1. 4-4 4-5 2. 5-7 | codingame: 1. 5-5 5-6 2. 6-8"},
	{"ultimate", "3, 5, 5, 1", "utn: 1. 3-5 5-1 | openspiel: 1. 4-6 6-6 2. 6-2"},
	{"ultimate", "5 1 3", `openspiel: 1. 6-2 2-4 | utn: [Variant "classic"] 1. 5 1 2. 3`},
	{"ultimate", "E-5 E-6 F-8", "grid: 1. 5-5 5-2 2. 2-6 | board-letter: 1. 5-5 5-6 2. 6-8"},
	{"ultimate", "ee ec ca", "ultimattt: 1. 5-5 5-3 2. 3-1"},
	{"classic", "https://www.uttt.ai/init?state=" + stateAfterTwo, `uttt-ai: [Position "` + afterTwo + `"]`},
	{"ultimate", stateAfterTwo + "\n3-1", `uttt-ai: [Position "` + afterTwo + `"] 1. 3-1`},
	{"ultimate", `[X "Ann"] [O "Bob"] [Result "0-1"] 1. 5-5 5-3 2. 3-1 0-1`, `utn: [X "Ann"] [O "Bob"] [Result "0-1"] 1. 5-5 5-3 2. 3-1 0-1`},
	{"ultimate", "Club night\n[Event \"Cup\"] [Result \"X wins\"]\nAnn v Bob: 5-5! 5-3 {hm}\nSent from my phone",
		`utn: 1. 5-5 {!} 1... 5-3 {hm} less Club night, [Event "Cup"], [Result "X wins"], Ann v Bob`},
	{"classic", "5 (1 5) 1 (2)", `utn: [Variant "classic"] 1. 5 (1. 1 5) 1... 1 (1... 2)`},
	{"ultimate", "a.example/analysis?game=5-5+%7BGood%7D+5-3&moves=5-5+5-1&x=Zo%C3%AB&result=0-1",
		`link: [X "Zoë"] [Result "0-1"] 1. 5-5 {Good} 1... 5-3 (1... 5-1) 0-1`},
}

func TestGamesAsPeopleSaveThem(t *testing.T) {
	for _, c := range savedGames {
		var got []string
		for _, r := range only(t, c.text, Choice{Variant: lookup(t, c.chosen)}) {
			got = append(got, describe(r))
		}
		if got := strings.Join(got, " | "); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestAChosenNotationIsTheOnlyOne(t *testing.T) {
	for _, c := range []struct {
		notation   Notation
		text, want string
	}{
		{UTN, "4 4\n4 5\n5 7", "utn: 1. 4-4 4-5 2. 5-7"}, {UTN, "5 1", "utn: 1. 5-1"},
		{codinGame, "4 4\n4 5\n5 7", "codingame: 1. 5-5 5-6 2. 6-8"}, {codinGame, "4 4", "codingame: 1. 5-5"}, {codinGame, "44 35", "codingame: 1. 5-5 5-3"},
		{codinGame, "-1 -1\n4 4\n3 5", "codingame: 1. 5-5 5-3"},
		{openSpiel, "3, 5, 5, 1", "openspiel: 1. 4-6 6-6 2. 6-2"}, {boardLetter, "E5 E6", "board-letter: 1. 5-5 5-6"}, {letters, "be", "ultimattt: 1. 2-5"},
	} {
		if readings := only(t, c.text, Choice{variant.Default(), c.notation}); len(readings) != 1 || describe(readings[0]) != c.want {
			t.Errorf("%q in %s: %d readings, first %s", c.text, c.notation, len(readings), describe(readings[0]))
		}
	}
	if games, _ := ReadAll([]byte("4 4\n3 5\n0 6"), Choice{variant.Default(), UTN}); games[0].Err == nil {
		t.Error("CodinGame's moves were read though UTN was chosen")
	}
	if _, err := ReadAll([]byte("5-5"), Choice{variant.Default(), "morse"}); err == nil {
		t.Error("an unknown notation was taken")
	}
}

func TestWholeGamesInDigits(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 60 {
		h := randomGame(t, variant.Default(), "", random)
		var rows, actions []string
		for ply := range h.Len() {
			board, square := ultimate.Split(h.Move(ply).To)
			rows = append(rows, fmt.Sprint(board/3*3+square/3, board%3*3+square%3))
			if _, required := h.Position(ply).(ultimate.Position).Required(); !required {
				actions = append(actions, fmt.Sprint(board))
			}
			actions = append(actions, fmt.Sprint(square))
		}
		for _, text := range []string{strings.Join(rows, "\n"), strings.Join(actions, ", ")} {
			if h.Len() > 1 && !slices.ContainsFunc(only(t, text, Choice{Variant: variant.Default()}), func(r Reading) bool { return r.Study.Record().History.String() == h.String() }) {
				t.Errorf("no reading of %q is %v", text, h)
			}
		}
	}
}

// manyGames give each game's line, then its main line or "refused".
var manyGames = map[string]string{
	"[X \"a\"]\n5-5\n[X \"b\"]\n5-3":                                 "1: 5-5 | 3: 5-3",
	"[Event \"a\"]\n5-5 5-3\n\n[Event \"a\"]\n3-1":                   "1: 5-5 5-3 | 4: 3-1",
	"[X \"a\"]\n\n\n[Variant \"classic\"]\n[X \"b\"]\n\n5":           "1:  | 4: 5",
	"Game 1\n1. 5-5 5-3\n\nGame 2\n1. 3-1 4-5\n\nGame 3\n1. 1-1":     "1: 5-5 5-3 | 4: refused | 7: 1-1",
	"5-5 5-3 1-0\n\n3-1 1-5 0-1\n":                                   "1: 5-5 5-3 | 3: 3-1 1-5",
	"5-5 5-3 1-0\n3-1 1-5 0-1\n":                                     "1: 5-5 5-3 | 2: 3-1 1-5",
	"a.example/?moves=5-5\na.example/?moves=1-1":                     "1: 5-5 | 2: 1-1",
	"(;GM[4];B[hh])\n(;GM[4];B[aa])":                                 "1: h8 | 2: a15",
	"Piskvorky 15x15, 0\n8,8,0\n-1\nPiskvorky 15x15, 0\n1,1,0\n-1\n": "1: h8 | 4: a15",
	"5-5 5-3\n4-1 1-5":                                               "1: refused",
	"1. 5-5\n[Result \"1-0\"]\n\n1. 5-3\n[Result \"0-1\"]\n":         "1: refused",
	"1. 5-5 5-3\n[Result \"1-0\"]\n":                                 "1: 5-5 5-3",
}

func TestAFileOfManyGames(t *testing.T) {
	for text, want := range manyGames {
		games, err := ReadAll([]byte(text), Choice{Variant: variant.Default()})
		var got []string
		for _, g := range games {
			moves := "refused"
			if g.Err == nil {
				moves = g.Readings[0].Study.Record().History.String()
			}
			got = append(got, fmt.Sprintf("%d: %s", g.Line, moves))
		}
		if got := strings.Join(got, " | "); got != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
	if _, err := ReadAll([]byte(strings.Repeat("1. 5-5 5-3\n", maxGames+1)), Choice{Variant: variant.Default()}); !errors.Is(err, errTooMany) {
		t.Errorf("one game too many: %v", err)
	}
}

func TestARefusalMarksItsPlace(t *testing.T) {
	for _, marked := range []string{
		"5-5 5-3 «4-1» 1-5", "[X \"Zoë ½…\"]\n1. 5–5 {é\n…} ５－３\n2. «4–1» 1-5", "X: 5-5\nO: «5-5»", "1. 5-5 5-1 2. «1-0» 8-3", "4 4\n3 5\n0 6\n«8 8»",
		"h8i9j10«h8»", "«First 5-5»\n5-3", "See «a.example/?moves=5-5+1-1»", "(;GM[4];B[hh];«W[hh]»)", "1. 5-5 5-3 «3.» 3-1",
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		_, err := readRecord([]byte(text), variant.Default())
		if f, placed := errors.AsType[*Fault](err); !placed {
			t.Errorf("%q: %v has no place", text, err)
		} else if got := text[:f.From] + "«" + text[f.From:f.To] + "»" + text[f.To:]; got != marked {
			t.Errorf("got %q, want %q", got, marked)
		}
	}
}
