package throttle

import (
	"errors"
	"testing"
	"time"
)

func TestOnlyAnAddressThatMissesIsRefusedAndOnlyForAWhile(t *testing.T) {
	var guesses Throttle
	now, miss, fault := time.Now(), errors.New("miss"), errors.New("fault")
	want := func(address string, result, answer error) {
		t.Helper()
		if err := guesses.Guess(now, address, miss, func() error { return result }); !errors.Is(err, answer) {
			t.Fatalf("%s was told %v, want %v", address, err, answer)
		}
	}
	for range Misses {
		want("a", nil, nil)
		want("a", fault, fault)
		want("a", miss, miss)
	}
	want("a", nil, errTooMany)
	want("b", nil, nil)
	now = now.Add(period + time.Second)
	want("a", nil, nil)
}
