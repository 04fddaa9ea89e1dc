package ugi

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
)

// A request is what follows "go". With nothing set it plays at the level.
type request struct {
	limits   engine.Limits
	infinite bool
	// perft is a depth, or -1.
	perft int
}

const (
	maxPerft = 100
	// maxNumber keeps the sums and products of limits from overflowing.
	maxNumber = min(1<<40, math.MaxInt)
	// On a clock, a move gets this part of the time left.
	movesAhead = 20
	// maxOverhead is in milliseconds.
	maxOverhead = 5000
)

func parseRequest(args []string, side engine.Side, overhead time.Duration) (request, error) {
	r := request{perft: -1}
	numbers := map[string]int{}
	for len(args) > 0 {
		name := args[0]
		args = args[1:]
		switch name {
		case "infinite":
			r.infinite, r.limits.Nodes = true, math.MaxInt
		case "perft", "nodes", "depth", "movetime", "p1time", "p2time", "p1inc", "p2inc":
			if len(args) == 0 {
				return r, fmt.Errorf("%s needs a number", name)
			}
			n, err := strconv.Atoi(args[0])
			if err != nil || n < 0 {
				return r, fmt.Errorf("%s needs a whole number from 0 up, not %.20q", name, args[0])
			}
			numbers[name], args = min(n, maxNumber), args[1:]
		default:
			return r, fmt.Errorf("unknown limit %.40q", name)
		}
	}
	if depth, ok := numbers["perft"]; ok {
		if depth > maxPerft {
			return r, fmt.Errorf("perft goes no deeper than %d", maxPerft)
		}
		return request{perft: depth}, nil
	}
	if depth, ok := numbers["depth"]; ok {
		r.limits.Nodes = 64 << min(depth, 24)
	}
	if nodes, ok := numbers["nodes"]; ok {
		r.limits.Nodes = max(nodes, 1)
	}
	player := [...]string{"p1", "p2"}[side]
	if left, ok := numbers[player+"time"]; ok {
		// Taking the overhead from every move keeps enough for all of those ahead.
		r.limits.Time = milliseconds(min(left/movesAhead+numbers[player+"inc"]/2, left/2) - int(overhead.Milliseconds()))
	}
	if ms, ok := numbers["movetime"]; ok {
		r.limits.Time = milliseconds(ms)
	}
	return r, nil
}

// milliseconds never returns zero, which would mean no limit.
func milliseconds(n int) time.Duration { return max(time.Duration(n)*time.Millisecond, 1) }

// running is a search in the background.
type running struct {
	cancel   context.CancelFunc
	done     chan struct{}
	infinite bool
}

// stop ends the search, which then gives its answer.
func (s *server) stop() {
	if s.search != nil {
		s.search.cancel()
		s.finish()
	}
}

// finish waits for the search, unless it would never end.
func (s *server) finish() {
	if s.search == nil {
		return
	}
	if s.search.infinite {
		s.search.cancel()
	}
	<-s.search.done
	s.search = nil
}

func (s *server) start(ctx context.Context, args []string) error {
	if s.position == nil {
		return errNoPosition
	}
	r, err := parseRequest(args, s.position.Turn(), s.MoveOverhead)
	if err != nil {
		return err
	}
	if r.perft < 0 {
		s.warmUp(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	s.search = &running{cancel, make(chan struct{}), r.infinite}
	done, e, p, options := s.search.done, s.engine, s.position, s.Options
	go func() {
		defer close(done)
		defer cancel()
		if r.perft >= 0 {
			s.divide(ctx, p, r.perft)
		} else if move, err := s.think(ctx, e, p, options, r); err != nil {
			s.say("info string error: %v\nbestmove none", err)
		} else {
			s.say("bestmove %s", p.FormatMove(move))
		}
	}()
	return nil
}

func (s *server) think(ctx context.Context, e engine.Engine, p engine.Position, options Options, r request) (engine.Move, error) {
	if r.limits == (engine.Limits{}) || options.LimitStrength && !r.infinite {
		if r.limits.Time > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, r.limits.Time)
			defer cancel()
		}
		return e.Choose(ctx, p, options.Level, options.Seed)
	}
	start := time.Now()
	analysis, err := e.Analyse(ctx, p, r.limits)
	if err != nil {
		return engine.Move{}, err
	}
	var line []string
	for _, m := range analysis.Lines[0].Moves {
		line = append(line, p.FormatMove(m))
	}
	s.say("info score %s nodes %d time %d pv %s",
		formatValue(analysis.Lines[0].Value), analysis.Nodes, time.Since(start).Milliseconds(), strings.Join(line, " "))
	if r.infinite {
		<-ctx.Done()
	}
	return analysis.Best(), nil
}

// formatValue writes a forced result in moves, and any other in Elo.
func formatValue(v engine.Value) string {
	switch {
	case v.Proven && v.Chance == 1:
		return fmt.Sprint("mate ", (v.Plies+1)/2)
	case v.Proven && v.Chance == 0:
		return fmt.Sprint("mate ", -(v.Plies+1)/2)
	}
	chance := min(max(v.Chance, 1e-5), 1-1e-5)
	return fmt.Sprint("cp ", int(math.Round(400*math.Log10(chance/(1-chance)))))
}

// divide reports the perft count under each move, and then the total.
func (s *server) divide(ctx context.Context, p engine.Position, depth int) {
	total := uint64(1)
	if depth > 0 {
		total = 0
		for _, m := range p.Moves() {
			next, _ := p.Play(m) // The move is legal.
			count := perft(ctx, next, depth-1)
			if ctx.Err() != nil {
				s.say("info string perft was stopped")
				return
			}
			s.say("%s: %d", p.FormatMove(m), count)
			total += count
		}
	}
	s.say("Nodes searched: %d", total)
}

// uninterrupted is the depth that a bitboard counts in a moment.
const uninterrupted = 6

func perft(ctx context.Context, p engine.Position, depth int) uint64 {
	if source, ok := p.(bitboard.Source); ok && depth <= uninterrupted {
		b := bitboard.Of(source)
		return b.Perft(depth)
	}
	switch {
	case depth == 0:
		return 1
	case depth == 1:
		return uint64(len(p.Moves()))
	case ctx.Err() != nil:
		return 0
	}
	var total uint64
	for _, m := range p.Moves() {
		next, _ := p.Play(m) // The move is legal.
		total += perft(ctx, next, depth-1)
	}
	return total
}
