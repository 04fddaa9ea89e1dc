package lab

import (
	"context"
	"errors"
	"flag"

	"example.com/uttt/engine/lab/internal/tune"
)

func tuneCommand(flags *flag.FlagSet) action {
	var config tune.Config
	flags.StringVar(&config.Weights, "weights", "weights.json", "the `file` of weights to play with and replace (all 0 if there is none)")
	flags.StringVar(&config.Record, "record", "games.json", "the `file` to add the games to")
	flags.IntVar(&config.Games, "games", 1000, "how many games to play")
	flags.IntVar(&config.Nodes, "nodes", 4000, "nodes to search for each move")
	flags.IntVar(&config.Recent, "recent", 2000, "how many of the last games on record to learn from")
	flags.Uint64Var(&config.Seed, "seed", 1, "the seed of the openings and of the order of positions")
	return func(ctx context.Context, c console, _ []string) error {
		if config.Games < 0 || config.Nodes < 1 || config.Recent < 1 {
			return errors.New("-nodes and -recent must be at least 1, and -games cannot be negative")
		}
		return tune.Run(ctx, config, c.log)
	}
}
