package ugi

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/lab/internal/process"
	"example.com/uttt/engine/variant"
)

var defaults = DefaultOptions()

func converse(t *testing.T, input string) string {
	t.Helper()
	var out strings.Builder
	if err := Serve(t.Context(), defaults, strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestConversations(t *testing.T) {
	const winInOne = "position fen ooo....../........./xxx....../oo......./........./xxx....../oo......./........o/xx....... x 9"
	for input, want := range map[string]string{
		"ugi":                      `id name uttt\n.*\noption name Variant .* var ultimate.*\noption name Level .*\noption name Seed .*\n(option .*\n){2}ugiok`,
		"\ufeff\r\n  isready \r\n": `readyok`,
		"quit\nisready":            ``,

		"query p1turn\nquery gameover\nquery result":            `response true\nresponse false\nresponse none`,
		"position startpos moves 5-5\nquery p1turn":             `response false`,
		"position startpos moves 5-5\nuginewgame\nquery p1turn": `response true`,
		winInOne + " moves 9-3\nquery result\nquery gameover":   `response p1win\nresponse true`,

		"go perft 0": `Nodes searched: 1`,
		"position startpos moves 5-5\ngo perft 2":            `5-1: 9\n(5-.: 9\n){7}Nodes searched: 72`,
		"setoption name Variant value classic\ngo perft 9":   `(.: \d+\n){9}Nodes searched: 127872`,
		"position startpos moves 5-5\ngo nodes 1000":         `info score cp -?\d+ nodes \d+ time \d+ pv 5-. .*\nbestmove 5-.`,
		"position startpos moves 5-5\ngo depth 2":            `info .*\nbestmove 5-.`,
		"go movetime 0\ngo p1time 20 p2time 9999999 p1inc 0": `(info .*\nbestmove .-.\n?){2}`,
		winInOne + "\ngo movetime 60000":                     `info score mate 1 .*\nbestmove 9-3`,
		"go infinite":                                        `info .*\nbestmove .-.`,
		"go perft 50\nstop":                                  `info string perft was stopped`,

		"dance":                                          `info string error: unknown command "dance"`,
		"query colour":                                   `info string error: unknown query "colour".*`,
		"setoption name Hash value 1":                    `info string error: unknown option "Hash"`,
		"setoption name Level value expert":              `info string error: unknown level "expert".*`,
		"setoption name Variant value chess":             `info string error: unknown variant "chess"`,
		"setoption name Seed value -1":                   `info string error: the seed is .*`,
		"setoption name Seed":                            `info string error: the form is.*`,
		"setoption name LimitStrength value 2":           `info string error: LimitStrength is true or false.*`,
		"setoption name MoveOverhead value -1":           `info string error: MoveOverhead is from 0.*`,
		"position":                                       `info string error: the form is.*`,
		"go nodes":                                       `info string error: nodes needs a number\nbestmove none`,
		"go nodes -5":                                    `info string error: nodes needs a whole number.*\nbestmove none`,
		"go perft 101":                                   `info string error: perft goes no deeper.*\nbestmove none`,
		winInOne + " moves 9-3\ngo":                      `info string error: the game is over\nbestmove none`,
		"position startpos moves 5-5 1-1\ngo nodes 1000": `info string error: move 2, "1-1": you must play in the centre board\n.*refused\nbestmove none`,
	} {
		if got := converse(t, input); !regexp.MustCompile(`^` + want + `\n?$`).MatchString(got) {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestABareGoPlaysAsTheSiteDoes(t *testing.T) {
	for _, v := range variant.All() {
		for seed := range uint64(3) {
			m, err := v.NewEngine().Choose(t.Context(), v.Start, engine.Easy, seed)
			if err != nil {
				t.Fatal(err)
			}
			input := fmt.Sprintf("setoption name Variant value %s\nsetoption name level value Easy\nsetoption name Seed value %d\ngo", v.ID, seed)
			if got, want := converse(t, input), "bestmove "+v.Start.FormatMove(m)+"\n"; got != want {
				t.Errorf("%q: got %q, want %q", input, got, want)
			}
			input = "setoption name LimitStrength value true\n" + input + " p1time 9999999 p2time 9999999"
			if got, want := converse(t, input), "bestmove "+v.Start.FormatMove(m)+"\n"; got != want {
				t.Errorf("%q: got %q, want %q", input, got, want)
			}
		}
	}
}

func TestAClockLastsAWholeGameWhenEveryMoveCostsItsOverhead(t *testing.T) {
	const longestGame = 41
	for _, left := range []time.Duration{3 * time.Second, 15 * time.Second, time.Minute, time.Hour} {
		for move := range longestGame {
			r, err := parseRequest([]string{"p2time", fmt.Sprint(left.Milliseconds())}, engine.Second, defaults.MoveOverhead)
			if left -= r.limits.Time + defaults.MoveOverhead; err != nil || r.limits.Time <= 0 || left <= 0 {
				t.Fatalf("move %d takes %v and leaves %v: %v", move, r.limits.Time, left, err)
			}
		}
	}
}

func TestAnInfiniteSearchAnswersOnlyWhenStopped(t *testing.T) {
	commands, send := io.Pipe()
	answers, out := io.Pipe()
	go func() { out.CloseWithError(Serve(t.Context(), defaults, commands, out)) }()
	lines := bufio.NewScanner(answers)
	for _, step := range [][2]string{{"go infinite\nisready", "readyok"}, {"stop", "info score"}, {"", "bestmove"}} {
		go fmt.Fprintln(send, step[0])
		if !lines.Scan() || !strings.HasPrefix(lines.Text(), step[1]) {
			t.Fatalf("after %q: got %q, want %q", step[0], lines.Text(), step[1])
		}
	}
	send.Close()
}

func TestAnOverlongLineIsRefused(t *testing.T) {
	err := Serve(t.Context(), defaults, strings.NewReader(strings.Repeat("x", process.MaxLine+1)), io.Discard)
	if err == nil || !strings.Contains(err.Error(), "longer than") {
		t.Errorf("got %v", err)
	}
}

func FuzzServe(f *testing.F) {
	f.Add("ugi\nisready\nposition startpos moves 5-5 5-3\ngo nodes 100\nquery result")
	f.Add("setoption name Variant value classic\nposition fen x........ o moves 5\ngo perft 2\ngo p1time 1 p2time 1")
	f.Fuzz(func(t *testing.T, input string) {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		var out strings.Builder
		if Serve(ctx, defaults, strings.NewReader(input), &out) != nil {
			return
		}
		for line := range strings.Lines(out.String()) {
			if !reply.MatchString(line) {
				t.Errorf("%q is no reply of the protocol", line)
			}
		}
	})
}

var reply = regexp.MustCompile(`^(id |option |ugiok|readyok|response |info |bestmove |Nodes searched: |\S+: \d+)`)
