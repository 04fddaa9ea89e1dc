package coach

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"
	"time"

	"example.com/uttt/engine/puzzle"
	"example.com/uttt/web/internal/store"
)

// firstRating is that of the easiest puzzles.
const firstRating = 700

// A Solver is what a player's puzzle results add up to.
type Solver struct {
	// Results are the oldest first.
	Results []store.PuzzleResult
	// Rating is on the puzzles' scale, and Change is what the last result did to it.
	Rating, Change int
	// Solved counts the puzzles solved at the first try, and Streak the latest run of them.
	Solved, Streak int
}

// NewSolver rates a player by Elo's rule. The first results count the most, so
// that a strong player soon gets hard puzzles.
func NewSolver(results []store.PuzzleResult) Solver {
	s := Solver{Results: results, Rating: firstRating}
	for i, r := range results {
		surprise := -1 / (1 + math.Pow(10, float64(r.Rating-s.Rating)/400))
		if r.Solved {
			surprise++
			s.Solved++
			s.Streak++
		} else {
			s.Streak = 0
		}
		s.Change = int(math.Round(surprise * float64(max(160-6*i, 40))))
		s.Rating += s.Change
	}
	return s
}

// Result returns how the first try at a puzzle went, if there has been one.
func (s Solver) Result(id string) (solved, tried bool) {
	i := slices.IndexFunc(s.Results, func(r store.PuzzleResult) bool { return r.Puzzle == id })
	return i >= 0 && s.Results[i].Solved, i >= 0
}

// Next returns a puzzle near the solver's rating that they have not tried, or
// any near it once they have tried them all. It stays the same until they try
// one, and is never the puzzle whose ID is after, which also varies the choice.
func (s Solver) Next(after string) puzzle.Puzzle {
	const spread = 150 // the width of the band to choose from
	tried := map[string]bool{}
	for _, r := range s.Results {
		tried[r.Puzzle] = true
	}
	var next puzzle.Puzzle
	least := math.MaxInt
	for _, p := range puzzle.All() {
		cost := max(p.Rating-s.Rating, s.Rating-p.Rating) + int(crc32.ChecksumIEEE([]byte(after+p.ID))%spread)
		if tried[p.ID] {
			cost += 10_000
		}
		if p.ID != after && cost < least {
			next, least = p, cost
		}
	}
	return next
}

// Daily returns the puzzle of a day in UTC: a win in 2 to 4, the same for everyone.
func Daily(now time.Time) puzzle.Puzzle {
	puzzles := slices.DeleteFunc(puzzle.All(), func(p puzzle.Puzzle) bool { return p.WinIn < 2 || p.WinIn > 4 })
	slices.SortFunc(puzzles, func(a, b puzzle.Puzzle) int { return cmp.Compare(a.ID, b.ID) })
	return puzzles[now.Unix()/(24*60*60)%int64(len(puzzles))]
}
