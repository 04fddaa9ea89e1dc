// Package coach runs what helps a player improve: reviews computed in the
// background, analysis, and puzzles matched to a player's results.
package coach

import (
	"context"
	"errors"
	"strconv"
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
	// LineLength is as much of a line as a review keeps: enough to play out most forced wins.
	LineLength = 24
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
	jobs    map[string]*job

	imports recentImports
}

// A subject is a game to review, and where the engine's lines for it are kept.
type subject struct {
	key     string
	history game.History
	result  engine.Outcome
	// load returns nil until save has been called.
	load func(context.Context) ([]engine.Line, error)
	save func(context.Context, []engine.Line) error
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
	return &Reviews{store: s, pool: pool, life: life, end: end, jobs: map[string]*job{}}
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
	if !g.Policy().Help {
		return Progress{}, refusal.New("no-review-yet")
	}
	id, h := g.ID, g.Played()
	progress, err := r.get(ctx, subject{
		key: id + "@" + strconv.Itoa(g.Version), history: h, result: g.Outcome(),
		load: func(ctx context.Context) ([]engine.Line, error) { return r.store.Review(ctx, id, h) },
		save: func(ctx context.Context, lines []engine.Line) error { return r.store.SaveReview(ctx, id, h, lines) },
	}, patience)
	if err == nil && progress.Review != nil {
		err = r.summarise(ctx, &g, progress.Review)
	}
	return progress, err
}

func (r *Reviews) get(ctx context.Context, s subject, patience time.Duration) (Progress, error) {
	h := s.history
	if h.Len() == 0 {
		return Progress{}, nil
	}
	progress := Progress{Positions: review.Positions(h)}
	lines, err := s.load(ctx)
	if err == nil && lines == nil {
		var j *job
		if j, err = r.start(ctx, s); err != nil {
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
			lines, err = s.load(ctx)
		}
	}
	if err != nil || lines == nil { // without lines, the game has changed or gone meanwhile
		return progress, err
	}
	finished, err := review.New(h, lines)
	if s.result != engine.Ongoing {
		finished.TurningPoint = finished.TurningPointFor(h, s.result)
	}
	progress.Judged, progress.Review = len(lines), &finished
	return progress, err
}

func (r *Reviews) start(ctx context.Context, s subject) (*job, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := s.key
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
		j.err = r.compute(workers.WithAsker(r.life, workers.AskerOf(ctx)), s, j)
		if j.err == nil {
			r.forget(key)
		} else {
			time.AfterFunc(failureKept, func() { r.forget(key) })
		}
		close(j.done)
	})
	return j, nil
}

func (r *Reviews) forget(key string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.jobs, key)
}

func (r *Reviews) compute(ctx context.Context, s subject, j *job) error {
	// Another job may have finished since the caller looked.
	lines, err := s.load(ctx)
	if err != nil || lines != nil {
		return err
	}
	for len(lines) < review.Positions(s.history) {
		switch line, err := r.judge(ctx, workers.ForReview, s.history.Until(len(lines))); {
		case errors.Is(err, refusal.Busy) && ctx.Err() == nil:
			time.Sleep(busyPause)
		case err != nil:
			return err
		default:
			lines = append(lines, line)
			j.judged.Add(1)
		}
	}
	return s.save(ctx, lines)
}

// judge returns the best line at the end of a history.
func (r *Reviews) judge(ctx context.Context, priority workers.Priority, h game.History) (line engine.Line, err error) {
	err = r.pool.Do(ctx, priority, h.Variant(), func(ctx context.Context, e engine.Engine) (err error) {
		line, err = review.Judge(ctx, e, h.Last())
		return err
	})
	line.Moves = line.Moves[:min(len(line.Moves), LineLength)]
	return line, err
}
