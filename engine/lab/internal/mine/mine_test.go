package mine

import (
	"io"
	"strings"
	"testing"

	"example.com/uttt/engine/ultimate"
)

func TestFindsAPuzzleForEachGoal(t *testing.T) {
	var out strings.Builder
	if err := Run(t.Context(), Config{Each: 1, Games: 2000, Seed: 1}, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	found := map[string]bool{}
	for line := range strings.Lines(out.String()) {
		fields := strings.Split(line, "\t")
		p, err := ultimate.ParsePosition(fields[0])
		if err != nil || len(strings.Fields(fields[4])) != len(p.Moves())-1 {
			t.Errorf("%q does not refute every other move: %v", line, err)
		}
		found[fields[1]] = true
	}
	if len(found) != goals {
		t.Errorf("found the goals %v", found)
	}

	var more strings.Builder
	_, allButOne, _ := strings.Cut(out.String(), "\n")
	if err := Run(t.Context(), Config{Each: 1, Games: 2000, Seed: 2, Keep: allButOne}, &more, io.Discard); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(allButOne) {
		if !strings.Contains(more.String(), line) || strings.Count(more.String(), "\n") != goals {
			t.Fatalf("adding to\n%s\ngave\n%s", allButOne, &more)
		}
	}
}

func TestSaysWhenTheGamesRunOut(t *testing.T) {
	if err := Run(t.Context(), Config{Each: 1, Games: 1}, io.Discard, io.Discard); err == nil {
		t.Error("seven puzzles came from one game")
	}
}
