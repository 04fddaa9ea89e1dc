// Package match plays two players against each other and says who is stronger.
package match

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/lab/internal/cputime"
	"example.com/uttt/engine/variant"
)

// Config describes a match.
type Config struct {
	Variant variant.Variant
	// Players are each a level, "random", "best" or "ugi:" and a command.
	Players [2]string
	// Limits apply to "best" and to UGI engines.
	Limits engine.Limits
	// Pairs is the number of openings. Each is played with both colours.
	Pairs int
	// Test, unless nil, ends the match as soon as it has its answer.
	Test *SPRT
	// Opening is the number of random moves that start a pair.
	Opening int
	// Even keeps only the openings that our analyser thinks about even.
	Even bool
	Seed uint64
	// Log gets what UGI engines write to their standard error.
	Log io.Writer
	// Record gets a line for each game: its moves, its result, and the first and
	// second player, separated by tabs.
	Record io.Writer
	// Progress is called after each pair.
	Progress func(*Result)
}

// Run plays a match, one move at a time. After an error the result holds the
// pairs that were finished.
func Run(ctx context.Context, c Config) (*Result, error) {
	result := &Result{Players: c.Players, Test: c.Test}
	var players [2]*player
	for i, name := range c.Players {
		var err error
		if players[i], err = newPlayer(ctx, name, c.Variant, c.Limits, c.Log); err != nil {
			return result, err
		}
		defer players[i].close()
	}
	judge := c.Variant.NewEngine()
	for pair := range c.Pairs {
		random := rand.New(rand.NewPCG(c.Seed, uint64(pair)))
		opening, err := c.opening(ctx, judge, random)
		if err != nil {
			return result, err
		}
		var halves [2]int
		for first := range players {
			g := game{opening.position, slices.Clone(opening.moves)}
			if err := g.finish(ctx, players, first, random, result); err != nil {
				return result, err
			}
			halves[first] = 1
			if winner, won := g.position.Outcome().Winner(); won {
				halves[first] = 2 - 2*(int(winner)^first)
			}
			if _, err := fmt.Fprintf(c.Record, "%s\t%v\t%s\t%s\n",
				strings.Join(g.moves, " "), g.position.Outcome(), c.Players[first], c.Players[first^1]); err != nil {
				return result, err
			}
		}
		result.add(halves)
		c.Progress(result)
		if c.Test.ended(result) {
			break
		}
	}
	return result, nil
}

type game struct {
	position engine.Position
	moves    []string
}

func (g *game) play(m engine.Move) error {
	text := g.position.FormatMove(m)
	next, err := g.position.Play(m)
	if err != nil {
		return fmt.Errorf("%s is illegal: %w", text, err)
	}
	g.position, g.moves = next, append(g.moves, text)
	return nil
}

// finish plays g to its end, with players[first] as the first side, and adds the
// cost of each move to result.
func (g *game) finish(ctx context.Context, players [2]*player, first int, random *rand.Rand, result *Result) error {
	seeds := [2]uint64{random.Uint64(), random.Uint64()}
	for i, pl := range players {
		if err := pl.newGame(ctx, seeds[i]); err != nil {
			return fmt.Errorf("%s: %w", pl.name, err)
		}
	}
	for g.position.Outcome() == engine.Ongoing {
		i := int(g.position.Turn()) ^ first
		pl, before := players[i], cputime.Used(players[i].pid)
		m, err := pl.move(ctx, g.position, g.moves, seeds[i])
		result.Costs[i] = append(result.Costs[i], cputime.Used(pl.pid)-before)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			err = g.play(m)
		}
		if err != nil {
			return fmt.Errorf("%s, after %q: %w", pl.name, strings.Join(g.moves, " "), err)
		}
	}
	return nil
}
