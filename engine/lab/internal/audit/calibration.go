package audit

import (
	"context"
	"fmt"
	"math"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// A Calibration compares win chances with results, for each tenth of the range.
// Proven values are left out, since they would flatter it.
type Calibration [10]tenth

// A tenth has one tally for each game that had positions in it.
type tenth []tally

type tally struct{ positions, chance, score float64 }

// Calibrate plays games and compares the chances shown with how they ended.
func Calibrate(ctx context.Context, c Config) (*Calibration, error) {
	calibration := new(Calibration)
	return calibration, eachGame(ctx, ultimate.Rule(c.Rule).NewEngine(), c, func(turns []turn, outcome engine.Outcome) error {
		calibration.add(turns, outcome)
		return nil
	})
}

func (c *Calibration) add(turns []turn, outcome engine.Outcome) {
	var tallies [len(c)]tally
	for _, turn := range turns {
		if turn.value.Proven {
			continue
		}
		t := &tallies[min(int(turn.value.Chance*10), 9)]
		t.positions++
		t.chance += turn.value.Chance
		if winner, won := outcome.Winner(); !won {
			t.score += 0.5
		} else if winner == turn.position.Turn() {
			t.score++
		}
	}
	for i, t := range tallies {
		if t.positions > 0 {
			c[i] = append(c[i], t)
		}
	}
}

// means returns the mean chance and score, and the 95% margin of their
// difference. Positions of one game share its result, so a game is one sample.
func (games tenth) means() (mean tally, margin float64) {
	for _, g := range games {
		mean = tally{mean.positions + g.positions, mean.chance + g.chance, mean.score + g.score}
	}
	mean.chance /= mean.positions
	mean.score /= mean.positions
	var squares float64
	for _, g := range games {
		residual := g.score - g.chance - g.positions*(mean.score-mean.chance)
		squares += residual * residual
	}
	return mean, 1.96 * math.Sqrt(squares) / mean.positions
}

// String is a table in points out of 100.
func (c *Calibration) String() string {
	var text strings.Builder
	text.WriteString("tenth   positions  shown  scored  difference\n")
	for i, games := range c {
		if len(games) == 0 {
			continue
		}
		mean, margin := games.means()
		fmt.Fprintf(&text, "%2d-%-3d %10.0f %6.1f %7.1f  %+.1f ± %.1f\n",
			10*i, 10*i+10, mean.positions, 100*mean.chance, 100*mean.score, 100*(mean.score-mean.chance), 100*margin)
	}
	return text.String()
}
