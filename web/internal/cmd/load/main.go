// Command load puts uttt under load and through faults, and judges the result
// against its targets. It starts every server that it talks to, on loopback and
// with a throwaway database. See docs/performance.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const usage = `Usage: go run ./web/internal/cmd/load TRIAL [flags]

  steady     players against the computer, beside open streams
  crowd      thousands of games by link at once
  cost       the CPU and bytes of a move, beside those of the binary at --release
  moves      pass-and-play moves a second, beside a bare durable update
  overload   many times more Hard games and reviews than the cores can serve
  flood      thousands of players against Medium, each as fast as the driver can
  fair       hints, answers and moves beside greedy scripts, and a class's reviews
  scale      a move and "My games", with --games stored and with ten times as many
  kill       kill -9 and restart the server under load
  node       kill -9 and restart one of two nodes
  postgres   restart PostgreSQL under two nodes, cleanly and by a crash in turn
  rooms      classes play a Swiss with projectors open, through kill -9
  bots       two bridged engines play --rounds games at 1+0, through kill -9
  disk       fill the small file system at --dir, then free it

Flags:
`

type trial struct {
	run func(context.Context, *bench) error
	// defaults are for the flags that were not given.
	defaults settings
}

var trials = map[string]trial{
	"steady":   {steady, settings{players: 1000, duration: 5 * time.Minute}},
	"crowd":    {crowd, settings{players: 10_000, duration: time.Minute, interval: 5 * time.Second}},
	"cost":     {cost, settings{players: 50, duration: 45 * time.Second, interval: 700 * time.Millisecond}},
	"moves":    {moves, settings{players: 16, duration: time.Minute}},
	"overload": {overload, settings{duration: 30 * time.Second}},
	"flood":    {flood, settings{players: 3000, duration: 30 * time.Second}},
	"fair":     {fair, settings{players: 35}},
	"scale":    {scale, settings{players: 200, duration: 30 * time.Second}},
	"kill":     {killNodes, settings{players: 32, rounds: 100}},
	"node":     {killNodes, settings{players: 32, rounds: 20, postgres: true, nodes: 2}},
	"postgres": {restartPostgres, settings{players: 32, rounds: 10, postgres: true, nodes: 2}},
	"rooms":    {rooms, settings{players: 30, rounds: 5, interval: time.Second}},
	"bots":     {bots, settings{players: 15, rounds: 100, interval: 5 * time.Second}},
	"disk":     {fillDisk, settings{players: 32, rounds: 3}},
}

type settings struct {
	program, release, dir         string
	postgres                      bool
	nodes, players, rounds, games int
	rooms, opening, factor        int
	duration, interval, limit     time.Duration
}

// errMissed ends a trial that went without a fault but fell short of a target.
var errMissed = errors.New("a target was missed")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) (err error) {
	name := ""
	if len(args) > 0 {
		name, args = args[0], args[1:]
	}
	t, known := trials[name]
	s := t.defaults
	flags := flag.NewFlagSet("load", flag.ContinueOnError)
	flags.StringVar(&s.program, "uttt", "", "the server's `binary` (default: build it)")
	flags.StringVar(&s.release, "release", "", "an earlier `binary` to compare with, for cost and moves")
	flags.StringVar(&s.dir, "dir", "", "keep SQLite's files under this `directory` (default: the temporary one)")
	flags.BoolVar(&s.postgres, "postgres", s.postgres, "use PostgreSQL")
	flags.IntVar(&s.nodes, "nodes", max(1, s.nodes), "how many servers share the requests; more than one needs --postgres")
	flags.IntVar(&s.players, "players", max(1, s.players), "how many play at once, or in each room")
	flags.IntVar(&s.rounds, "rounds", max(1, s.rounds), "how often to cause the fault, or how many rounds a room plays")
	flags.IntVar(&s.opening, "opening", 0, "start the games of rooms after so many random moves, up to 60")
	flags.IntVar(&s.rooms, "rooms", 20, "how many rooms play at once")
	flags.IntVar(&s.factor, "factor", 10, "how many times more than the site can serve, for overload and flood")
	flags.IntVar(&s.games, "games", 100_000, "the smaller number of stored games, for scale")
	flags.DurationVar(&s.duration, "duration", max(time.Second, s.duration), "how long to measure")
	flags.DurationVar(&s.interval, "interval", cmp.Or(s.interval, 10*time.Second), "the time between moves in a game")
	flags.DurationVar(&s.limit, "limit", 20*time.Minute, "give up after this long")
	flags.Usage = func() {
		fmt.Fprint(flags.Output(), usage)
		flags.PrintDefaults()
	}
	if !known {
		flags.Usage()
		return errors.New("name a trial")
	}
	switch err := flags.Parse(args); {
	case err != nil:
		return err
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected %q", flags.Arg(0))
	case min(s.nodes, s.players, s.rounds, s.games, s.rooms, s.factor) < 1 || min(s.duration, s.interval, s.limit) <= 0:
		return errors.New("every number and time must be above 0")
	case s.nodes > 1 && !s.postgres:
		return errors.New("--nodes needs --postgres")
	}

	ctx, cancel := context.WithTimeout(ctx, s.limit)
	defer cancel()
	b, err := newBench(ctx, s, out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.close()) }()
	if err := errors.Join(t.run(ctx, b), context.Cause(ctx)); err != nil {
		return err
	}
	if b.missed {
		return errMissed
	}
	return nil
}
