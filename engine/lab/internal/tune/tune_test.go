package tune

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"example.com/uttt/engine/internal/gomoku"
)

func TestWeightsLearnToPredictGamesTheyHaveNotSeen(t *testing.T) {
	t.Chdir(t.TempDir())
	shipped, random := new(gomoku.Searcher), rand.New(rand.NewPCG(1, 1))
	games := make([]game, 120)
	for i := range games {
		var err error
		if games[i], err = play(t.Context(), shipped, 200, random); err != nil {
			t.Fatal(err)
		}
	}
	seen, unseen := games[:90], games[90:]
	c := Config{Weights: "weights.json", Record: "games.json", Games: 2, Nodes: 200, Recent: 100}
	var learnt gomoku.Weights
	var record []game
	if err := errors.Join(write(c.Record, seen), Run(t.Context(), c, io.Discard), read(c.Weights, &learnt), read(c.Record, &record)); err != nil {
		t.Fatal(err)
	}
	if len(record) != len(seen)+c.Games {
		t.Errorf("the record has %d games", len(record))
	}

	before, after := newFitter(new(gomoku.Weights)), newFitter(&learnt)
	for _, g := range unseen {
		for _, s := range samplesOf(shipped, g) {
			before.learn(&s, 0)
			after.learn(&s, 0)
		}
	}
	if after.value.get() > 0.8*before.value.get() || after.move.get() > 0.8*before.move.get() {
		t.Errorf("the errors went from %g and %g to %g and %g", before.value.get(), before.move.get(), after.value.get(), after.move.get())
	}
}

func TestADamagedRecordIsRefusedAndKept(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, record := range []string{`[{`, `[{"moves":[1,1]}]`, `[{"moves":[225]}]`, `[{"moves":[-1]}]`, `[{"chances":[500]}]`} {
		if err := os.WriteFile("games.json", []byte(record), 0o644); err != nil {
			t.Fatal(err)
		}
		err := Run(t.Context(), Config{Weights: "weights.json", Record: "games.json", Games: 1, Nodes: 1, Recent: 9}, io.Discard)
		if kept, _ := os.ReadFile("games.json"); err == nil || !strings.Contains(err.Error(), "games.json") || string(kept) != record {
			t.Errorf("%s gives %v, and leaves %s", record, err, kept)
		}
	}
}
