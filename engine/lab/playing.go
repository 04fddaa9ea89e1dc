package lab

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"example.com/uttt/engine"
	"example.com/uttt/engine/lab/internal/match"
	"example.com/uttt/engine/lab/internal/ugi"
)

func ugiCommand(flags *flag.FlagSet) action {
	options := ugi.DefaultOptions()
	variantFlag(flags, &options.Variant)
	flags.Func("level", "the `level` of a bare go: easy, medium, hard or 1 to 10 (default hard)", func(name string) (err error) {
		options.Level, err = engine.ParseLevel(name)
		return err
	})
	flags.BoolVar(&options.LimitStrength, "limit-strength", false, "play at the level even when go has clocks or limits")
	return func(ctx context.Context, c console, _ []string) error {
		return ugi.Serve(ctx, options, c.in, c.out)
	}
}

func matchCommand(flags *flag.FlagSet) action {
	var config match.Config
	variantFlag(flags, &config.Variant)
	games := flags.Int("games", 200, "how many games to play: an even number")
	flags.IntVar(&config.Opening, "opening", 0, "random moves that start each pair of games")
	flags.BoolVar(&config.Even, "even", false, "keep only the openings with a win chance of 40 to 60%")
	flags.DurationVar(&config.Limits.Time, "movetime", 0, "time a move for best and UGI engines, such as 20ms")
	flags.IntVar(&config.Limits.Nodes, "nodes", 0, "nodes a move for best and UGI engines")
	flags.Uint64Var(&config.Seed, "seed", 1, "the seed of the openings and of the players")
	flags.Func("sprt", "stop once the first player is shown to be `LOW,HIGH` Elo ahead, one or the other, or after -games", func(text string) (err error) {
		config.Test, err = match.ParseSPRT(text)
		return err
	})
	record := flags.String("record", "", "a `file` to write the games to, one a line")
	return func(ctx context.Context, c console, players []string) (err error) {
		switch {
		case len(players) != 2:
			return errors.New("after the flags, name two players: easy, medium, hard, 1 to 10, best, random or ugi:COMMAND")
		case *games < 2 || *games%2 != 0:
			return errors.New("-games must be even and at least 2, since each opening is played with both colours")
		case config.Opening < 0 || config.Limits.Time < 0 || config.Limits.Nodes < 0:
			return errors.New("-opening, -movetime and -nodes cannot be negative")
		}
		config.Players, config.Pairs, config.Log, config.Record = [2]string(players), *games/2, c.log, io.Discard
		if *record != "" {
			file, createErr := os.Create(*record)
			if createErr != nil {
				return createErr
			}
			defer func() { err = errors.Join(err, file.Close()) }()
			config.Record = file
		}
		line := newProgressLine(c.log)
		config.Progress = func(r *match.Result) { line.show(r.Standing()) }
		result, err := match.Run(ctx, config)
		line.erase()
		if result.Games() > 0 {
			fmt.Fprint(c.out, result)
		}
		return err
	}
}
