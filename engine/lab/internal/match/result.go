package match

import (
	"fmt"
	"math"
	"time"

	"example.com/uttt/engine/lab/internal/cputime"
)

// A Result counts from the side of the first of the players.
type Result struct {
	Players             [2]string
	Wins, Draws, Losses int
	// Pairs counts the pairs of games by the half points scored in them.
	Pairs [5]int
	// Costs holds the processor time of each move of each player.
	Costs [2][]time.Duration
	// Test is the sequential test that the match is for, or nil.
	Test *SPRT
}

// add counts a pair of games, given the half points scored in each.
func (r *Result) add(halves [2]int) {
	for _, h := range halves {
		*[]*int{&r.Losses, &r.Draws, &r.Wins}[h]++
	}
	r.Pairs[halves[0]+halves[1]]++
}

// Games returns how many were played.
func (r *Result) Games() int { return r.Wins + r.Draws + r.Losses }

// Score returns the share of the points with its 95% interval. The two games of
// an opening are not independent, so a pair is one sample. The interval is
// Wilson's for the variance seen, which keeps a width after a clean sweep.
func (r *Result) Score() (score, low, high float64) {
	const z = 1.96
	games := float64(r.Games())
	score = (float64(r.Wins) + float64(r.Draws)/2) / games
	var variance float64
	for halves, count := range r.Pairs {
		variance += float64(count) * math.Pow(float64(halves)/4-score, 2) / (games / 2)
	}
	// trials is the number of coin tosses whose mean would vary as much.
	trials := games
	if variance > 0 {
		trials = games / 2 * score * (1 - score) / variance
	}
	shrink := 1 / (1 + z*z/trials)
	centre := shrink * (score + z*z/(2*trials))
	radius := shrink * z * math.Sqrt(score*(1-score)/trials+z*z/(4*trials*trials))
	low, high = centre-radius, centre+radius
	switch score {
	case 0:
		low = 0
	case 1:
		high = 1
	}
	return score, low, high
}

// elo writes the difference in rating that a score stands for.
func elo(score float64) string {
	return fmt.Sprintf("%+.0f", 400*math.Log10(score/(1-score)))
}

// Standing is the result so far in one line.
func (r *Result) Standing() string {
	score, low, high := r.Score()
	standing := fmt.Sprintf("%d games: +%d =%d -%d, %.1f%% (%.1f to %.1f), Elo %s (%s to %s)",
		r.Games(), r.Wins, r.Draws, r.Losses, 100*score, 100*low, 100*high, elo(score), elo(low), elo(high))
	if r.Test != nil {
		standing += ", " + r.Test.standing(r)
	}
	return standing
}

// String is the full report.
func (r *Result) String() string {
	return fmt.Sprintf("%[1]s against %[2]s\n%[3]s\n%[1]s: %[4]s\n%[2]s: %[5]s\n",
		r.Players[0], r.Players[1], r.Standing(), cputime.Summary(r.Costs[0]), cputime.Summary(r.Costs[1]))
}
