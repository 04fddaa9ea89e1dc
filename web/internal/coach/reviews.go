// Package coach runs what helps a player improve: reviews computed in the
// background, analysis, and puzzles matched to a player's results.
package coach

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

const (
	// busyPause is how long a review stands back when its queue has no room at all.
	busyPause = 250 * time.Millisecond
	// reviewCost is how many searches a review counts as against a player's limit.
	reviewCost = 10
	// failureKept lets a page that polls see a failure, rather than start again for ever.
	failureKept = 5 * time.Second
	// lineLength is as much of a line as a review keeps: enough to play out most forced wins.
	lineLength = 24
)

// Reviews computes each game's review once. It is safe for concurrent use.
type Reviews struct {
	store *store.Store
	pool  *workers.Pool

	// life ends at Close, and with it the reviews in progress.
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup
	mu      sync.Mutex
	jobs    map[subject]*job
}

type subject struct {
	id      string
	version int
}

type job struct {
	judged atomic.Int32
	done   chan struct{}
	err    error // set before done is closed
}

// NewReviews returns a service that searches in pool at the lowest priority. Reviews
// take turns there a position at a time, so each shows progress from the start.
func NewReviews(s *store.Store, pool *workers.Pool) *Reviews {
	life, end := context.WithCancel(context.Background())
	return &Reviews{store: s, pool: pool, life: life, end: end, jobs: map[subject]*job{}}
}

// Close abandons the reviews in progress: the next look starts them again.
func (r *Reviews) Close() {
	r.mu.Lock()
	r.end()
	r.mu.Unlock()
	r.running.Wait()
}

// Progress is a review, or how far it has come.
type Progress struct {
	Judged, Positions int
	// Review is nil until every position is judged.
	Review *review.Review
}

// Get returns the review of the moves that stand in a game. It starts the work
// if need be, and waits for it no longer than patience. A game with no moves has no review.
func (r *Reviews) Get(ctx context.Context, g store.Game, patience time.Duration) (Progress, error) {
	switch {
	case !g.Policy().Help:
		return Progress{}, refusal.New("no-review-yet")
	case g.Cursor == 0:
		return Progress{}, nil
	}
	h := g.Played()
	progress := Progress{Positions: review.Positions(h)}
	lines, err := r.store.Review(ctx, g.ID, h)
	if err == nil && lines == nil {
		var j *job
		if j, err = r.start(ctx, g); err != nil {
			return progress, err
		}
		select {
		case <-ctx.Done():
			return progress, ctx.Err()
		case <-time.After(patience):
			progress.Judged = int(j.judged.Load())
			return progress, nil
		case <-j.done:
		}
		if err = j.err; err == nil {
			lines, err = r.store.Review(ctx, g.ID, h)
		}
	}
	if err != nil || lines == nil { // without lines, the game has changed or gone meanwhile
		return progress, err
	}
	finished, err := review.New(h, lines)
	progress.Judged, progress.Review = len(lines), &finished
	return progress, err
}

func (r *Reviews) start(ctx context.Context, g store.Game) (*job, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := subject{g.ID, g.Version}
	if j := r.jobs[key]; j != nil {
		return j, nil
	}
	if r.life.Err() != nil {
		return nil, refusal.Busy
	}
	if err := r.pool.Admit(ctx, workers.ForReview); err != nil {
		return nil, err
	}
	if err := workers.Spend(ctx, reviewCost); err != nil {
		return nil, err
	}
	j := &job{done: make(chan struct{})}
	r.jobs[key] = j
	r.running.Go(func() {
		j.err = r.compute(workers.WithAsker(r.life, workers.AskerOf(ctx)), g.ID, g.Played(), j)
		if j.err == nil {
			r.forget(key)
		} else {
			time.AfterFunc(failureKept, func() { r.forget(key) })
		}
		close(j.done)
	})
	return j, nil
}

func (r *Reviews) forget(key subject) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.jobs, key)
}

func (r *Reviews) compute(ctx context.Context, id string, h game.History, j *job) error {
	// Another job may have finished since the caller looked.
	lines, err := r.store.Review(ctx, id, h)
	if err != nil || lines != nil {
		return err
	}
	for len(lines) < review.Positions(h) {
		var line engine.Line
		err := r.pool.Do(ctx, workers.ForReview, h.Variant(), func(ctx context.Context, e engine.Engine) (err error) {
			line, err = review.Judge(ctx, e, h.Position(len(lines)))
			return err
		})
		switch {
		case errors.Is(err, refusal.Busy) && ctx.Err() == nil:
			time.Sleep(busyPause)
		case err != nil:
			return err
		default:
			line.Moves = line.Moves[:min(len(line.Moves), lineLength)]
			lines = append(lines, line)
			j.judged.Add(1)
		}
	}
	return r.store.SaveReview(ctx, id, h, lines)
}
