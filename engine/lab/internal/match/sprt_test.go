package match

import (
	"math/rand/v2"
	"testing"
)

func TestSPRTErrsAboutOneTimeInTwenty(t *testing.T) {
	const matches, draws = 1000, 0.6
	test, random := &SPRT{0, 20}, rand.New(rand.NewPCG(1, 2))
	for _, truth := range []float64{test.Low, test.High} {
		wins := expected(truth) - draws/2
		game := func() int {
			switch x := random.Float64(); {
			case x < wins:
				return 2
			case x < wins+draws:
				return 1
			}
			return 0
		}
		wrong := 0
		for range matches {
			var r Result
			for !test.ended(&r) {
				r.add([2]int{game(), game()})
			}
			if test.evidence(&r) > 0 != (truth == test.High) {
				wrong++
			}
		}
		if wrong < matches*2/100 || wrong > matches*7/100 {
			t.Errorf("at %v Elo, %d of %d tests are wrong", truth, wrong, matches)
		}
	}
}

func TestSPRTEndsWhenEveryGameIsDrawn(t *testing.T) {
	test := &SPRT{0, 10}
	if r := resultOf(map[[2]int]int{{1, 1}: 5}); test.ended(r) {
		t.Errorf("five pairs give %s", test.standing(r))
	}
	if r := resultOf(map[[2]int]int{{1, 1}: 500}); !test.ended(r) || test.evidence(r) > 0 {
		t.Errorf("500 pairs give %s", test.standing(r))
	}
}

func FuzzParseSPRT(f *testing.F) {
	for _, text := range []string{"0,10", "-5,0", "10,0", "5", "NaN,1", "0,Inf"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if test, err := ParseSPRT(text); err == nil && !test.ended(&Result{Pairs: [5]int{4: 1e9}}) && test.High-test.Low > 0.01 {
			t.Errorf("%q gives a test that does not end", text)
		}
	})
}
