package lab

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"

	"example.com/uttt/engine/book"
	"example.com/uttt/engine/lab/internal/atomicfile"
)

func bookCommand(flags *flag.FlagSet) action {
	var plan book.Plan
	name := flags.String("out", "ultimate.book", "the book to write, or to go on with if it is there")
	flags.IntVar(&plan.Plies, "plies", 4, "the depth to which every move is valued")
	flags.IntVar(&plan.Positions, "positions", 8000, "the size to which the book then grows along its best lines")
	flags.IntVar(&plan.Nodes, "nodes", 600_000, "the nodes for each position at the edge of the book")
	return func(ctx context.Context, c console, _ []string) error {
		if plan.Plies < 1 || plan.Plies > 6 || plan.Nodes < 1 {
			return errors.New("-plies must be from 1 to 6, and -nodes at least 1")
		}
		file, err := os.ReadFile(*name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		progress, summary := newProgressLine(c.log), ""
		err = book.Build(ctx, file, plan, func(file []byte, positions int) error {
			summary = fmt.Sprintf("%d positions, %d bytes", positions, len(file))
			progress.show(summary)
			return atomicfile.Write(*name, file)
		})
		progress.erase()
		if err == nil {
			fmt.Fprintln(c.out, summary)
		}
		return err
	}
}
