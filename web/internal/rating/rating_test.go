package rating

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// The paper rounds as it goes, so its last digits may be off by one.
func TestGlickmansWorkedExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Result{Rating{Value: 1400, Deviation: 30}, 1},
		Result{Rating{Value: 1550, Deviation: 100}, 0},
		Result{Rating{Value: 1700, Deviation: 300}, 0},
	)
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestIdleTimeAddsDoubt(t *testing.T) {
	const day = 24 * time.Hour
	regular := Rating{1800, 60, 0.06}
	lasts := regular.SettledFor()
	if lasts < 330*day || lasts > 400*day {
		t.Errorf("a regular player's rating is settled for %v, want about a year", lasts)
	}
	if regular.Idle(lasts-time.Hour).Provisional() || !regular.Idle(lasts+time.Hour).Provisional() {
		t.Error("the rating does not turn provisional when SettledFor says")
	}
	if got := regular.Idle(100 * 365 * day); got != (Rating{1800, 350, 0.06}) {
		t.Errorf("after a century: %+v, want a newcomer's deviation and nothing else changed", got)
	}
	if got := regular.Idle(-day); got != regular {
		t.Errorf("a clock that went back gave %+v", got)
	}
	if !Initial().Provisional() || Initial().SettledFor() != 0 {
		t.Error("a newcomer's rating is not provisional")
	}
}

func TestResultsAreOrderedForAnyPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anyone := func() Rating {
		return Rating{random.Float64()*5000 - 1000, 20 + random.Float64()*330, 0.03 + random.Float64()*0.07}
	}
	for range 2000 {
		r, opponent := anyone(), anyone()
		loss, draw, win := r.After(Result{opponent, 0}), r.After(Result{opponent, 0.5}), r.After(Result{opponent, 1})
		ordered := loss.Value <= r.Value && r.Value <= win.Value && loss.Value <= draw.Value && draw.Value <= win.Value
		if bounded := win.Deviation > 0 && win.Deviation <= mostDeviation && win.Volatility <= mostVolatility; !ordered || !bounded {
			t.Fatalf("%+v against %+v: a loss gives %+v, a draw %+v and a win %+v", r, opponent, loss, draw, win)
		}
	}
}

func TestARatingFindsThePlayersStrength(t *testing.T) {
	const strength = 1900
	random := rand.New(rand.NewPCG(3, 4))
	r, provisional := Initial(), 0
	for range 200 {
		if r.Provisional() {
			provisional++
		}
		result := Result{Opponent: Rating{r.Value + random.NormFloat64()*100, 60, 0.06}}
		if random.Float64() < 1/(1+math.Pow(10, (result.Opponent.Value-strength)/400)) {
			result.Score = 1
		}
		r = r.After(result)
	}
	if math.Abs(r.Value-strength) > 2*r.Deviation || provisional < 8 || provisional > 20 {
		t.Errorf("%+v, provisional for %d games; want about %d, and about a dozen", r, provisional, strength)
	}
}
