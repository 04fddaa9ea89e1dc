package coach

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/uttt/engine/puzzle"
	"example.com/uttt/web/internal/store"
)

// The terms of a rush.
const (
	RushTime   = 3 * time.Minute
	RushMisses = 3
	// rushLength is more puzzles than anyone will solve in the time.
	rushLength = 60
)

// A Rush is a player's latest run of ever harder puzzles against the clock.
type Rush struct {
	store.Rush
	// Left is the time that remains, and 0 once the rush is over.
	Left time.Duration
	// Attempt is at the puzzle in hand, while there is time left.
	Attempt puzzle.Attempt
}

// Score counts the puzzles solved.
func (r Rush) Score() int { return strings.Count(r.Results, "+") }

// Step tells this state of a rush from every other.
func (r Rush) Step() string { return fmt.Sprint(r.Began, len(r.Results), len(strings.Fields(r.Moves))) }

var wins = sync.OnceValue(func() []puzzle.Puzzle {
	return slices.DeleteFunc(puzzle.All(), func(p puzzle.Puzzle) bool { return p.WinIn == 0 })
})

// Puzzle returns a rush's puzzle by its index. Each comes from its own slice of the
// collection, so that they rise in difficulty and none repeats.
func (r Rush) Puzzle(index int) puzzle.Puzzle {
	width := len(wins()) / rushLength
	return wins()[index*width+rand.New(rand.NewPCG(uint64(r.Began), uint64(index))).IntN(width)]
}

func (p *Puzzles) rushFrom(stored store.Rush) Rush {
	r := Rush{Rush: stored}
	if len(r.Results) < rushLength && len(r.Results)-r.Score() < RushMisses {
		r.Left = max(time.UnixMilli(r.Began).Add(RushTime).Sub(p.store.Now()), 0)
	}
	if r.Left > 0 {
		// Moves fail only if an upgrade has changed the puzzles, and what fits of them stands.
		r.Attempt, _ = attempt(r.Puzzle(len(r.Results)), r.Moves)
	}
	return r
}

// Rush returns a player's latest rush.
func (p *Puzzles) Rush(ctx context.Context, player string) (Rush, error) {
	stored, err := p.store.Rush(ctx, player)
	return p.rushFrom(stored), err
}

// StartRush begins a rush, in place of any that goes on.
func (p *Puzzles) StartRush(ctx context.Context, player string) (Rush, error) {
	r, err := p.Rush(ctx, player)
	if err != nil {
		return r, err
	}
	return p.advance(ctx, player, r, store.Rush{Began: p.store.Now().UnixMilli(), Best: max(r.Best, r.Score())})
}

// PlayRush makes a move as a person typed it. It does nothing if the rush is over, or
// no longer at the step that they saw.
func (p *Puzzles) PlayRush(ctx context.Context, player, step, move string) (Rush, error) {
	r, err := p.Rush(ctx, player)
	if err != nil || r.Left == 0 || step != r.Step() {
		return r, err
	}
	a, err := playTyped(r.Attempt, move)
	if err != nil {
		return r, err
	}
	next := r.Rush
	switch a.Verdict {
	case puzzle.Open:
		next.Moves += " " + a.History.Notation(r.Attempt.History.Len())
	case puzzle.Solved:
		next.Results, next.Moves = r.Results+"+", ""
	default:
		next.Results, next.Moves = r.Results+"-", ""
	}
	return p.advance(ctx, player, r, next)
}

func (p *Puzzles) advance(ctx context.Context, player string, r Rush, next store.Rush) (Rush, error) {
	switch err := p.store.ReplaceRush(ctx, player, r.Rush, next); {
	case errors.Is(err, store.ErrConflict): // another tab got in first
		return p.Rush(ctx, player)
	case err != nil:
		return r, err
	}
	return p.rushFrom(next), nil
}
