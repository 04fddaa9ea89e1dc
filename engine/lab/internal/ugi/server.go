// Package ugi speaks both ends of the Universal Game Interface, a line protocol
// between engines and the programs that run matches.
package ugi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/lab/internal/process"
	"example.com/uttt/engine/variant"
)

// Options are the settings that "setoption" changes.
type Options struct {
	Variant variant.Variant
	Level   engine.Level
	Seed    uint64
	// LimitStrength plays at Level whatever limits "go" has.
	LimitStrength bool
	// MoveOverhead is what a move costs on the clock besides its search.
	MoveOverhead time.Duration
}

// DefaultOptions returns those of an engine that has been told nothing.
func DefaultOptions() Options {
	return Options{Variant: variant.Default(), Level: engine.Hard, MoveOverhead: 50 * time.Millisecond}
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

// Serve answers commands until "quit", the end of the input or the end of ctx.
// A command that it cannot obey gets the line "info string error: CAUSE".
func Serve(ctx context.Context, options Options, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{Options: options, position: options.Variant.Start, out: out}
	defer s.finish()
	lines, failure := process.ReadLines(ctx, in)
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
	s.say("option name LimitStrength type check default %t", s.LimitStrength)
	s.say("option name MoveOverhead type spin default %d min 0 max %d", s.MoveOverhead.Milliseconds(), maxOverhead)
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
	case "limitstrength":
		limited, err := strconv.ParseBool(value)
		if err != nil {
			return fmt.Errorf("LimitStrength is true or false, not %.40q", value)
		}
		s.LimitStrength = limited
	case "moveoverhead":
		ms, err := strconv.Atoi(value)
		if err != nil || ms < 0 || ms > maxOverhead {
			return fmt.Errorf("MoveOverhead is from 0 to %d milliseconds, not %.40q", maxOverhead, value)
		}
		s.MoveOverhead = time.Duration(ms) * time.Millisecond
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
