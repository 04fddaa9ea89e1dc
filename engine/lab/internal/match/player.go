package match

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/lab/internal/ugi"
	"example.com/uttt/engine/variant"
)

// A player is one side of a match.
type player struct {
	name string
	// pid is the process that does its thinking.
	pid     int
	newGame func(ctx context.Context, seed uint64) error
	// move answers the position that the moves lead to.
	move  func(ctx context.Context, p engine.Position, moves []string, seed uint64) (engine.Move, error)
	close func()
}

// newPlayer starts the player with a name: a level, "random", "best" for our
// analyser within the limits, or "ugi:" and a command.
func newPlayer(ctx context.Context, name string, v variant.Variant, limits engine.Limits, log io.Writer) (*player, error) {
	pl := &player{name: name, pid: os.Getpid(), newGame: func(context.Context, uint64) error { return nil }, close: func() {}}
	if command, ok := strings.CutPrefix(name, "ugi:"); ok {
		return pl, pl.connect(ctx, strings.Fields(command), v, limits, log)
	}
	if strings.EqualFold(name, "random") {
		pl.move = func(_ context.Context, p engine.Position, moves []string, seed uint64) (engine.Move, error) {
			return randomMove(p, rand.New(rand.NewPCG(seed, uint64(len(moves))))), nil
		}
		return pl, nil
	}
	e := v.NewEngine()
	if strings.EqualFold(name, "best") {
		pl.move = func(ctx context.Context, p engine.Position, _ []string, _ uint64) (engine.Move, error) {
			analysis, err := e.Analyse(ctx, p, limits)
			if err != nil {
				return engine.Move{}, err
			}
			return analysis.Best(), nil
		}
	} else if level, err := engine.ParseLevel(name); err == nil {
		pl.move = func(ctx context.Context, p engine.Position, _ []string, seed uint64) (engine.Move, error) {
			return e.Choose(ctx, p, level, seed)
		}
	} else {
		return nil, fmt.Errorf("unknown player %.40q: choose easy, medium, hard, 1 to 10, best, random or ugi:COMMAND", name)
	}
	// Tables are built on first use, which is no part of a move's cost.
	_, err := e.Analyse(ctx, v.Start, engine.Limits{Nodes: 1})
	return pl, err
}

func (pl *player) connect(ctx context.Context, command []string, v variant.Variant, limits engine.Limits, log io.Writer) error {
	client, err := ugi.Start(ctx, command, log)
	if err != nil {
		return fmt.Errorf("%s: %w", pl.name, err)
	}
	pl.pid, pl.close = client.Pid(), client.Close
	pl.newGame = func(ctx context.Context, seed uint64) error { return client.NewGame(ctx, v.ID, seed) }
	pl.move = func(ctx context.Context, p engine.Position, moves []string, _ uint64) (engine.Move, error) {
		text, err := client.Search(ctx, ugi.Search{Moves: moves, Limits: limits})
		if err != nil {
			return engine.Move{}, err
		}
		return p.ParseMove(text)
	}
	return nil
}

func randomMove(p engine.Position, random *rand.Rand) engine.Move {
	moves := p.Moves()
	return moves[random.IntN(len(moves))]
}
