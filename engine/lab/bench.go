package lab

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"

	"example.com/uttt/engine"
	"example.com/uttt/engine/lab/internal/cputime"
	"example.com/uttt/engine/ultimate"
)

// benchOpenings start the games that bench plays.
var benchOpenings = [][2]int{{4, 4}, {0, 4}, {1, 7}, {4, 0}}

func benchCommand(flags *flag.FlagSet) action {
	nodes := flags.Int("nodes", 100_000, "nodes to search for each move")
	profile := flags.String("profile", "", "a `file` to write a CPU profile to")
	return func(ctx context.Context, c console, _ []string) error {
		if *nodes < 1 {
			return errors.New("-nodes must be at least 1")
		}
		e := ultimate.NewEngine()
		// The first search builds the tables.
		if _, err := e.Analyse(ctx, ultimate.Start(), engine.Limits{Nodes: 1}); err != nil {
			return err
		}
		if *profile != "" {
			file, err := os.Create(*profile)
			if err != nil {
				return err
			}
			defer file.Close()
			if err := pprof.StartCPUProfile(file); err != nil {
				return err
			}
			defer pprof.StopCPUProfile()
		}
		start := cputime.Used(os.Getpid())
		total, err := bench(ctx, e, *nodes)
		if err != nil {
			return err
		}
		seconds := (cputime.Used(os.Getpid()) - start).Seconds()
		fmt.Fprintf(c.out, "%d nodes in %.2f s, %.1f million a second\n", total, seconds, float64(total)/seconds/1e6)
		return nil
	}
}

// bench lets e play itself and returns the nodes searched. Searches that end in
// a proof stop short of their limit, so almost any change in play changes the total.
func bench(ctx context.Context, e engine.Engine, nodes int) (total int, err error) {
	for _, opening := range benchOpenings {
		p, err := ultimate.Start().Play(engine.Place(ultimate.Square(opening[0], opening[1]), engine.X))
		for err == nil && p.Outcome() == engine.Ongoing {
			var analysis engine.Analysis
			if analysis, err = e.Analyse(ctx, p, engine.Limits{Nodes: nodes}); err == nil {
				total += analysis.Nodes
				p, err = p.Play(analysis.Best())
			}
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return 0, err
		}
	}
	return total, nil
}
