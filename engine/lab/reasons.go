package lab

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/engine/variant"
)

// reasonsCommand reviews games between Easy and Medium, in every pairing, and
// counts the mistakes and blunders that get a reason.
func reasonsCommand(flags *flag.FlagSet) action {
	var v variant.Variant
	variantFlag(flags, &v)
	games := flags.Int("games", 200, "how many games to play")
	seed := flags.Uint64("seed", 1, "the seed of the games")
	return func(ctx context.Context, c console, _ []string) (err error) {
		if *games < 1 {
			return errors.New("-games must be at least 1")
		}
		e, count, line := v.NewEngine(), reasonCount{ideas: map[review.Idea]int{}}, newProgressLine(c.log)
		for i := 0; i < *games && err == nil; i++ {
			line.show(fmt.Sprintf("%d of %d games", i, *games))
			levels := [...]engine.Level{engine.Easy, engine.Medium}
			err = count.addGame(ctx, v, e, [2]engine.Level{levels[i%2], levels[i/2%2]}, *seed<<32+uint64(i))
		}
		if line.erase(); err == nil {
			count.print(c.out)
		}
		return err
	}
}

type reasonCount struct {
	mistakes int
	ideas    map[review.Idea]int
	// swapped counts the better moves that get a reason when the two lines change
	// places. A reason that is true but beside the point would be as easy to find for them.
	swapped int
}

func (c *reasonCount) addGame(ctx context.Context, v variant.Variant, e engine.Engine, levels [2]engine.Level, seed uint64) error {
	h, err := game.Replay(v, "", "")
	var lines []engine.Line
	for err == nil && h.Last().Outcome() == engine.Ongoing && h.Len() < game.MaxMoves {
		var m engine.Move
		if m, err = e.Choose(ctx, h.Last(), levels[h.Last().Turn()], seed); err == nil {
			h, err = h.Play(m)
		}
	}
	for err == nil && len(lines) < review.Positions(h) {
		var line engine.Line
		line, err = review.Judge(ctx, e, h.Position(len(lines)))
		lines = append(lines, line)
	}
	if err != nil {
		return err
	}
	r, err := review.New(h, lines)
	for ply, m := range r.Moves {
		if m.Grade < review.Mistake {
			continue
		}
		c.mistakes++
		c.ideas[m.Explain(v, h.Position(ply)).Idea]++
		swapped := review.Move{Grade: m.Grade, Played: engine.Line{Moves: m.Best.Moves}, Best: engine.Line{Moves: m.Played.Moves}}
		if swapped.Explain(v, h.Position(ply)).Idea != "" {
			c.swapped++
		}
	}
	return err
}

func (c *reasonCount) print(w io.Writer) {
	row := func(name string, count int) {
		fmt.Fprintf(w, "%-28s %5d %5.1f%%\n", name, count, 100*float64(count)/float64(max(c.mistakes, 1)))
	}
	row("mistakes and blunders", c.mistakes)
	row("with a reason", c.mistakes-c.ideas[""])
	commonestFirst := func(a, b review.Idea) int { return cmp.Or(c.ideas[b]-c.ideas[a], cmp.Compare(a, b)) }
	for _, idea := range slices.SortedFunc(maps.Keys(c.ideas), commonestFirst) {
		if idea != "" {
			row("  "+string(idea), c.ideas[idea])
		}
	}
	row("with the two lines swapped", c.swapped)
}
