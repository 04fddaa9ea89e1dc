// Package lab is the uttt-lab command: the tools that measure and train the engines.
package lab

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
)

// A console is where a command reads and writes. Results go to out, and progress
// to log.
type console struct {
	in       io.Reader
	out, log io.Writer
}

// An action runs a command with the arguments that follow its flags.
type action func(ctx context.Context, c console, args []string) error

type command struct {
	name string
	// args describes the arguments, and is empty if there are none.
	args    string
	summary string
	// define declares the flags and returns what to do once they are parsed.
	define func(*flag.FlagSet) action
}

var commands = []command{
	{"ugi", "", "speak the Universal Game Interface on standard input and output", ugiCommand},
	{"match", "PLAYER PLAYER", "play a match between levels or UGI engines", matchCommand},
	{"bot", "-- ENGINE [ARGS...]", "put an engine online as a bot of a site", botCommand},
	{"bench", "", "time the Ultimate search on fixed games", benchCommand},
	{"calibrate", "", "compare Ultimate's win chances with the results of fresh games", calibrateCommand},
	{"endgames", "", "check Hard against the solver in the endgames of fresh games", endgamesCommand},
	{"reasons", "", "count the mistakes in fresh games that a review gives a reason for", reasonsCommand},
	{"book", "", "compute the opening book of Ultimate", bookCommand},
	{"selfplay", "", "play Ultimate games to train on", selfplayCommand},
	{"train", "[FOLDER...]", "fit the net to the self-play games in folders", trainCommand},
	{"tune", "", "play Gomoku games, and fit its weights to them", tuneCommand},
	{"puzzles", "", "mine proven Ultimate puzzles, and write them to standard output", puzzlesCommand},
}

// Main runs uttt-lab with the arguments after the program's name, and returns
// the exit status: 2 for a mistake in the flags, and 1 for any other failure.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		usage(stderr)
		return 2
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		usage(stdout)
		return 0
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		fmt.Fprintf(stderr, "uttt-lab: unknown command %.40q\n", args[0])
		usage(stderr)
		return 2
	}
	return commands[i].run(ctx, args[1:], console{stdin, stdout, stderr})
}

func usage(w io.Writer) {
	fmt.Fprint(w, "Usage: uttt-lab COMMAND [flags]\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-10s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\nuttt-lab COMMAND -h lists a command's flags.\n")
}

func (cmd command) run(ctx context.Context, args []string, c console) int {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(c.log)
	flags.Usage = func() {
		fmt.Fprintf(c.log, "Usage: uttt-lab %s [flags] %s\n\nTo %s.\n\n", cmd.name, cmd.args, cmd.summary)
		flags.PrintDefaults()
	}
	act := cmd.define(flags)
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 2
	}
	if cmd.args == "" && flags.NArg() > 0 {
		fmt.Fprintf(c.log, "uttt-lab %s: unexpected argument %.40q\n", cmd.name, flags.Arg(0))
		return 2
	}
	if err := act(ctx, c, flags.Args()); err != nil {
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		fmt.Fprintf(c.log, "uttt-lab %s: %v\n", cmd.name, err)
		return 1
	}
	return 0
}
