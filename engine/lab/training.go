package lab

import (
	"context"
	"errors"
	"flag"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/lab/internal/selfplay"
	"example.com/uttt/engine/lab/internal/train"
)

// loadNet returns the net in the named file, or the one shipped for a rule.
func loadNet(name string, rule bitboard.Rule) (*nnet.Net, error) {
	if name == "" {
		return nnet.Shipped(rule), nil
	}
	w, err := nnet.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return nnet.New(w), nil
}

func selfplayCommand(flags *flag.FlagSet) action {
	var config selfplay.Config
	ruleFlag(flags, &config.Rule)
	net := flags.String("net", "", "the net `file` to play with (default: the shipped net)")
	flags.StringVar(&config.Dir, "out", "selfplay/games", "the `folder` to write to")
	flags.IntVar(&config.Games, "games", 10000, "how many games to play")
	flags.IntVar(&config.Nodes, "nodes", 4000, "nodes to search for each move")
	flags.Float64Var(&config.Explore, "explore", 0.05, "the share of moves that are random")
	flags.Uint64Var(&config.Seed, "seed", 1, "runs with different seeds play different games, and can share a folder")
	return func(ctx context.Context, c console, _ []string) (err error) {
		switch {
		case config.Games < 1 || config.Nodes < 1:
			return errors.New("-games and -nodes must be at least 1")
		case !isShare(config.Explore):
			return errors.New("-explore must be from 0 to 1")
		}
		if config.Net, err = loadNet(*net, config.Rule); err != nil {
			return err
		}
		return selfplay.Run(ctx, config, c.log)
	}
}

func trainCommand(flags *flag.FlagSet) action {
	var config train.Config
	from := flags.String("from", "", "the net `file` to start from (default: random weights)")
	flags.StringVar(&config.Out, "out", "", "the net `file` to write")
	flags.IntVar(&config.Epochs, "epochs", 10, "passes over the games")
	flags.Float64Var(&config.Rate, "rate", 0.003, "the first learning rate")
	flags.Float64Var(&config.Decay, "decay", 0.1, "the weight decay")
	flags.Float64Var(&config.Lambda, "lambda", 0.7, "the share of a target that comes from later in the game")
	flags.Uint64Var(&config.Seed, "seed", 1, "the seed of the first weights and of the order of positions")
	return func(ctx context.Context, c console, dirs []string) (err error) {
		switch {
		case config.Out == "":
			return errors.New("name the file to write with -out")
		case config.Epochs < 1:
			return errors.New("-epochs must be at least 1")
		case !isShare(config.Rate) || !isShare(config.Decay) || !isShare(config.Lambda):
			return errors.New("-rate, -decay and -lambda must be from 0 to 1")
		}
		if config.Dirs = dirs; *from != "" {
			if config.From, err = nnet.ReadFile(*from); err != nil {
				return err
			}
		}
		return train.Run(ctx, config, c.log)
	}
}

func isShare(x float64) bool { return 0 <= x && x <= 1 }
