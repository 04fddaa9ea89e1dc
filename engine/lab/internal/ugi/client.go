package ugi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/lab/internal/process"
)

// patience is how long an engine may keep silent beyond the time it was given.
const patience = time.Minute

// A Client drives an engine in another process.
type Client struct {
	*process.Process
	options map[string]bool
}

// Start runs a program as [process.Start] does, and shakes hands with it.
func Start(ctx context.Context, command []string, log io.Writer) (*Client, error) {
	p, err := process.Start(ctx, command, log)
	if err != nil {
		return nil, err
	}
	c, err := Greet(ctx, p)
	if err != nil {
		p.Close(0)
	}
	return c, err
}

// Greet shakes hands with a program that has just started.
func Greet(ctx context.Context, p *process.Process) (*Client, error) {
	c := &Client{p, map[string]bool{}}
	if _, err := c.ask(ctx, "ugi", "ugiok", 0); err != nil {
		return nil, err
	}
	return c, nil
}

// Close asks the engine to quit, and kills it if it lingers.
func (c *Client) Close() {
	_ = c.Say("quit") // It may have gone already.
	c.Process.Close(time.Second)
}

// SetOption sets an option that the engine has declared, and reports whether it has.
func (c *Client) SetOption(name string, value any) (declared bool) {
	if declared = c.options[strings.ToLower(name)]; declared {
		_ = c.Say(fmt.Sprint("setoption name ", name, " value ", value)) // The next question finds it stopped.
	}
	return declared
}

// NewGame sets the variant and the seed, if the engine has such options, and
// waits until it is ready.
func (c *Client) NewGame(ctx context.Context, variant string, seed uint64) error {
	c.SetOption("Variant", variant)
	c.SetOption("Seed", seed)
	_, err := c.ask(ctx, "uginewgame\nisready", "readyok", 0)
	return err
}

// A Search is a position, and what the engine may spend on it.
type Search struct {
	// Position is where Moves start, or empty for the usual start.
	Position string
	Moves    []string
	engine.Limits
	// Left, unless zero, is each side's clock.
	Left      [2]time.Duration
	Increment time.Duration
}

func (s Search) commands() string {
	commands := "position startpos"
	if s.Position != "" {
		commands = "position fen " + s.Position
	}
	if len(s.Moves) > 0 {
		commands += " moves " + strings.Join(s.Moves, " ")
	}
	commands += "\ngo"
	if s.Nodes > 0 {
		commands += fmt.Sprint(" nodes ", s.Nodes)
	}
	if s.Time > 0 {
		commands += fmt.Sprint(" movetime ", max(s.Time.Milliseconds(), 1))
	}
	if s.Left != [2]time.Duration{} {
		commands += fmt.Sprintf(" p1time %d p2time %d p1inc %d p2inc %[3]d", s.Left[0].Milliseconds(), s.Left[1].Milliseconds(), s.Increment.Milliseconds())
	}
	return commands
}

// Search returns the engine's move.
func (c *Client) Search(ctx context.Context, s Search) (string, error) {
	words, err := c.ask(ctx, s.commands(), "bestmove", max(s.Time, s.Left[0], s.Left[1]))
	if err != nil {
		return "", err
	}
	if len(words) < 2 {
		return "", errors.New("the engine's bestmove names no move")
	}
	return words[1], nil
}

// ask sends commands and returns the words of the first line that starts with
// the answer. It notes any options declared on the way.
func (c *Client) ask(ctx context.Context, commands, answer string, allowed time.Duration) ([]string, error) {
	allowed += patience
	ctx, cancel := context.WithTimeoutCause(ctx, allowed, fmt.Errorf("the engine did not say %s within %v", answer, allowed))
	defer cancel()
	err := c.Say(commands)
	for err == nil {
		var line string
		line, err = c.Hear(ctx)
		switch words := strings.Fields(line); {
		case len(words) > 0 && words[0] == answer:
			return words, nil
		case len(words) > 2 && words[0] == "option":
			c.options[strings.ToLower(words[2])] = true
		}
	}
	if errors.Is(err, process.ErrStopped) {
		err = fmt.Errorf("%w before it said %s", err, answer)
	}
	return nil, err
}
