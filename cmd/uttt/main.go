// Command uttt serves Ultimate Tic-Tac-Toe and its variants on the web.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/inconshreveable/mousetrap"
	_ "golang.org/x/crypto/x509roots/fallback" // authorities, for a container that has none

	"example.com/uttt/web"
)

const usage = `Usage:
  uttt [flags]                serve the game
  uttt health [flags]         exit with 0 if the server at --addr is alive
  uttt backup FILE [flags]    copy the SQLite database to FILE, even while it is in use
  uttt restore FILE [flags]   make that copy the database of an empty --data directory
  uttt copy [flags]           copy the SQLite database to the one at --database-url

  uttt admin moderator NAME [flags]        make an account a moderator
  uttt admin demote NAME [flags]           make it no longer one
  uttt admin reset-password NAME [flags]   sign it out everywhere, and print a new password

Each flag can also be set in the environment: --rate-limit as UTTT_RATE_LIMIT.

Flags:
`

func main() {
	if os.Getenv("GOGC") == "" {
		paceCollector(100)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	if err := run(ctx, os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "uttt:", err)
		if mousetrap.StartedByExplorer() { // whose window would close, and the reason with it
			fmt.Fprintln(os.Stderr, "Press Enter to close this window.")
			_, _ = fmt.Scanln()
		}
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	o := newOptions()
	words, err := o.parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, usage)
		o.flags.SetOutput(stdout)
		o.flags.PrintDefaults()
		return nil
	case err != nil:
		return fmt.Errorf("%w (see uttt --help)", err)
	case o.version:
		fmt.Fprintln(stdout, version())
		return nil
	}
	o.Output, o.Log = stdout, o.logger(stderr)
	if len(words) == 0 {
		return web.Serve(ctx, o.Config)
	}
	return runCommand(ctx, o.Config, words[0], words[1:])
}

func runCommand(ctx context.Context, config web.Config, name string, args []string) error {
	plain := map[string]func(context.Context, web.Config) error{"health": web.CheckHealth, "copy": web.Copy}[name]
	withFile := map[string]func(context.Context, web.Config, string) error{"backup": web.Backup, "restore": web.Restore}[name]
	switch {
	case name == "admin":
		return runAdmin(ctx, config, args)
	case plain != nil && len(args) == 0:
		return plain(ctx, config)
	case plain != nil:
		return fmt.Errorf("%s takes only flags (see uttt --help)", name)
	case withFile != nil && len(args) == 1:
		return withFile(ctx, config, args[0])
	case withFile != nil:
		return fmt.Errorf("%s takes one file, as in: uttt %[1]s games.db", name)
	case strings.Contains(name, "://"): // not shown, since it may hold a password
		return errors.New("a URL needs a flag before it (see uttt --help)")
	}
	return fmt.Errorf("unknown command %q (see uttt --help)", name)
}

// version gives the release and the commit that the Go tool recorded.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "uttt (unknown)"
	}
	line := "uttt " + info.Main.Version + " " + info.GoVersion
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return line + " commit " + setting.Value
		}
	}
	return line
}
