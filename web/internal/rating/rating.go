// Package rating is Mark Glickman's Glicko-2: an estimate of a player's strength,
// with how far it may be off and how erratic their results are.
package rating

import (
	"math"
	"time"
)

// A Rating is on the familiar scale, where a newcomer has 1500.
type Rating struct {
	Value float64
	// Deviation is the standard error of Value.
	Deviation float64
	// Volatility is how much the player's strength is thought to drift in a period.
	Volatility float64
}

const (
	// Period is the idle time that adds as much doubt as one rating period. It makes
	// a regular player's rating provisional again after about a year away.
	Period = 5 * 24 * time.Hour

	// scale converts to the units that the formulas use.
	scale = 400 / math.Ln10
	// tau limits how fast volatility changes.
	tau = 0.5

	mostDeviation    = 350
	settledDeviation = 110
	// mostVolatility stops a player who wins and loses on purpose from building up
	// ever larger swings.
	mostVolatility = 0.1
)

// Initial returns the rating of a player about whom nothing is known.
func Initial() Rating { return Rating{Value: 1500, Deviation: mostDeviation, Volatility: 0.06} }

// Points returns the value as it is shown.
func (r Rating) Points() int { return int(math.Round(r.Value)) }

// Provisional reports whether the rating is too uncertain to rank its holder.
func (r Rating) Provisional() bool { return r.Deviation > settledDeviation }

// Idle returns the rating after a time without results: the same value, less certain.
func (r Rating) Idle(d time.Duration) Rating {
	periods := max(0, float64(d)/float64(Period))
	r.Deviation = min(mostDeviation, math.Hypot(r.Deviation, r.Volatility*scale*math.Sqrt(periods)))
	return r
}

// SettledFor returns how long the rating can be idle before it is provisional: zero if it is already.
func (r Rating) SettledFor() time.Duration {
	drift := r.Volatility * scale
	periods := (settledDeviation*settledDeviation - r.Deviation*r.Deviation) / (drift * drift)
	return time.Duration(max(0, periods) * float64(Period))
}

// A Result is a score against an opponent: 1 for a win, 0.5 for a draw and 0 for a loss.
type Result struct {
	Opponent Rating
	Score    float64
}

// After returns the rating after one rating period with some results.
func (r Rating) After(results ...Result) Rating {
	if len(results) == 0 {
		return r.Idle(Period)
	}
	var information, surprise float64
	for _, result := range results {
		g := weight(result.Opponent.Deviation / scale)
		odds := math.Exp(g * (r.Value - result.Opponent.Value) / scale)
		information += g * g * odds / ((1 + odds) * (1 + odds))
		surprise += g * (result.Score - odds/(1+odds))
	}
	phi := r.Deviation / scale
	sigma := min(mostVolatility, volatility(r.Volatility, phi, 1/information, surprise/information))
	variance := 1 / (1/(phi*phi+sigma*sigma) + information)
	return Rating{r.Value + scale*variance*surprise, min(mostDeviation, scale*math.Sqrt(variance)), sigma}
}

// weight discounts a result by the opponent's deviation.
func weight(phi float64) float64 { return 1 / math.Sqrt(1+3*phi*phi/(math.Pi*math.Pi)) }

// volatility finds the new volatility by the Illinois method. v is the variance of the
// strength that the results alone suggest, and delta how far that is from the rating.
func volatility(sigma, phi, v, delta float64) float64 {
	old, doubt := math.Log(sigma*sigma), phi*phi+v
	f := func(x float64) float64 {
		total := doubt + math.Exp(x)
		return math.Exp(x)*(delta*delta-total)/(2*total*total) - (x-old)/(tau*tau)
	}
	a, b := old, old-tau
	if delta*delta > doubt {
		b = math.Log(delta*delta - doubt)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > 1e-6; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
