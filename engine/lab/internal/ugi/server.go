// Package ugi speaks both ends of the Universal Game Interface, a line protocol
// between engines and the programs that run matches.
package ugi

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

// Options are the settings that "setoption" changes.
type Options struct {
	Variant variant.Variant
	Level   engine.Level
	Seed    uint64
}

type server struct {
	Options
	// position is nil after one was refused, so that no search answers for another.
	position engine.Position
	engine   engine.Engine
	search   *running

	mu  sync.Mutex
	out io.Writer
}

// maxLine is far more than the longest game needs.
const maxLine = 1 << 20

// Serve answers commands until "quit", the end of the input or the end of ctx.
// A command that it cannot obey gets the line "info string error: CAUSE".
func Serve(ctx context.Context, options Options, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{Options: options, position: options.Variant.Start, out: out}
	defer s.finish()
	lines, failure := readLines(ctx, in)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case line, ok := <-lines:
			if !ok {
				return *failure
			}
			words := strings.Fields(strings.TrimPrefix(line, "\ufeff"))
			if len(words) == 0 {
				continue
			}
			if words[0] == "quit" {
				s.stop()
				return nil
			}
			if err := s.obey(ctx, words[0], words[1:]); err != nil {
				s.say("info string error: %v", err)
			}
		}
	}
}

// readLines sends the lines of in until it or ctx ends. Once the channel is
// closed, the error says what went wrong, if anything.
func readLines(ctx context.Context, in io.Reader) (<-chan string, *error) {
	lines, failure := make(chan string), new(error)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, maxLine)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
		if *failure = scanner.Err(); errors.Is(*failure, bufio.ErrTooLong) {
			*failure = fmt.Errorf("a line is longer than %d bytes", maxLine)
		}
	}()
	return lines, failure
}

func (s *server) say(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintf(s.out, format+"\n", args...)
}

func (s *server) obey(ctx context.Context, command string, args []string) error {
	switch command {
	case "ugi":
		s.introduce()
	case "isready":
		s.warmUp(ctx)
		s.say("readyok")
	case "uginewgame":
		s.position = s.Variant.Start
	case "setoption":
		return s.setOption(args)
	case "position":
		return s.setPosition(args)
	case "query":
		return s.query(strings.Join(args, " "))
	case "go":
		s.finish()
		if err := s.start(ctx, args); err != nil {
			s.say("info string error: %v", err)
			s.say("bestmove none")
		}
	case "stop":
		s.stop()
	default:
		return fmt.Errorf("unknown command %.40q", command)
	}
	return nil
}

func (s *server) introduce() {
	var ids []string
	for _, v := range variant.All() {
		ids = append(ids, v.ID)
	}
	s.say("id name uttt\nid author the uttt authors")
	s.say("option name Variant type combo default %s var %s", s.Variant.ID, strings.Join(ids, " var "))
	s.say("option name Level type combo default %v var easy var medium var hard"+
		" var 1 var 2 var 3 var 4 var 5 var 6 var 7 var 8 var 9 var 10", s.Level)
	s.say("option name Seed type string default %d", s.Seed)
	s.say("ugiok")
}

// warmUp makes the engine and has it build its tables, off the clock.
func (s *server) warmUp(ctx context.Context) {
	if s.engine == nil {
		s.engine = s.Variant.NewEngine()
		_, _ = s.engine.Analyse(ctx, s.Variant.Start, engine.Limits{Nodes: 1}) // The start is never over.
	}
}

func (s *server) setOption(args []string) error {
	if len(args) != 4 || args[0] != "name" || args[2] != "value" {
		return errors.New("the form is: setoption name NAME value VALUE")
	}
	switch name, value := args[1], args[3]; strings.ToLower(name) {
	case "variant":
		v, err := variant.Lookup(strings.ToLower(value))
		if err != nil {
			return err
		}
		if v.ID != s.Variant.ID {
			s.Variant, s.engine = v, nil
		}
		s.position = v.Start
	case "level":
		level, err := engine.ParseLevel(value)
		if err != nil {
			return err
		}
		s.Level = level
	case "seed":
		seed, err := strconv.ParseUint(value, 10, 64)
		if err != nil {
			return fmt.Errorf("the seed is a whole number from 0 up, not %.40q", value)
		}
		s.Seed = seed
	default:
		return fmt.Errorf("unknown option %.40q", name)
	}
	return nil
}

func (s *server) setPosition(args []string) (err error) {
	s.position = nil
	var moves []string
	if i := slices.Index(args, "moves"); i >= 0 {
		args, moves = args[:i], args[i+1:]
	}
	p := s.Variant.Start
	switch {
	case len(args) > 0 && args[0] == "fen":
		if p, err = s.Variant.ParsePosition(strings.Join(args[1:], " ")); err != nil {
			return err
		}
	case len(args) != 1 || args[0] != "startpos":
		return errors.New("the form is: position startpos|fen POSITION [moves MOVE...]")
	}
	for i, text := range moves {
		m, err := p.ParseMove(text)
		if err == nil {
			p, err = p.Play(m)
		}
		if err != nil {
			return fmt.Errorf("move %d, %.20q: %w", i+1, text, err)
		}
	}
	s.position = p
	return nil
}

var errNoPosition = errors.New("the last position was refused")

func (s *server) query(question string) error {
	if s.position == nil {
		return errNoPosition
	}
	switch outcome := s.position.Outcome(); question {
	case "gameover":
		s.say("response %t", outcome != engine.Ongoing)
	case "p1turn":
		s.say("response %t", s.position.Turn() == engine.First)
	case "result":
		s.say("response %s", [...]string{"none", "p1win", "p2win", "draw"}[outcome])
	default:
		return fmt.Errorf("unknown query %.40q: ask gameover, p1turn or result", question)
	}
	return nil
}
