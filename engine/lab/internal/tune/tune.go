package tune

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"

	"example.com/uttt/engine/internal/gomoku"
	"example.com/uttt/engine/lab/internal/atomicfile"
)

// Config describes one round of playing and learning.
type Config struct {
	// Weights names the file to play with and then replace. If there is none, all weights start at 0.
	Weights string
	// Record names the file of games, which the new ones are added to.
	Record string
	// Games is how many games to play with Nodes a move, and Recent how many of
	// the last on record to learn from.
	Games, Nodes, Recent int
	Seed                 uint64
}

// Run plays a round, and reports to log how well the weights fit.
func Run(ctx context.Context, c Config, log io.Writer) error {
	var weights gomoku.Weights
	var games []game
	if err := errors.Join(read(c.Weights, &weights), read(c.Record, &games)); err != nil {
		return err
	}
	for i, g := range games {
		if err := g.check(); err != nil {
			return fmt.Errorf("%s: game %d: %w", c.Record, i+1, err)
		}
	}
	s := &gomoku.Searcher{Model: gomoku.NewModel(&weights)}
	random := rand.New(rand.NewPCG(c.Seed, uint64(len(games))))
	for range c.Games {
		g, err := play(ctx, s, c.Nodes, random)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		games = append(games, g)
	}
	if err := write(c.Record, games); err != nil {
		return err
	}
	games = games[max(len(games)-c.Recent, 0):]
	f := newFitter(&weights)
	for epoch, rate := range [...]float64{0.16, 0.08, 0.02} {
		f.value, f.move = mean{}, mean{}
		// Games are mixed a batch at a time, since their lessons take much memory.
		const batch = 100
		order := random.Perm(len(games))
		for ; len(order) > 0 && ctx.Err() == nil; order = order[min(batch, len(order)):] {
			var samples []sample
			for _, i := range order[:min(batch, len(order))] {
				samples = append(samples, samplesOf(s, games[i])...)
			}
			for _, i := range random.Perm(len(samples)) {
				f.learn(&samples[i], rate)
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		fmt.Fprintf(log, "epoch %d: error %.4f in %.0f positions, %.3f nats in %.0f moves\n",
			epoch+1, f.value.get(), f.value.count, f.move.get(), f.move.count)
	}
	return write(c.Weights, f.result())
}

// read leaves v as it is if there is no such file.
func read(name string, v any) error {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(data, v); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func write(name string, v any) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return atomicfile.Write(name, append(data, '\n'))
}
