package lab

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

// TestMain lets the test binary serve as a UGI engine: a real one, or one that
// shakes hands and then answers every search with the given move.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 1 && os.Args[1] == "ugi":
		os.Exit(Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	case len(os.Args) > 2 && os.Args[1] == "always":
		answers := map[string]string{"ugi": "ugiok", "isready": "readyok", "go": "bestmove " + os.Args[2]}
		for word := ""; word != "quit"; fmt.Println(answers[word]) {
			if _, err := fmt.Scan(&word); err != nil {
				return
			}
		}
	default:
		m.Run()
	}
}

func run(t *testing.T, args ...string) (status int, out, log string) {
	var stdout, stderr strings.Builder
	status = Main(t.Context(), args, strings.NewReader(""), &stdout, &stderr)
	return status, stdout.String(), stderr.String()
}

func succeed(t *testing.T, want string, args ...string) string {
	t.Helper()
	status, out, log := run(t, args...)
	if status != 0 || !regexp.MustCompile(want).MatchString(out) {
		t.Fatalf("%v: status %d, want %q in:\n%s%s", args, status, want, out, log)
	}
	return out
}

// Any change to the net or the search changes this count. A refactor must not.
func TestBenchSearchesThePinnedNodes(t *testing.T) {
	const pinned = 1749256
	if got, err := bench(t.Context(), ultimate.NewEngine(), 10_000); err != nil || got != pinned {
		t.Errorf("bench -nodes 10000 searches %d nodes, not %d: %v", got, pinned, err)
	}
}

func TestMatchPlaysEveryVariant(t *testing.T) {
	for _, v := range variant.All() {
		succeed(t, `^easy against random\n4 games: .* Elo .*\neasy: .* median .*\nrandom: `,
			"match", "-variant", v.ID, "-games", "4", "-opening", "1", "easy", "random")
	}
}

func TestMatchPairsItsOpeningsAndCountsForTheFirstPlayer(t *testing.T) {
	record := filepath.Join(t.TempDir(), "games.tsv")
	succeed(t, `4 games: \+4 =0 -0`, "match", "-games", "4", "-opening", "4", "-nodes", "2000", "-record", record, "best", "random")
	data, err := os.ReadFile(record)
	if err != nil {
		t.Fatal(err)
	}
	games, opening := strings.Split(string(data), "\n"), len("1-1 1-2 2-1 1-3")
	if len(games) != 5 || games[0][:opening] != games[1][:opening] || games[0][:opening] == games[2][:opening] ||
		!strings.HasSuffix(games[0], "\t1-0\tbest\trandom") || !strings.HasSuffix(games[1], "\t0-1\trandom\tbest") {
		t.Errorf("the record is\n%s", data)
	}
}

func TestEvenOpeningsAreNotDecided(t *testing.T) {
	// Two random moves decide most games of Classic, and perfect play draws the rest.
	succeed(t, `20 games: \+[1-9]`, "match", "-variant", "classic", "-games", "20", "-opening", "2", "hard", "hard")
	succeed(t, `20 games: \+0 =20`, "match", "-variant", "classic", "-games", "20", "-opening", "2", "-even", "hard", "hard")
}

func TestASequentialTestEndsTheMatchEarly(t *testing.T) {
	succeed(t, `\n\d\d games: .*SPRT passed`, "match", "-games", "1000", "-sprt", "0,50", "medium", "random")
	succeed(t, `\n\d\d games: .*SPRT failed`, "match", "-games", "1000", "-sprt", "0,50", "random", "medium")
	succeed(t, `\n2 games: .*SPRT undecided`, "match", "-games", "2", "-sprt", "0,50", "medium", "random")
}

func TestAUGIEnginePlaysAsItsLevelDoes(t *testing.T) {
	for _, id := range []string{"ultimate", "classic"} {
		direct := succeed(t, "", "match", "-variant", id, "-games", "20", "easy", "random")
		standing := regexp.QuoteMeta(strings.Split(direct, "\n")[1])
		succeed(t, standing, "match", "-variant", id, "-games", "20", "ugi:"+os.Args[0]+" ugi -level easy", "random")
	}
}

