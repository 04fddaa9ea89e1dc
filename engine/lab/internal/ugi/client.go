package ugi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"example.com/uttt/engine"
)

// patience is how long an engine may keep silent beyond the time it was given.
const patience = time.Minute

// A Client drives an engine in another process.
type Client struct {
	cmd     *exec.Cmd
	kill    context.CancelFunc
	in      io.WriteCloser
	lines   <-chan string
	options map[string]bool
}

// Start runs a program with its arguments and shakes hands with it. What it
// writes to its standard error goes to log.
func Start(ctx context.Context, command []string, log io.Writer) (*Client, error) {
	if len(command) == 0 {
		return nil, errors.New("the engine's command is empty")
	}
	ctx, kill := context.WithCancel(ctx)
	c := &Client{cmd: exec.CommandContext(ctx, command[0], command[1:]...), kill: kill, options: map[string]bool{}}
	c.cmd.Stderr, c.cmd.WaitDelay = log, time.Second
	in, inErr := c.cmd.StdinPipe()
	out, outErr := c.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, c.cmd.Start()); err != nil {
		kill()
		return nil, err
	}
	c.in = in
	c.lines, _ = readLines(ctx, out)
	if _, err := c.ask(ctx, "ugi", "ugiok", 0); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close asks the engine to quit, and kills it if it lingers.
func (c *Client) Close() {
	defer c.kill()
	fmt.Fprintln(c.in, "quit")
	c.in.Close()
	defer time.AfterFunc(time.Second, c.kill).Stop()
	_ = c.cmd.Wait() // How it ends no longer matters.
}

// Pid returns the ID of the engine's process.
func (c *Client) Pid() int { return c.cmd.Process.Pid }

// NewGame sets the variant and the seed, if the engine has such options, and
// waits until it is ready.
func (c *Client) NewGame(ctx context.Context, variant string, seed uint64) error {
	var commands string
	if c.options["variant"] {
		commands += fmt.Sprintln("setoption name Variant value", variant)
	}
	if c.options["seed"] {
		commands += fmt.Sprintln("setoption name Seed value", seed)
	}
	_, err := c.ask(ctx, commands+"uginewgame\nisready", "readyok", 0)
	return err
}

// BestMove returns the engine's answer to the moves of a game.
func (c *Client) BestMove(ctx context.Context, moves []string, limits engine.Limits) (string, error) {
	commands := "position startpos"
	if len(moves) > 0 {
		commands += " moves " + strings.Join(moves, " ")
	}
	commands += "\ngo"
	if limits.Nodes > 0 {
		commands += fmt.Sprint(" nodes ", limits.Nodes)
	}
	if limits.Time > 0 {
		commands += fmt.Sprint(" movetime ", max(limits.Time.Milliseconds(), 1))
	}
	words, err := c.ask(ctx, commands, "bestmove", limits.Time)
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
	if _, err := fmt.Fprintln(c.in, commands); err != nil {
		return nil, fmt.Errorf("the engine stopped before it said %s", answer)
	}
	timeout := time.After(allowed + patience)
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-timeout:
			return nil, fmt.Errorf("the engine did not say %s within %v", answer, allowed+patience)
		case line, ok := <-c.lines:
			switch words := strings.Fields(line); {
			case !ok:
				return nil, fmt.Errorf("the engine stopped before it said %s", answer)
			case len(words) > 0 && words[0] == answer:
				return words, nil
			case len(words) > 2 && words[0] == "option":
				c.options[strings.ToLower(words[2])] = true
			}
		}
	}
}
