package bridge

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"example.com/uttt/engine/lab/internal/process"
	"example.com/uttt/engine/lab/internal/ugi"
)

// An Engine is a program that plays, and how to ask it.
type Engine struct {
	Command []string
	// CodinGame is its protocol, in place of UGI.
	CodinGame bool
	// Options are UGI's, each a name and a value.
	Options [][2]string
	// MoveTime is for a move that is not against the clock.
	MoveTime time.Duration
	// Overhead is kept back from the clock, for each move's way to the site.
	Overhead time.Duration
}

// A thinker is a running engine. It returns a move for a game, which may not be legal.
type thinker func(context.Context, *game) (string, error)

// startUp is what a program is given to load, where there is time.
const startUp = 10 * time.Second

// check starts the engine once, to see that it runs and has the options.
func (e Engine) check(ctx context.Context, variant string, log io.Writer) error {
	ctx, cancel := context.WithTimeoutCause(ctx, startUp, fmt.Errorf("%s does not answer in UGI: for a CodinGame bot, add -codingame", e.Command[0]))
	defer cancel()
	p, err := process.Start(ctx, e.Command, log)
	if err != nil {
		return err
	}
	defer p.Close(0)
	_, err = e.greet(ctx, p, variant)
	return err
}

func (e Engine) greet(ctx context.Context, p *process.Process, variant string) (thinker, error) {
	if e.CodinGame {
		return (&codinGameBot{Process: p}).think, nil
	}
	client, err := ugi.Greet(ctx, p)
	if err != nil {
		return nil, err
	}
	for _, option := range e.Options {
		if !client.SetOption(option[0], option[1]) {
			return nil, fmt.Errorf("the engine has no option %q", option[0])
		}
	}
	if err := client.NewGame(ctx, variant, uint64(rand.Uint32()>>1)); err != nil {
		return nil, err
	}
	return func(ctx context.Context, g *game) (string, error) { return client.Search(ctx, e.search(g)) }, nil
}

// left returns the mover's time as of now, less the overhead, if they are against the clock.
func (e Engine) left(g *game) (left time.Duration, limited bool) {
	if g.Clock == nil || !g.live() {
		return 0, false
	}
	ms := map[string]int64{"x": g.Clock.X, "o": g.Clock.O}[g.Turn]
	if g.Clock.FirstMove != nil {
		ms = min(ms, *g.Clock.FirstMove)
	}
	left = time.Duration(ms)*time.Millisecond - time.Since(g.heard)
	return max(left-e.Overhead, left/2, time.Millisecond), true
}

func (e Engine) search(g *game) ugi.Search {
	s := ugi.Search{Position: g.Position, Moves: g.Moves}
	left, limited := e.left(g)
	if !limited {
		s.Time = e.MoveTime
		return s
	}
	s.Left = [2]time.Duration{left, time.Duration(g.Clock.O) * time.Millisecond}
	if g.Turn == "o" {
		s.Left = [2]time.Duration{time.Duration(g.Clock.X) * time.Millisecond, left}
	}
	s.Increment = time.Duration(g.Clock.Increment) * time.Millisecond
	return s
}

// patience is how long to wait before an engine is taken to have hung. Against the clock it
// leaves most of the time for starting another.
func (e Engine) patience(g *game) time.Duration {
	left, limited := e.left(g)
	if !limited {
		return 2*e.MoveTime + startUp
	}
	return min(left/3+time.Duration(g.Clock.Increment)*time.Millisecond, left*3/4)
}
