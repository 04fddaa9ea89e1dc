package coach

import (
	"context"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/puzzle"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

// Puzzles hands out puzzles and keeps their results. It is safe for concurrent use.
type Puzzles struct {
	store   *store.Store
	pool    *workers.Pool
	ratings ratings
}

// NewPuzzles returns a service that keeps results in a store, and searches players' games in a pool.
func NewPuzzles(s *store.Store, pool *workers.Pool) *Puzzles { return &Puzzles{store: s, pool: pool} }

// A Choice names a puzzle, and how far a player has come in it.
type Choice struct {
	Player string
	// ID may be "daily", or empty for the puzzle of Set that follows After.
	ID, After string
	Set       Set
	// Moves are the player's own so far.
	Moves string
	// Hinted shows a right move, and Slipped follows a hint or a wrong move.
	Hinted, Slipped bool
}

// A Sitting is one player at one puzzle.
type Sitting struct {
	Choice
	Solver  Solver
	Daily   DailyStanding
	Puzzle  puzzle.Puzzle
	Attempt puzzle.Attempt
	// Game is set if the puzzle is from a game of the player's, whose ID it has.
	Game bool
	// Exhausted is the set that was asked for, if it had no puzzle.
	Exhausted Set
}

// Solver returns what a player's results add up to.
func (p *Puzzles) Solver(ctx context.Context, player string) (Solver, error) {
	results, err := p.store.PuzzleResults(ctx, player)
	return NewSolver(results), err
}

// Open finds a puzzle, and plays the player's moves in it. If that shows a hint or
// how a try ends before they have tried it, the puzzle is unrated for them from then on.
func (p *Puzzles) Open(ctx context.Context, c Choice) (s Sitting, err error) {
	s = Sitting{Choice: c}
	if s.Solver, err = p.Solver(ctx, c.Player); err != nil {
		return s, err
	}
	if s.Daily, err = p.Daily(ctx, c.Player); err != nil {
		return s, err
	}
	if err := p.find(ctx, &s); err != nil {
		return s, err
	}
	if s.Attempt, err = attempt(s.Puzzle, c.Moves); err != nil {
		return s, err
	}
	if _, tried := s.Solver.Result(s.Puzzle.ID); !tried && (s.Hinted || s.Attempt.Verdict != puzzle.Open) {
		err = p.keep(ctx, &s, store.PuzzleResult{Unrated: true})
	}
	return s, err
}

func attempt(p puzzle.Puzzle, moves string) (a puzzle.Attempt, err error) {
	a = p.Begin()
	for move := range strings.FieldsSeq(moves) {
		if a, err = playTyped(a, move); err != nil {
			return a, refusal.New("bad-puzzle-move", "move", engine.Quote(move, 20), "cause", err)
		}
	}
	return a, nil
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
	err = p.keep(ctx, &s, store.PuzzleResult{Solved: s.Attempt.Verdict == puzzle.Solved, Unrated: s.Game})
	return s, err
}

// Hint shows a right move, which counts as a miss.
func (p *Puzzles) Hint(ctx context.Context, s Sitting) (Sitting, error) {
	s.Hinted = true
	err := p.keep(ctx, &s, store.PuzzleResult{Unrated: s.Game})
	return s, err
}

// keep stores how a try has ended. Only the first is rated.
func (p *Puzzles) keep(ctx context.Context, s *Sitting, r store.PuzzleResult) (err error) {
	r.Puzzle, r.Rating, s.Slipped = s.Puzzle.ID, s.Puzzle.Rating, s.Slipped || !r.Solved
	switch first, tried := s.Solver.Result(r.Puzzle); {
	case !tried:
		if err = p.rate(ctx, s, r); err == nil {
			s.Solver.add(r)
		}
	case s.Set == Misses && !s.Slipped && !first.Solved:
		if err = p.store.MendPuzzle(ctx, s.Player, r.Puzzle); err == nil {
			first.Mended = true
			s.Solver.tried[r.Puzzle] = first
		}
	}
	if err != nil || r.Puzzle != s.Daily.Puzzle {
		return err
	}
	if err := p.store.AddDailyTry(ctx, s.Player, s.Daily.day, r.Solved); err != nil {
		return err
	}
	s.Daily, err = p.Daily(ctx, s.Player)
	return err
}
