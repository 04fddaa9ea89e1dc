// Package workers is the pool that runs every search, so that searches cannot
// starve pages of CPU or memory.
package workers

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

// A Priority is a queue for searches. A free worker serves the first that is not empty.
type Priority int

// The priorities, most urgent first.
const (
	ForQuickAnswer Priority = iota // Easy and Medium
	ForHardAnswer
	ForHint
	ForAnalysis
	priorities
)

func (p Priority) String() string {
	return [priorities]string{"quick_answer", "hard_answer", "hint", "analysis"}[p]
}

// queuedPerWorker bounds each queue to a wait of a few seconds.
var queuedPerWorker = [priorities]int{ForQuickAnswer: 512, ForHardAnswer: 64, ForHint: 16, ForAnalysis: 16}

// searchDeadline is a backstop: searches are meant to end by their node budget.
const searchDeadline = 3 * time.Second

// A worker is the memory for one search at a time: an engine for each variant,
// made when first needed.
type worker map[string]engine.Engine

// A Pool limits how many searches run at once, and so their CPU and memory.
type Pool struct {
	size    int
	mu      sync.Mutex
	idle    []worker
	waiting [priorities][]chan worker
	done    [priorities]Work
}

// Work is the account of one queue.
type Work struct {
	Priority Priority
	Waiting  int
	// Searches have ended since the start, and took Time in all.
	Searches int
	Time     time.Duration
}

// NewPool returns a pool of workers.
func NewPool(workers int) *Pool {
	p := &Pool{size: workers}
	for range workers {
		p.idle = append(p.idle, worker{})
	}
	return p
}

// Do waits for a worker and lends its engine to search. It returns [refusal.Busy] at
// once if the queue has no room, and ctx's error if ctx ends. A search that meets
// only the pool's own deadline counts as done. Nothing interrupts a search for a
// more urgent one: keep each to about one Hard move's work.
func (p *Pool) Do(ctx context.Context, priority Priority, v variant.Variant, search func(context.Context, engine.Engine) error) (err error) {
	if err := Spend(ctx, 1); err != nil {
		return err
	}
	w, err := p.acquire(ctx, priority)
	if err != nil {
		return err
	}
	defer p.release(w)
	defer func() {
		// A stored game that crashed the server would crash it again at every look.
		if cause := recover(); cause != nil {
			delete(w, v.ID)
			err = fmt.Errorf("a search panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	if w[v.ID] == nil {
		w[v.ID] = v.NewEngine()
	}
	defer p.count(priority, time.Now())
	limited, cancel := context.WithTimeout(ctx, searchDeadline)
	defer cancel()
	if err := search(limited, w[v.ID]); err != nil {
		return err
	}
	return ctx.Err()
}

func (p *Pool) count(priority Priority, began time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done[priority].Searches++
	p.done[priority].Time += time.Since(began)
}

// Work returns the account of every queue.
func (p *Pool) Work() []Work {
	p.mu.Lock()
	defer p.mu.Unlock()
	work := p.done
	for priority := range priorities {
		work[priority].Priority, work[priority].Waiting = priority, len(p.waiting[priority])
	}
	return work[:]
}

// Full reports whether a queue has reached its bound.
func (p *Pool) Full(priority Priority) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.waiting[priority]) >= p.bound(priority)
}

func (p *Pool) bound(priority Priority) int { return p.size * queuedPerWorker[priority] }

// room is more than the bound for answers. Those whose moves were accepted just
// before the queue filled must get in, or a flood would keep them out for good.
func (p *Pool) room(priority Priority) int {
	if priority <= ForHardAnswer {
		return 4 * p.bound(priority)
	}
	return p.bound(priority)
}

func (p *Pool) acquire(ctx context.Context, priority Priority) (worker, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		w := p.idle[last] // the most recently used, so a quiet server fills only one
		p.idle = p.idle[:last]
		return w, nil
	}
	if len(p.waiting[priority]) >= p.room(priority) {
		p.mu.Unlock()
		return nil, refusal.Busy
	}
	turn := make(chan worker, 1)
	p.waiting[priority] = append(p.waiting[priority], turn)
	p.mu.Unlock()

	select {
	case w := <-turn:
		return w, nil
	case <-ctx.Done():
		if !p.withdraw(priority, turn) {
			p.release(<-turn)
		}
		return nil, ctx.Err()
	}
}

// withdraw leaves a queue, unless a worker has been handed over already.
func (p *Pool) withdraw(priority Priority, turn chan worker) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.Index(p.waiting[priority], turn)
	if i >= 0 {
		p.waiting[priority] = slices.Delete(p.waiting[priority], i, i+1)
	}
	return i >= 0
}

func (p *Pool) release(w worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for priority, queue := range p.waiting {
		if len(queue) > 0 {
			queue[0] <- w
			p.waiting[priority] = queue[1:]
			return
		}
	}
	p.idle = append(p.idle, w)
}
