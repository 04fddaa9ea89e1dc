package pairing

import (
	"slices"
	"testing"

	"example.com/uttt/engine"
)

func TestStandings(t *testing.T) {
	bouts := []Bout{
		{Board{1, 2}, 1, engine.FirstWins}, {Board{3, 4}, 1, engine.Draw}, {Board{5}, 1, engine.Ongoing},
		{Board{5, 1}, 2, engine.SecondWins}, {Board{2, 3}, 2, engine.FirstWins}, {Board{4}, 2, engine.Ongoing},
		{Board{1, 4}, 3, engine.Ongoing},
	}
	for format, want := range map[Format][]Standing{
		Swiss: {
			{Entrant: 1, Rank: 1, Points: 2, TieBreaks: [2]float64{2, 2}, Won: 2},
			{Entrant: 4, Rank: 2, Points: 1.5, TieBreaks: [2]float64{0.5, 0.25}, Drawn: 1, Byes: 1},
			{Entrant: 2, Rank: 3, Points: 1, TieBreaks: [2]float64{2.5, 0.5}, Won: 1, Lost: 1},
			{Entrant: 5, Rank: 4, Points: 1, TieBreaks: [2]float64{2, 0}, Lost: 1, Byes: 1},
			{Entrant: 3, Rank: 5, Points: 0.5, TieBreaks: [2]float64{2.5, 0.75}, Drawn: 1, Lost: 1},
			{Entrant: 6, Rank: 6},
		},
		RoundRobin: {
			{Entrant: 1, Rank: 1, Points: 2, TieBreaks: [2]float64{1, 2}, Won: 2},
			{Entrant: 2, Rank: 2, Points: 1, TieBreaks: [2]float64{0.5, 1}, Won: 1, Lost: 1},
			{Entrant: 3, Rank: 3, Points: 0.5, TieBreaks: [2]float64{0.25, 0}, Drawn: 1, Lost: 1},
			{Entrant: 4, Rank: 3, Points: 0.5, TieBreaks: [2]float64{0.25, 0}, Drawn: 1, Byes: 1},
			{Entrant: 5, Rank: 5, Lost: 1, Byes: 1},
			{Entrant: 6, Rank: 5},
		},
	} {
		// The second has left, and the sixth has just come.
		if got := Standings(format, []Entrant{1, 3, 4, 5, 6}, bouts); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", format, got, want)
		}
	}
}
