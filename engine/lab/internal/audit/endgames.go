package audit

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/internal/search"
	"example.com/uttt/engine/lab/internal/cputime"
	"example.com/uttt/engine/ultimate"
)

// Endgames says how Hard did in solved positions.
type Endgames struct {
	// Costs holds the processor time of each move that Hard made.
	Costs []time.Duration
	// Failures describes each move that gave up the value.
	Failures []string
}

// CheckEndgames plays games and solves every position in them that has at most
// so many open squares. Wherever some move would give up the value, it lets
// Hard choose.
func CheckEndgames(ctx context.Context, c Config, openSquares int) (*Endgames, error) {
	report, e, solver := new(Endgames), ultimate.Rule(c.Rule).NewEngine(), search.New(nnet.Shipped(c.Rule))
	return report, eachGame(ctx, e, c, func(turns []turn, _ engine.Outcome) error {
		for _, turn := range turns {
			p, b := turn.position, bitboard.Of(turn.position)
			if b.Rule = c.Rule; b.OpenSquares() > openSquares {
				continue
			}
			verdicts, solved := solver.Verdicts(ctx, &b, math.MaxInt)
			if !solved {
				return ctx.Err()
			}
			keepers := bestMoves(verdicts, p.Turn())
			if len(keepers) == len(verdicts) {
				continue
			}
			start := cputime.Used(os.Getpid())
			m, err := e.Choose(ctx, p, engine.Hard, c.Seed)
			if err != nil {
				return err
			}
			report.Costs = append(report.Costs, cputime.Used(os.Getpid())-start)
			if !slices.Contains(keepers, m) {
				report.Failures = append(report.Failures, fmt.Sprintf("%s gives up the value in %v", p.FormatMove(m), p))
			}
		}
		return ctx.Err()
	})
}

func bestMoves(verdicts []search.Verdict, side engine.Side) (moves []engine.Move) {
	best := slices.MaxFunc(verdicts, func(a, b search.Verdict) int { return a.Result - b.Result })
	for _, v := range verdicts {
		if v.Result == best.Result {
			moves = append(moves, v.Move.Public(side))
		}
	}
	return moves
}

// String lists the failures and then sums up.
func (e *Endgames) String() string {
	summary := fmt.Sprintf("Hard kept the value in %d of %d positions where a move could give it up\n%s\n",
		len(e.Costs)-len(e.Failures), len(e.Costs), cputime.Summary(e.Costs))
	return strings.Join(append(slices.Clip(e.Failures), summary), "\n")
}
