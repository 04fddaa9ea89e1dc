package train

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/internal/search"
	"example.com/uttt/engine/lab/internal/selfplay"
)

func smallRun(t *testing.T) Config {
	games := selfplay.Config{Style: selfplay.Style{Nodes: 50, Explore: 0.1}, Net: nnet.Shipped(bitboard.Standard), Dir: t.TempDir(), Games: 200}
	if err := selfplay.Run(t.Context(), games, io.Discard); err != nil {
		t.Fatal(err)
	}
	return Config{Dirs: []string{games.Dir}, Out: filepath.Join(t.TempDir(), "test.net"), Epochs: 8, Rate: 0.03, Lambda: 0.5, Seed: 1}
}

func trained(t *testing.T, c Config, progress io.Writer) *nnet.Weights {
	t.Helper()
	if err := Run(t.Context(), c, progress); err != nil {
		t.Fatal(err)
	}
	w, err := nnet.ReadFile(c.Out)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func trainerOf(w *nnet.Weights) *trainer {
	t := &trainer{encoder: newEncoder()}
	t.weights.load(w)
	t.refresh()
	return t
}

func TestTrainingLearnsWhatTheSearchThenSees(t *testing.T) {
	c := smallRun(t)
	samples, _, err := readSamples(c)
	if err != nil {
		t.Fatal(err)
	}
	w := trained(t, c, io.Discard)
	model, untrained := trainerOf(w), trainerOf(trained(t, Config{Out: c.Out, Seed: c.Seed}, io.Discard))
	if before, after := untrained.meanError(samples), model.meanError(samples); after > 0.8*before {
		t.Errorf("the error went from %v to %v", before, after)
	}

	net := nnet.New(w)
	for _, s := range samples[:2000] {
		var none nnet.Row
		sum, required := net.Sum(&s.boards), &w.Input[nnet.FreeMove]
		if s.required != free {
			required = net.Row(nnet.Required, int(s.required), s.boards[s.required])
		}
		value, doubt := net.Evaluate(&sum, &none, &none, required)
		expected, wantDoubt := model.forward(model.encoder.inputs(&model.inputs, &s, 0))
		if math.Abs(search.Score(value).Expected()-float64(expected)) > 0.01 || math.Abs(float64(doubt)/nnet.Logit-float64(wantDoubt)) > 0.04 {
			t.Fatalf("%+v: the integer net gives %d and %d, but the model %v and %v", s, value, doubt, expected, wantDoubt)
		}
	}
}

// interrupter cancels a run when it reports its second epoch.
type interrupter struct{ cancel context.CancelFunc }

func (i interrupter) Write(line []byte) (int, error) {
	if bytes.HasPrefix(line, []byte("epoch 2")) {
		i.cancel()
	}
	return len(line), nil
}

func TestAnInterruptedRunEndsWithTheSameNet(t *testing.T) {
	c := smallRun(t)
	want := trained(t, c, io.Discard)
	ctx, cancel := context.WithCancel(t.Context())
	if err := Run(ctx, c, interrupter{cancel}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	other := c
	other.Lambda = 0.1
	if err := Run(t.Context(), other, io.Discard); err == nil || !strings.Contains(err.Error(), "delete it") {
		t.Errorf("other settings: got %v", err)
	}
	var progress strings.Builder
	if got := trained(t, c, &progress); *got != *want || strings.Contains(progress.String(), "epoch 2") {
		t.Errorf("the net differs, or the run started over:\n%s", &progress)
	}
	if _, err := os.Stat(checkpointName(c)); err == nil {
		t.Error("the checkpoint is left behind")
	}
}

func TestAnImageHasTheInputsOfTheTurnedPosition(t *testing.T) {
	game := selfplay.Play(t.Context(), search.New(nnet.Shipped(bitboard.Standard)), selfplay.Style{Nodes: 1}, rand.New(rand.NewPCG(1, 2)))
	e, samples := newEncoder(), appendSamples(nil, game, 0)
	for s := range bitboard.Symmetries {
		image := selfplay.Game{Turns: slices.Clone(game.Turns)}
		for i, turn := range game.Turns {
			image.Turns[i].Move = bitboard.NewMove(s.Place(turn.Move.Board()), s.Place(turn.Move.Square()))
		}
		for i, turned := range appendSamples(nil, image, 0) {
			got, want := e.inputs(new([maxInputs]int32), &samples[i], s), e.inputs(new([maxInputs]int32), &turned, 0)
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Fatalf("symmetry %d of position %d: got %v, want %v", s, i, got, want)
			}
		}
	}
}
