package coach

import (
	"context"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/puzzle"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// Puzzles hands out puzzles and keeps their results.
type Puzzles struct{ store *store.Store }

// NewPuzzles returns a service that keeps results in a store.
func NewPuzzles(s *store.Store) *Puzzles { return &Puzzles{s} }

// A Sitting is one player at one puzzle.
type Sitting struct {
	Player  string
	Solver  Solver
	Puzzle  puzzle.Puzzle
	Attempt puzzle.Attempt
	// Hinted shows a right move.
	Hinted bool
	// Daily is the ID of today's puzzle.
	Daily string
}

// Solver returns what a player's results add up to.
func (p *Puzzles) Solver(ctx context.Context, player string) (Solver, error) {
	results, err := p.store.PuzzleResults(ctx, player)
	return NewSolver(results), err
}

// Open finds a puzzle, and plays the solver's moves in it. The ID may be "daily",
// or empty for one that suits the player and is not the one named by after.
func (p *Puzzles) Open(ctx context.Context, player, id, after, moves string) (s Sitting, err error) {
	daily := Daily(p.store.Now())
	s = Sitting{Player: player, Puzzle: daily, Daily: daily.ID}
	if s.Solver, err = p.Solver(ctx, player); err != nil {
		return s, err
	}
	if id == "" {
		s.Puzzle = s.Solver.Next(after)
	} else if id != "daily" {
		var found bool
		if s.Puzzle, found = puzzle.Lookup(id); !found {
			return s, refusal.NoPage
		}
	}
	s.Attempt = s.Puzzle.Begin()
	for move := range strings.FieldsSeq(moves) {
		if s.Attempt, err = playTyped(s.Attempt, move); err != nil {
			return s, refusal.New("bad-puzzle-move", "move", engine.Quote(move, 20), "cause", err)
		}
	}
	return s, nil
}

func playTyped(a puzzle.Attempt, move string) (puzzle.Attempt, error) {
	m, err := game.ParseMove(a.History.Last(), move)
	if err != nil {
		return a, err
	}
	return a.Play(m)
}

// Play makes a move as a person typed it.
func (p *Puzzles) Play(ctx context.Context, s Sitting, move string) (_ Sitting, err error) {
	if s.Attempt, err = playTyped(s.Attempt, move); err != nil || s.Attempt.Verdict == puzzle.Open {
		return s, err
	}
	return p.keep(ctx, s, s.Attempt.Verdict == puzzle.Solved)
}

// Hint shows a right move, which counts as a miss.
func (p *Puzzles) Hint(ctx context.Context, s Sitting) (Sitting, error) {
	s.Hinted = true
	return p.keep(ctx, s, false)
}

// keep stores the result of a first try.
func (p *Puzzles) keep(ctx context.Context, s Sitting, solved bool) (Sitting, error) {
	if _, tried := s.Solver.Result(s.Puzzle.ID); tried {
		return s, nil
	}
	result := store.PuzzleResult{Puzzle: s.Puzzle.ID, Rating: s.Puzzle.Rating, Solved: solved}
	s.Solver = NewSolver(append(s.Solver.Results, result))
	return s, p.store.AddPuzzleResult(ctx, s.Player, result)
}
