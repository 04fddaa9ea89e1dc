package lab

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"example.com/uttt/engine/lab/internal/audit"
)

// auditCommand declares the flags of an audit's games, and prints what run reports.
func auditCommand(flags *flag.FlagSet, run func(context.Context, audit.Config) (fmt.Stringer, error)) action {
	var config audit.Config
	ruleFlag(flags, &config.Rule)
	flags.IntVar(&config.Games, "games", 200, "how many games to play")
	flags.IntVar(&config.Nodes, "nodes", 0, "nodes to search for each move of the games (default: Hard's)")
	flags.Uint64Var(&config.Seed, "seed", 1, "the seed of the openings")
	return func(ctx context.Context, c console, _ []string) error {
		if config.Games < 1 || config.Nodes < 0 {
			return errors.New("-games must be at least 1, and -nodes cannot be negative")
		}
		line := newProgressLine(c.log)
		config.Progress = func(games int) { line.show(fmt.Sprintf("%d of %d games", games, config.Games)) }
		report, err := run(ctx, config)
		if line.erase(); err != nil {
			return err
		}
		fmt.Fprint(c.out, report)
		return nil
	}
}

func calibrateCommand(flags *flag.FlagSet) action {
	return auditCommand(flags, func(ctx context.Context, config audit.Config) (fmt.Stringer, error) {
		return audit.Calibrate(ctx, config)
	})
}

func endgamesCommand(flags *flag.FlagSet) action {
	open := flags.Int("open", 26, "the most open squares of a position to solve")
	return auditCommand(flags, func(ctx context.Context, config audit.Config) (fmt.Stringer, error) {
		if *open < 1 {
			return nil, errors.New("-open must be at least 1")
		}
		return audit.CheckEndgames(ctx, config, *open)
	})
}
