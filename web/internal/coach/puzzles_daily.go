package coach

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/uttt/engine/puzzle"
)

// A DailyStanding is how a player stands with today's puzzle.
type DailyStanding struct {
	// Puzzle is its ID, and Date any time in its day.
	Puzzle           string
	Date             time.Time
	Solved, FirstTry bool
	// Streak counts the days in a row that were solved, up to today or yesterday.
	Streak int

	day int
}

var dailyIDs = sync.OnceValue(func() (ids []string) {
	for _, p := range puzzle.All() {
		if p.WinIn >= 2 && p.WinIn <= 4 {
			ids = append(ids, p.ID)
		}
	}
	slices.Sort(ids)
	return ids
})

func dayOf(now time.Time) int { return int(now.Unix() / (24 * 60 * 60)) }

// Daily returns the puzzle of a day in UTC: a win in 2 to 4, the same for everyone.
func Daily(now time.Time) puzzle.Puzzle {
	ids := dailyIDs()
	p, _ := puzzle.Lookup(ids[dayOf(now)%len(ids)])
	return p
}

// Daily returns a player's standing with today's puzzle.
func (p *Puzzles) Daily(ctx context.Context, player string) (DailyStanding, error) {
	now := p.store.Now()
	d := DailyStanding{Puzzle: Daily(now).ID, Date: now, day: dayOf(now)}
	days, err := p.store.SolvedDays(ctx, player)
	latest := d.day - 1
	if len(days) > 0 && days[0].Day == d.day {
		d.Solved, d.FirstTry, latest = true, days[0].FirstTry, d.day
	}
	for d.Streak < len(days) && days[d.Streak].Day == latest-d.Streak {
		d.Streak++
	}
	return d, err
}
