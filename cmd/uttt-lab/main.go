// Command uttt-lab measures and trains the engines.
package main

import (
	"context"
	"os"
	"os/signal"

	"example.com/uttt/engine/lab"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := lab.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}
