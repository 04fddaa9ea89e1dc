package match

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// An SPRT is a sequential test of whether the first player is Low or High Elo
// ahead. It is wrong about one time in twenty if either is the truth.
type SPRT struct{ Low, High float64 }

// ParseSPRT reads two Elo differences, such as "0,10".
func ParseSPRT(text string) (*SPRT, error) {
	first, second, _ := strings.Cut(text, ",")
	low, lowErr := strconv.ParseFloat(first, 64)
	high, highErr := strconv.ParseFloat(second, 64)
	if lowErr == nil && highErr == nil && -1000 <= low && low < high && high <= 1000 {
		return &SPRT{low, high}, nil
	}
	return nil, errors.New("give two Elo differences from -1000 to 1000, the lower first, as in 0,10")
}

// enough is the log of the likelihood ratio at which the test ends.
var enough = math.Log(0.95 / 0.05)

// evidence returns the log of the likelihood of High over that of Low, taking the
// mean score of a pair to be normally distributed.
func (t *SPRT) evidence(r *Result) float64 {
	// An imagined pair of each kind keeps a few like results from seeming certain.
	var pairs, sum, squares float64
	for halves, count := range r.Pairs {
		n, score := float64(count+1), float64(halves)/4
		pairs, sum, squares = pairs+n, sum+n*score, squares+n*score*score
	}
	mean, low, high := sum/pairs, expected(t.Low), expected(t.High)
	return pairs * (high - low) * (mean - (low+high)/2) / (squares/pairs - mean*mean)
}

func expected(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// ended reports whether there is a test, and it has its answer.
func (t *SPRT) ended(r *Result) bool { return t != nil && math.Abs(t.evidence(r)) >= enough }

func (t *SPRT) standing(r *Result) string {
	evidence, verdict := t.evidence(r), "undecided"
	switch {
	case evidence >= enough:
		verdict = "passed"
	case evidence <= -enough:
		verdict = "failed"
	}
	return fmt.Sprintf("SPRT %s (%+.2f of ±%.2f)", verdict, evidence, enough)
}
