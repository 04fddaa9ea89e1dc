package tune

import (
	"math"
	"slices"

	"example.com/uttt/engine/grid"
	"example.com/uttt/engine/internal/gomoku"
)

// lambda is the share of a position's target that comes from later in the game.
const lambda = 0.75

// A fitter learns by AdaGrad, one lesson at a time.
type fitter struct {
	weights, squares, gradient [gomoku.WeightCount]float64
	touched                    []int
	// The errors since they were last cleared: squared in the chance, and in nats in the move.
	value, move mean
}

type mean struct{ sum, count float64 }

func (m *mean) add(x float64) { m.sum, m.count = m.sum+x, m.count+1 }
func (m *mean) get() float64  { return m.sum / max(m.count, 1) }

func newFitter(from *gomoku.Weights) *fitter {
	f := new(fitter)
	for i, w := range from {
		// The first squares keep a weight that is seldom met from leaping.
		f.weights[i], f.squares[i] = float64(w)/gomoku.Unit, 2
	}
	return f
}

func (f *fitter) result() *gomoku.Weights {
	var w gomoku.Weights
	for i, weight := range &f.weights {
		w[i] = int16(min(max(math.Round(weight*gomoku.Unit), math.MinInt16), math.MaxInt16))
	}
	return &w
}

// A sample is a lesson with the score that its mover could expect.
type sample struct {
	gomoku.Lesson
	target float64
}

func samplesOf(s *gomoku.Searcher, g game) []sample {
	lessons := s.Lessons(grid.Gomoku.Start(), g.Moves)[len(g.Moves)-len(g.Chances):]
	samples := make([]sample, len(lessons))
	for i, lesson := range slices.Backward(lessons) {
		chance := float64(g.Chances[i]) / 1000
		samples[i] = sample{lesson, chance}
		if proven := chance == 0 || chance == 1; !proven && i+1 < len(samples) {
			samples[i].target += lambda * (1 - samples[i+1].target - chance)
		}
		if chance == 0 {
			// No move is better than another in a lost position.
			samples[i].Moves = nil
		}
	}
	return samples
}

// learn takes one step of some size towards a sample.
func (f *fitter) learn(s *sample, rate float64) {
	if len(s.Plus) > 0 {
		miss := 1/(1+math.Exp(f.sum(s.Minus)-f.sum(s.Plus))) - s.target
		f.value.add(miss * miss)
		f.blame(s.Plus, miss)
		f.blame(s.Minus, -miss)
		// A position adds up many more weights than a move does.
		f.step(rate / 8)
	}
	if len(s.Moves) > 1 {
		odds, total := make([]float64, len(s.Moves)), 0.0
		for i, terms := range s.Moves {
			odds[i] = math.Exp(f.sum(terms))
			total += odds[i]
		}
		f.move.add(math.Log(total / odds[s.Played]))
		for i, terms := range s.Moves {
			f.blame(terms, odds[i]/total)
		}
		f.blame(s.Moves[s.Played], -1)
		f.step(rate)
	}
}

func (f *fitter) sum(terms []int) (total float64) {
	for _, term := range terms {
		total += f.weights[term]
	}
	return total
}

func (f *fitter) blame(terms []int, amount float64) {
	for _, term := range terms {
		if f.gradient[term] == 0 {
			f.touched = append(f.touched, term)
		}
		f.gradient[term] += amount
	}
}

func (f *fitter) step(rate float64) {
	for _, term := range f.touched {
		g := f.gradient[term]
		f.squares[term] += g * g
		f.weights[term] -= rate * g / math.Sqrt(f.squares[term])
		f.gradient[term] = 0
	}
	f.touched = f.touched[:0]
}
