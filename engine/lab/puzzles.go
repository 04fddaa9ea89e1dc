package lab

import (
	"context"
	"errors"
	"flag"
	"os"

	"example.com/uttt/engine/lab/internal/mine"
)

func puzzlesCommand(flags *flag.FlagSet) action {
	var config mine.Config
	flags.IntVar(&config.Each, "each", 200, "how many puzzles to find for each of the seven goals")
	flags.IntVar(&config.Games, "games", 100000, "the most games to play")
	flags.Uint64Var(&config.Seed, "seed", 1, "the seed of the games")
	keep := flags.String("keep", "", "a collection to add to, in a `file`; its puzzles count towards -each")
	return func(ctx context.Context, c console, _ []string) error {
		if config.Each < 1 || config.Games < 1 {
			return errors.New("-each and -games must be at least 1")
		}
		if *keep != "" {
			text, err := os.ReadFile(*keep)
			if err != nil {
				return err
			}
			config.Keep = string(text)
		}
		return mine.Run(ctx, config, c.out, c.log)
	}
}
