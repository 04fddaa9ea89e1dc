package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// timings are safe for concurrent use.
type timings struct {
	mu  sync.Mutex
	all []time.Duration
}

func (t *timings) since(began time.Time) {
	took := time.Since(began)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.all = append(t.all, took)
}

func (t *timings) count() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.all)
}

// percentile is by nearest rank.
func (t *timings) percentile(p int) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.all) == 0 {
		return 0
	}
	slices.Sort(t.all)
	return t.all[(p*len(t.all)+99)/100-1]
}

func (t *timings) String() string {
	ms := func(p int) float64 { return t.percentile(p).Seconds() * 1000 }
	return fmt.Sprintf("median %.2f ms, p99 %.1f ms, worst %.0f ms, of %d", ms(50), ms(99), ms(100), t.count())
}

// A maximum is the largest number noted.
type maximum struct{ atomic.Int64 }

func (m *maximum) note(n int64) {
	for most := m.Load(); n > most && !m.CompareAndSwap(most, n); {
		most = m.Load()
	}
}

// A tally counts named events, and is safe for concurrent use.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) add(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	t.counts[name]++
}

func (t *tally) count(name string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.counts[name]
}

func (t *tally) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(t.counts)) {
		parts = append(parts, fmt.Sprintf("%s: %d", name, t.counts[name]))
	}
	return strings.Join(parts, "; ")
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// await polls until a condition holds, and fails if it takes too long.
func await(ctx context.Context, what string, holds func() bool) error {
	for deadline := time.Now().Add(patience); !holds(); {
		if !sleep(ctx, 20*time.Millisecond) {
			return context.Cause(ctx)
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("waited %v in vain until %s", patience, what)
		}
	}
	return nil
}
