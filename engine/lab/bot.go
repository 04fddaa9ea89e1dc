package lab

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/uttt/engine/lab/internal/bridge"
	"example.com/uttt/engine/variant"
)

// listFlag declares a list of some of the choices, with commas between.
func listFlag(flags *flag.FlagSet, list *[]string, name, usage string, choices ...string) {
	flags.Func(name, usage+": a `list` from "+strings.Join(choices, ","), func(text string) error {
		*list = nil
		for item := range strings.SplitSeq(strings.ToLower(text), ",") {
			if item = strings.TrimSpace(item); !slices.Contains(choices, item) {
				return fmt.Errorf("%.40q is not one of %s", item, strings.Join(choices, ", "))
			}
			*list = append(*list, item)
		}
		return nil
	})
}

func botCommand(flags *flag.FlagSet) action {
	var variants []string
	for _, v := range variant.All() {
		variants = append(variants, v.ID)
	}
	speeds := []string{"bullet", "blitz", "rapid", "untimed", "daily"}
	config := bridge.Config{Filter: bridge.Filter{From: []string{"people", "bots"}, Modes: []string{"casual", "rated"}}}
	flags.StringVar(&config.Site, "site", "", "the `URL` of the site; the token is read from UTTT_TOKEN")
	listFlag(flags, &config.Variants, "variants", "the games to play (default ultimate)", variants...)
	listFlag(flags, &config.Speeds, "speeds", "the clocks to accept (default all; with -codingame, not daily)", speeds...)
	listFlag(flags, &config.From, "from", "whose challenges to accept (default both)", config.From...)
	listFlag(flags, &config.Modes, "modes", "which challenges to accept (default both)", config.Modes...)
	flags.IntVar(&config.Games, "games", 2, "the most games against the clock to take on at once")
	flags.BoolVar(&config.CodinGame, "codingame", false, "the engine is a CodinGame bot, and plays "+bridge.CodinGameVariant)
	flags.Func("option", "a UGI option to set, as `NAME=VALUE`; may be repeated", func(text string) error {
		name, value, found := strings.Cut(text, "=")
		if !found {
			return errors.New("the form is NAME=VALUE")
		}
		config.Options = append(config.Options, [2]string{name, value})
		return nil
	})
	flags.DurationVar(&config.MoveTime, "movetime", time.Second, "the time for a move in a game with no clock, or with days")
	flags.DurationVar(&config.Overhead, "overhead", time.Second, "the time kept back from the clock, for the network")
	flags.StringVar(&config.Challenge, "challenge", "", "the `username` to challenge, in the first of -variants; the bot ends after those games")
	flags.StringVar(&config.Clock, "clock", "3+2", "the `clock` to challenge with")
	flags.IntVar(&config.Count, "count", 1, "how many games to challenge for")
	flags.BoolVar(&config.Rated, "rated", false, "challenge for rated games")
	flags.StringVar(&config.Room, "room", "", "the `code` of a room to join")
	return func(ctx context.Context, c console, command []string) error {
		config.Command, config.Token = command, strings.TrimSpace(os.Getenv("UTTT_TOKEN"))
		usual := []string{variant.Default().ID}
		if config.CodinGame {
			usual[0], speeds = bridge.CodinGameVariant, speeds[:len(speeds)-1]
		}
		if config.Speeds == nil {
			config.Speeds = speeds
		}
		if config.Variants == nil {
			config.Variants = usual
		}
		switch site, err := url.Parse(config.Site); {
		case err != nil || site.Scheme != "http" && site.Scheme != "https" || site.Host == "":
			return errors.New("-site must be the site's address, as in -site https://uttt.example.com")
		case config.Token == "":
			return fmt.Errorf("set UTTT_TOKEN to a token from %s", site.JoinPath("account/tokens"))
		case len(command) == 0:
			return errors.New("after the flags and --, give the engine's command, as in: -- uttt-lab ugi")
		case config.CodinGame && (!slices.Equal(config.Variants, usual) || len(config.Options) > 0):
			return errors.New("a CodinGame bot plays only " + bridge.CodinGameVariant + ", and has no options")
		case config.Games < 1 || config.Count < 1 || config.MoveTime <= 0 || config.Overhead < 0:
			return errors.New("-games, -count and -movetime must be above zero, and -overhead cannot be negative")
		}
		return bridge.Run(ctx, config, c.out, c.log)
	}
}
