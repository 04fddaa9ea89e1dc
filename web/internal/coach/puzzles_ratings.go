package coach

import (
	"context"
	"math"
	"sync"
	"time"

	"example.com/uttt/web/internal/store"
)

const (
	// ratingsKept is how long a node goes on with the ratings that it has loaded.
	ratingsKept = time.Minute
	// settlingResults is how many a player needs before their own rating says
	// anything about a puzzle's.
	settlingResults = 8
)

// ratings are the shifts of all the puzzles, which choosing one needs.
type ratings struct {
	mu     sync.Mutex
	loaded time.Time
	shifts map[string]store.PuzzleShift
}

// load returns a map that nobody may alter.
func (r *ratings) load(ctx context.Context, db *store.Store) (map[string]store.PuzzleShift, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now := db.Now(); now.Sub(r.loaded).Abs() >= ratingsKept {
		shifts, err := db.PuzzleShifts(ctx)
		if err != nil {
			return nil, err
		}
		r.loaded, r.shifts = now, shifts
	}
	return r.shifts, nil
}

// rate stores a first try. It moves the puzzle's rating against the player's by
// Elo's rule, the less the more often it has been tried.
func (p *Puzzles) rate(ctx context.Context, s *Sitting, r store.PuzzleResult) error {
	if r.Unrated || len(s.Solver.Results) < settlingResults {
		return p.store.AddPuzzleResult(ctx, s.Player, r)
	}
	shifts, err := p.ratings.load(ctx, p.store)
	if err != nil {
		return err
	}
	weight := max(600/float64(10+shifts[r.Puzzle].Tries), 10)
	return p.store.AddTellingPuzzleResult(ctx, s.Player, r, int(math.Round(-weight*s.Solver.surprise(r))))
}
