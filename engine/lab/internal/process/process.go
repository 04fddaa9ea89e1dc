// Package process talks to another program a line at a time.
package process

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"
)

// MaxLine is far more than the longest game needs.
const MaxLine = 1 << 20

// ErrStopped reports a program that has ended, or closed its input or output.
var ErrStopped = errors.New("the engine stopped")

// A Process is a running program. It serves one goroutine.
type Process struct {
	cmd   *exec.Cmd
	kill  context.CancelFunc
	in    io.WriteCloser
	lines <-chan string
}

// Start runs a program with its arguments, until ctx ends at the latest. What it
// writes to its standard error goes to log.
func Start(ctx context.Context, command []string, log io.Writer) (*Process, error) {
	if len(command) == 0 {
		return nil, errors.New("the engine's command is empty")
	}
	ctx, kill := context.WithCancel(ctx)
	p := &Process{cmd: exec.CommandContext(ctx, command[0], command[1:]...), kill: kill}
	p.cmd.Stderr, p.cmd.WaitDelay = log, time.Second
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, p.cmd.Start()); err != nil {
		kill()
		return nil, err
	}
	p.in = in
	p.lines, _ = ReadLines(ctx, out)
	return p, nil
}

// Say sends a line, or several.
func (p *Process) Say(line string) error {
	if _, err := fmt.Fprintln(p.in, line); err != nil {
		return ErrStopped
	}
	return nil
}

// Hear returns the program's next line, or the cause of ctx's end.
func (p *Process) Hear(ctx context.Context) (string, error) {
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case line, open := <-p.lines:
		if !open {
			return "", ErrStopped
		}
		return line, nil
	}
}

// Close ends the program's input, and kills it if it is still there after a grace.
func (p *Process) Close(grace time.Duration) {
	defer p.kill()
	p.in.Close()
	defer time.AfterFunc(grace, p.kill).Stop()
	_ = p.cmd.Wait() // How it ends no longer matters.
}

// Pid returns the ID of the process.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// ReadLines sends the lines of in until it or ctx ends. Once the channel is
// closed, the error says what went wrong, if anything.
func ReadLines(ctx context.Context, in io.Reader) (<-chan string, *error) {
	lines, failure := make(chan string), new(error)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, MaxLine)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
		if *failure = scanner.Err(); errors.Is(*failure, bufio.ErrTooLong) {
			*failure = fmt.Errorf("a line is longer than %d bytes", MaxLine)
		}
	}()
	return lines, failure
}
