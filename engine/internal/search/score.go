package search

import (
	"math"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
)

// A Score is what a position is worth to the side to move: an estimate in
// log-odds times [nnet.Logit], or a forced win or loss with its length.
type Score int

const (
	// win less n is the score of a win on the nth ply.
	win         Score = 30000
	slowestWin        = win - bitboard.MaxMoves - 4
	infinity          = win + 1
	maxEstimate Score = 16 * nnet.Logit
)

// WinIn returns the score of a win that takes a number of plies.
func WinIn(plies int) Score { return win - Score(plies) }

// Decisive reports whether s is a forced win or loss.
func (s Score) Decisive() bool { return s >= slowestWin || s <= -slowestWin }

// Plies returns how many plies a decisive score takes, and 0 for any other.
func (s Score) Plies() int {
	if !s.Decisive() {
		return 0
	}
	return int(win - max(s, -s))
}

// Expected returns the expected result that s stands for, from 0 to 1.
func (s Score) Expected() float64 {
	if s.Decisive() {
		return float64(min(max(s, 0), 1))
	}
	return 1 / (1 + math.Exp(-float64(s)/nnet.Logit))
}

// Chance is [Score.Expected] calibrated against games at full strength. The net
// learns from quick games, in which an advantage slips more often, and a large
// one most of all.
func (s Score) Chance(rule bitboard.Rule) float64 {
	if s.Decisive() {
		return s.Expected()
	}
	logit := float64(s) / nnet.Logit
	confidence := 1.3 + 0.15*min(math.Abs(logit), 1.5)
	if rule == bitboard.MostBoards {
		// With few draws, a small lead counts for more.
		confidence = 1.7
	}
	return 1 / (1 + math.Exp(-confidence*logit))
}

// later returns the score that s amounts to when counted from some plies later.
func (s Score) later(plies int) Score {
	switch {
	case s >= slowestWin:
		return s + Score(plies)
	case s <= -slowestWin:
		return s - Score(plies)
	}
	return s
}

// Sign returns 1, 0 or -1.
func (s Score) Sign() int { return int(min(max(s, -1), 1)) }

// plus shifts an estimate, and leaves a decisive score as it is.
func (s Score) plus(amount Score) Score {
	if s.Decisive() {
		return s
	}
	return s + amount
}