func TestSelfplayFeedsTraining(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "", "train", "-out", "random.net")
	succeed(t, "", "selfplay", "-out", "seen", "-games", "1000", "-nodes", "20")
	succeed(t, "", "selfplay", "-out", "unseen", "-games", "300", "-nodes", "20", "-seed", "2")
	succeed(t, "", "train", "-from", "random.net", "-out", "trained.net", "-epochs", "10", "seen")

	// A run first reports the error of the net that it starts from.
	miss := func(net, games string) (miss float64) {
		_, _, log := run(t, "train", "-from", net, "-out", "spare.net", "-epochs", "1", games)
		_, figure, _ := strings.Cut(log, "held out, error")
		if _, err := fmt.Sscan(figure, &miss); err != nil {
			t.Fatalf("%v in: %s", err, log)
		}
		return miss
	}
	if before, after := miss("random.net", "unseen"), miss("trained.net", "unseen"); after > 0.8*before {
		t.Errorf("on games that it has not seen, training took the error from %g to %g", before, after)
	}

	for _, net := range []string{"random", "trained"} {
		succeed(t, "", "selfplay", "-net", net+".net", "-out", net, "-games", "80", "-nodes", "20")
	}
	if miss("trained.net", "random") == miss("trained.net", "trained") {
		t.Error("the trained net plays the same games as the random one")
	}
}

func TestAudits(t *testing.T) {
	succeed(t, `50-60 +\d+ +5\d\.\d`, "calibrate", "-games", "5", "-nodes", "200")
	succeed(t, `^Hard kept the value in [1-9]\d* of`, "endgames", "-games", "10", "-nodes", "200", "-open", "16")
	succeed(t, `^Hard kept the value in [1-9]\d* of`, "endgames", "-variant", "ultimate-count", "-games", "10", "-nodes", "200", "-open", "16")
}

func TestMistakesAreNamed(t *testing.T) {
	empty := t.TempDir()
	for args, want := range map[string]string{
		"":                                    "Usage",
		"dance":                               `unknown command "dance"`,
		"bench now":                           `unexpected argument "now"`,
		"bench -nodes 0":                      "at least 1",
		"ugi -level expert":                   "unknown level",
		"tune -nodes 0":                       "at least 1",
		"match -variant wild -even easy easy": "no even opening",
		"match easy":                          "name two players",
		"match easy expert":                   `unknown player "expert"`,
		"match -games 3 easy easy":            "must be even",
		"match -nodes -1 easy easy":           "cannot be negative",
		"match -sprt 5,0 easy easy":           "the lower first",
		"selfplay -variant gomoku":            "ultimate or ultimate-count",
		"match -variant chess easy easy":      "unknown variant",
		"match -opening 81 easy easy":         "do not last beyond",
		"match ugi: easy":                     "command is empty",
		"match ugi:DIR/missing easy":          "missing",
		"match ugi:SELF_ugi_-h easy":          "stopped before it said ugiok",
		"match ugi:SELF_always_5-5 easy":      "5-5 is illegal",
		"match ugi:SELF_always_resign easy":   `"resign" is not a move`,
		"selfplay -explore 2":                 "from 0 to 1",
		"selfplay -net SELF":                  "not a net file",
		"train":                               "-out",
		"train -out DIR/x.net -lambda NaN":    "from 0 to 1",
		"train -out DIR/x.net DIR":            "holds no games",
		"calibrate -games 0":                  "at least 1",
		"endgames -open 0":                    "at least 1",
	} {
		words := strings.Fields(args)
		for i, word := range words {
			words[i] = strings.NewReplacer("_", " ", "DIR", empty, "SELF", os.Args[0]).Replace(word)
		}
		if status, _, log := run(t, words...); status == 0 || !strings.Contains(log, want) {
			t.Errorf("%s: status %d and %q, want %q", args, status, log, want)
		}
	}
}
