package limit

import (
	"net/http"
	"sync"
	"time"

	"example.com/uttt/web/internal/refusal"
)

// A Throttle bounds an address's wrong guesses at codes, on this node. Unlike [Limits],
// it is never off.
type Throttle struct {
	most   int
	period time.Duration
	mu     sync.Mutex
	// misses are those of the period that ends.
	misses map[string]int
	ends   time.Time
}

// NewThrottle allows an address so many misses in each period.
func NewThrottle(most int, period time.Duration) *Throttle {
	return &Throttle{most: most, period: period}
}

// Check refuses a guess, right or wrong, from an address that has missed too often.
func (t *Throttle) Check(r *http.Request) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.current()[Address(r)] >= t.most {
		return refusal.New("too-many-misses", "minutes", int(t.period.Minutes()))
	}
	return nil
}

// Miss counts a wrong guess.
func (t *Throttle) Miss(r *http.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.current()[Address(r)]++
}

func (t *Throttle) current() map[string]int {
	if now := time.Now(); now.After(t.ends) {
		t.misses, t.ends = map[string]int{}, now.Add(t.period)
	}
	return t.misses
}
