package coach

import (
	"cmp"
	"math"
	"slices"

	"example.com/uttt/engine/puzzle"
	"example.com/uttt/web/internal/store"
)

// firstRating is that of the easiest puzzles.
const firstRating = 700

// A Solver is what a player's puzzle results add up to.
type Solver struct {
	// Results are the rated ones, the oldest first.
	Results []store.PuzzleResult
	// Rating is on the puzzles' scale, and Change is what the last result did to it.
	Rating, Change int
	// Solved counts the puzzles solved at the first try, and Streak the latest run of them.
	Solved, Streak int

	tried map[string]store.PuzzleResult
}

// NewSolver adds up results, which are the oldest first.
func NewSolver(results []store.PuzzleResult) Solver {
	s := Solver{Rating: firstRating, tried: map[string]store.PuzzleResult{}}
	for _, r := range results {
		s.add(r)
	}
	return s
}

// add rates the player by Elo's rule. The first results count the most, so that a
// strong player soon gets hard puzzles.
func (s *Solver) add(r store.PuzzleResult) {
	if s.tried[r.Puzzle] = r; r.Unrated {
		return
	}
	s.Change = int(math.Round(s.surprise(r) * float64(max(160-6*len(s.Results), 40))))
	s.Rating, s.Results = s.Rating+s.Change, append(s.Results, r)
	if r.Solved {
		s.Solved++
		s.Streak++
	} else {
		s.Streak = 0
	}
}

// surprise is a result's score less what the two ratings predict.
func (s *Solver) surprise(r store.PuzzleResult) float64 {
	expected := 1 / (1 + math.Pow(10, float64(r.Rating-s.Rating)/400))
	if r.Solved {
		return 1 - expected
	}
	return -expected
}

// Result returns how the first try at a puzzle went, if there has been one.
func (s *Solver) Result(id string) (r store.PuzzleResult, tried bool) {
	r, tried = s.tried[id]
	return r, tried
}

// Misses returns the IDs of the puzzles that are still to be mended, the oldest first.
func (s *Solver) Misses() (ids []string) {
	for _, r := range s.Results {
		if !r.Solved && !s.tried[r.Puzzle].Mended {
			ids = append(ids, r.Puzzle)
		}
	}
	return ids
}

// band is how many puzzles Skip passes through before it comes round again.
const band = 100

// next chooses among the untried puzzles nearest to the solver's rating, or among
// all once they have tried them all. It takes the first ID past after, so the choice
// stays the same until they try one, and Skip walks the whole band.
func (s *Solver) next(puzzles []puzzle.Puzzle, after string) puzzle.Puzzle {
	type candidate struct{ cost, index int }
	candidates := make([]candidate, len(puzzles))
	for i, p := range puzzles {
		candidates[i] = candidate{max(p.Rating-s.Rating, s.Rating-p.Rating), i}
		if _, tried := s.tried[p.ID]; tried {
			candidates[i].cost += triedCost
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(a.cost-b.cost, a.index-b.index) })
	candidates = candidates[:min(len(candidates), band)]
	if fresh := slices.IndexFunc(candidates, func(c candidate) bool { return c.cost >= triedCost }); fresh > 0 {
		candidates = candidates[:fresh]
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(puzzles[a.index].ID, puzzles[b.index].ID) })
	first := slices.IndexFunc(candidates, func(c candidate) bool { return puzzles[c.index].ID > after })
	return puzzles[candidates[max(first, 0)].index]
}

// triedCost is more than any gap between ratings.
const triedCost = 1 << 20
