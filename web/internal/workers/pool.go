// Package workers is the pool that runs every search and other heavy work, so
// that they cannot starve pages of CPU or memory, nor one asker the others.
package workers

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

// searchDeadline is a backstop: searches are meant to end by their node budget.
const searchDeadline = 3 * time.Second

// A worker is the memory for one search at a time: an engine for each variant,
// made when first needed.
type worker map[string]engine.Engine

// A Pool limits how many searches run at once, and so their CPU and memory.
type Pool struct {
	mu    sync.Mutex
	idle  []worker
	queue queue
	// running are the jobs that have a worker and are not yet told to give it up, oldest first.
	running []*job
	done    [priorities]Work
	// chores have workers of their own, since nothing can cut one short.
	chores *Pool
}

// Work is the account of one queue.
type Work struct {
	Priority Priority
	Waiting  int
	// Searches have ended since the start, and took Time in all.
	Searches int
	Time     time.Duration
}

// NewPool returns a pool of so many workers for searches, and a quarter as many for chores.
func NewPool(workers int) *Pool {
	p := newPool(workers)
	p.chores = newPool(max(1, workers/4))
	return p
}

func newPool(workers int) *Pool {
	p := &Pool{queue: newQueue(workers)}
	for range workers {
		p.idle = append(p.idle, worker{})
	}
	return p
}

// Do waits for a worker and lends its engine to search. It refuses at once if the
// queue has no room, and returns ctx's error if ctx ends. A search that meets only
// the pool's own deadline counts as done. Keep each to about one Hard move's work.
//
// A search for an asker who has had far more than another may be cut short and
// called again later, so it should only assign its results.
func (p *Pool) Do(ctx context.Context, priority Priority, v variant.Variant, search func(context.Context, engine.Engine) error) error {
	if err := Spend(ctx, 1); err != nil {
		return err
	}
	return p.run(ctx, priority, func(ctx context.Context, w worker) error {
		e := w[v.ID]
		if e == nil {
			e = v.NewEngine()
		}
		delete(w, v.ID) // for good, if it panics
		err := search(ctx, e)
		w[v.ID] = e
		return err
	})
}

// Chore is [Pool.Do] for work that needs no engine, such as drawing a picture. It
// is called once, and is no search to an allowance.
func (p *Pool) Chore(ctx context.Context, work func() error) error {
	return p.chores.run(ctx, forChore, func(context.Context, worker) error { return work() })
}

// Admit returns the refusal, if any, for more work in a queue. It is for work that
// is promised now and asked for later: see [Priority.promised].
func (p *Pool) Admit(ctx context.Context, priority Priority) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.refusal(ctx, priority)
}

func (p *Pool) refusal(ctx context.Context, priority Priority) error {
	asker := AskerOf(ctx)
	switch {
	case !p.queue.full(asker, priority):
		return nil
	case limited(ctx) && p.queue.players[asker].waitingFor(priority) > p.queue.bound(priority)/2:
		return refusal.TooFast
	}
	return refusal.Busy
}

// promised work has room far past its queue's bound. What was admitted just before
// the queue filled must get in, or a flood would keep it out for good.
func (p Priority) promised() bool { return p <= ForHardAnswer || p == ForReview }

var errInterrupted = errors.New("interrupted")

func (p *Pool) run(ctx context.Context, priority Priority, work func(context.Context, worker) error) error {
	j, err := p.open(ctx, priority)
	if err != nil {
		return err
	}
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		j.close()
	}()
	for {
		if err := p.attempt(ctx, j, work); !errors.Is(err, errInterrupted) {
			return err
		}
		p.mu.Lock()
		p.enqueue(j)
		p.mu.Unlock()
	}
}

func (p *Pool) open(ctx context.Context, priority Priority) (*job, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !priority.promised() || p.queue.waiting[priority] >= 4*p.queue.bound(priority) {
		if err := p.refusal(ctx, priority); err != nil {
			return nil, err
		}
	}
	j := p.queue.open(AskerOf(ctx), priority)
	p.enqueue(j)
	return j, nil
}

// enqueue needs the lock.
func (p *Pool) enqueue(j *job) {
	p.queue.add(j)
	if p.dispatch(); len(j.turn) > 0 {
		return
	}
	for i, running := range slices.Backward(p.running) { // the newest has least to lose
		if running.yieldsTo(j) {
			running.interruptions++
			running.interrupt()
			p.running = slices.Delete(p.running, i, i+1)
			return
		}
	}
}

// attempt waits for the job's turn, and does its work.
func (p *Pool) attempt(ctx context.Context, j *job, work func(context.Context, worker) error) (err error) {
	var w worker
	select {
	case w = <-j.turn:
	case <-ctx.Done():
		p.mu.Lock()
		defer p.mu.Unlock()
		if !p.queue.remove(j) {
			p.release(j, <-j.turn)
		}
		return ctx.Err()
	}
	bounded, cancel := context.WithTimeout(ctx, searchDeadline)
	defer cancel()
	p.begin(j, cancel)
	defer func() {
		if interrupted := p.end(j, w); interrupted {
			err = errInterrupted
		}
		// A stored game that crashed the server would crash it again at every look.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a search panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := work(bounded, w); err != nil {
		return err
	}
	return ctx.Err()
}

func (p *Pool) begin(j *job, interrupt context.CancelFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	j.began, j.interrupt = time.Now(), interrupt
	p.running = append(p.running, j)
}

// end charges a job for its time, and frees its worker.
func (p *Pool) end(j *job, w worker) (interrupted bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	took := time.Since(j.began)
	j.address.used += took
	j.player.used += took
	p.done[j.priority].Time += took
	i := slices.Index(p.running, j)
	if i >= 0 {
		p.running = slices.Delete(p.running, i, i+1)
		p.done[j.priority].Searches++
	}
	p.release(j, w)
	return i < 0
}

// release needs the lock.
func (p *Pool) release(j *job, w worker) {
	j.player.running--
	p.idle = append(p.idle, w)
	p.dispatch()
}

// dispatch gives idle workers to waiting jobs, and needs the lock.
func (p *Pool) dispatch() {
	for last, w := range slices.Backward(p.idle) { // the most recently used, so a quiet server fills only one
		j := p.queue.next()
		if j == nil {
			return
		}
		j.player.running++
		j.turn <- w
		p.idle = p.idle[:last]
	}
}

// Work returns the account of each queue, by priority. Reviews count as analysis.
func (p *Pool) Work() []Work {
	work := p.accounts()
	work[forChore] = p.chores.accounts()[forChore]
	analysis, reviews := &work[ForAnalysis], work[ForReview]
	analysis.Waiting += reviews.Waiting
	analysis.Searches += reviews.Searches
	analysis.Time += reviews.Time
	return work[:ForReview]
}

func (p *Pool) accounts() [priorities]Work {
	p.mu.Lock()
	defer p.mu.Unlock()
	work := p.done
	for priority := range priorities {
		work[priority].Priority, work[priority].Waiting = priority, p.queue.waiting[priority]
	}
	return work
}
