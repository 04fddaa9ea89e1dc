// Package throttle bounds how often an address may guess wrongly at a short code.
package throttle

import (
	"errors"
	"sync"
	"time"

	"example.com/uttt/web/internal/refusal"
)

// An address may miss so many times in a period: room for a class of 100 in which
// everyone mistypes a code three times.
const (
	Misses = 300
	period = 5 * time.Minute
)

var errTooMany = refusal.New("too-many-misses", "minutes", int(period.Minutes()))

// A Throttle counts the guesses at one kind of code, on this node. Unlike the doors' limits,
// it is never off. Its zero value is ready, and it is safe for concurrent use.
type Throttle struct {
	mu sync.Mutex
	// misses are by address, in the period that ends.
	misses map[string]int
	ends   time.Time
}

// Guess returns the error of try, and counts it if it is miss. It refuses, without
// trying, an address that has missed too often.
func (t *Throttle) Guess(now time.Time, address string, miss error, try func() error) error {
	if t.count(now, address, 0) >= Misses {
		return errTooMany
	}
	err := try()
	if errors.Is(err, miss) {
		t.count(now, address, 1)
	}
	return err
}

// count adds to an address's misses, and returns them.
func (t *Throttle) count(now time.Time, address string, more int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if now.After(t.ends) {
		t.misses, t.ends = map[string]int{}, now.Add(period)
	}
	if more > 0 {
		t.misses[address] += more
	}
	return t.misses[address]
}
