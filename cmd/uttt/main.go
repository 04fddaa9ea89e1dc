// Command uttt serves Ultimate Tic-Tac-Toe and its variants on the web.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"example.com/uttt/web"
)

const usage = `Usage:
  uttt [flags]          serve the game
  uttt health [flags]   exit with 0 if the server at --addr is alive

Each flag can also be set in the environment: --rate-limit as UTTT_RATE_LIMIT.

Flags:
`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	if err := run(ctx, os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "uttt:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	command := web.Serve
	if len(args) > 0 && args[0] == "health" {
		command, args = web.CheckHealth, args[1:]
	}
	config := web.DefaultConfig()
	config.Output, config.Log = stdout, slog.New(slog.NewTextHandler(stderr, nil))
	flags := flag.NewFlagSet("uttt", flag.ContinueOnError)
	flags.StringVar(&config.Addr, "addr", config.Addr, "listen on `HOST:PORT`; :8080 lets other devices connect")
	flags.StringVar(&config.DataDir, "data", "", "keep the games in `DIR` (default: the user's data directory)")
	flags.StringVar(&config.PublicURL, "public-url", "", "the `URL` that players use, for the links they share")
	flags.IntVar(&config.RateLimit, "rate-limit", config.RateLimit, "allow an address `N` requests a minute; 0 turns limiting off")
	flags.IntVar(&config.Workers, "workers", 0, "run `N` searches at once (default: one fewer than the cores)")

	switch err := parse(flags, args); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, usage)
		flags.SetOutput(stdout)
		flags.PrintDefaults()
		return nil
	case err != nil:
		return fmt.Errorf("%w (see uttt --help)", err)
	}
	return command(ctx, config)
}

// parse sets flags from the arguments, and those that are left from the environment.
func parse(flags *flag.FlagSet, args []string) (err error) {
	flags.SetOutput(io.Discard)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unknown command %q", flags.Arg(0))
	}
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	flags.VisitAll(func(f *flag.Flag) {
		name := "UTTT_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !given[f.Name] {
			if bad := f.Value.Set(value); bad != nil {
				err = errors.Join(err, fmt.Errorf("invalid value %q for %s: %w", value, name, bad))
			}
		}
	})
	return err
}
