// Package train fits the net to self-play games.
package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"time"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/lab/internal/atomicfile"
	"example.com/uttt/engine/lab/internal/selfplay"
)

// Config describes a run.
type Config struct {
	// Dirs hold the games. With none, the starting net is written as it is.
	Dirs []string
	// From is the net to start from, or nil for random weights.
	From *nnet.Weights
	// Out names the file to write.
	Out    string
	Epochs int
	// Rate is the first learning rate. It falls in a straight line to zero.
	Rate float64
	// Decay pulls the weights towards zero. Short runs need more of it.
	Decay float64
	// Lambda is the share of a position's target that comes from later in the game.
	Lambda float64
	Seed   uint64
}

const (
	batchSize = 2048
	// The rate rises to its full value over so many positions.
	warmUp = 100 * batchSize
	// headPace is how much faster than the first layer the later ones learn.
	headPace = 3
	// One game in heldOut is kept for measuring the error.
	heldOut = 50
	// doubtWeight keeps the doubt from taking much of the net from the value.
	doubtWeight = 0.1
)

type trainer struct {
	model
	state   *checkpoint
	encoder *encoder
	decay   float64
	inputs  [maxInputs]int32
}

// Run trains a net and reports its progress. After each epoch it saves a
// checkpoint beside the output, from which the same run goes on if restarted.
func Run(ctx context.Context, c Config, progress io.Writer) error {
	t := &trainer{encoder: newEncoder(), decay: c.Decay}
	if c.From != nil {
		t.weights.load(c.From)
	} else {
		t.weights.randomise(rand.New(rand.NewPCG(c.Seed, 0)))
	}
	if len(c.Dirs) > 0 {
		if err := t.fit(ctx, c, progress); err != nil {
			return err
		}
	}
	if err := atomicfile.Write(c.Out, t.weights.rounded().Encode()); err != nil {
		return err
	}
	if err := os.Remove(checkpointName(c)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

func readSamples(c Config) (training, validation []sample, err error) {
	rules := map[bitboard.Rule]bool{}
	for _, dir := range c.Dirs {
		games, err := selfplay.ReadDir(dir)
		if err != nil {
			return nil, nil, err
		}
		for i, g := range games {
			if rules[g.Rule] = true; len(rules) > 1 {
				return nil, nil, fmt.Errorf("%s brings in games of a second variant, but a net learns one", dir)
			}
			if i%heldOut == 0 {
				validation = appendSamples(validation, g, c.Lambda)
			} else {
				training = appendSamples(training, g, c.Lambda)
			}
		}
	}
	if len(training) < batchSize {
		return nil, nil, fmt.Errorf("%d positions are too few to train on: a batch takes %d", len(training), batchSize)
	}
	return training, validation, nil
}

func (t *trainer) fit(ctx context.Context, c Config, progress io.Writer) error {
	training, validation, err := readSamples(c)
	if err != nil {
		return err
	}
	if t.state, err = resume(c, len(training), &t.weights); err != nil {
		return err
	}
	t.weights = t.state.Weights
	t.refresh()
	fmt.Fprintf(progress, "%d positions to train on, %d held out, error %.5f\n", len(training), len(validation), t.meanError(validation))

	batch := make([]sample, 0, batchSize)
	for epoch := range c.Epochs {
		// Epochs that are done still shuffle, to leave the order as they did.
		start, random := time.Now(), rand.New(rand.NewPCG(c.Seed, uint64(epoch+1)))
		random.Shuffle(len(training), func(i, j int) { training[i], training[j] = training[j], training[i] })
		if epoch < int(t.state.Epochs) {
			continue
		}
		var sum float64
		shown := 0
		for i, s := range training {
			if random.Float32() < s.share() {
				batch = append(batch, s)
			}
			if len(batch) < batchSize && i < len(training)-1 {
				continue
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			passed := float64(epoch)*float64(len(training)) + float64(i)
			rate := c.Rate * min(passed/warmUp, 1) * (1 - passed/float64(c.Epochs)/float64(len(training)))
			sum += t.learn(batch, rate, random)
			shown, batch = shown+len(batch), batch[:0]
		}
		t.state.Epochs, t.state.Weights = int64(epoch+1), t.weights
		if err := t.state.save(c); err != nil {
			return err
		}
		fmt.Fprintf(progress, "epoch %d of %d: error %.5f, held out %.5f, %.0f s\n",
			epoch+1, c.Epochs, sum/float64(shown), t.meanError(validation), time.Since(start).Seconds())
	}
	return nil
}

// learn takes one step down the cross-entropy of a batch, each sample in a random
// one of its symmetries, and returns the sum of the squared errors before the step.
func (t *trainer) learn(batch []sample, rate float64, random *rand.Rand) float64 {
	var sum float64
	for i := range batch {
		inputs := t.encoder.inputs(&t.inputs, &batch[i], bitboard.Symmetry(random.Uint32())%bitboard.Symmetries)
		expected, doubt := t.forward(inputs)
		miss := expected - batch[i].target
		t.backward(inputs, miss, doubtWeight*(doubt-inLogits(miss, expected)))
		sum += float64(miss * miss)
	}
	t.step(0, hiddenAt, rate, t.decay)
	t.step(hiddenAt, parameters, headPace*rate, t.decay/headPace)
	t.refresh()
	return sum
}

// step applies the gradient of a range of parameters.
func (t *trainer) step(from, to int, rate, decay float64) {
	adam(t.weights[from:to], t.gradient[from:to], t.state.Mean[from:to], t.state.Square[from:to], &adamFactors{
		keepMean: 0.9, addMean: 0.1, keepSquare: 0.995, addSquare: 0.005, epsilon: 1e-3,
		rate: float32(rate), keepWeight: float32(1 - rate*decay),
	})
}

// inLogits returns about how far the log-odds of an expected score are off.
func inLogits(miss, expected float32) float32 {
	return float32(math.Abs(float64(miss))) / (0.05 + float32(0.8*expected*(1-expected)))
}

// meanError weighs the samples by their shares, as training does.
func (t *trainer) meanError(samples []sample) float64 {
	var sum, shares float64
	for i := range samples {
		expected, _ := t.forward(t.encoder.inputs(&t.inputs, &samples[i], 0))
		miss, share := expected-samples[i].target, samples[i].share()
		sum, shares = sum+float64(miss*miss*share), shares+float64(share)
	}
	return sum / shares
}
