package workers

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

func do(ctx context.Context, p *Pool, priority Priority, search func()) error {
	return p.Do(ctx, priority, variant.Default(), func(context.Context, engine.Engine) error {
		search()
		return nil
	})
}

// occupy takes a worker until release is called or the test ends.
func occupy(t *testing.T, p *Pool) (release func()) {
	ctx, cancel := context.WithCancel(t.Context())
	taken := make(chan struct{})
	go func() {
		_ = p.Do(ctx, ForHint, variant.Default(), func(context.Context, engine.Engine) error {
			close(taken)
			<-ctx.Done()
			return nil
		})
	}()
	<-taken
	return cancel
}

func TestPoolServesTheMostUrgentFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(1)
		release := occupy(t, p)
		var served []int
		for i, priority := range []Priority{ForAnalysis, ForHint, ForHardAnswer, ForQuickAnswer, ForHardAnswer} {
			go func() { _ = do(t.Context(), p, priority, func() { served = append(served, i) }) }()
			synctest.Wait()
		}
		release()
		synctest.Wait()
		if want := []int{3, 2, 4, 1, 0}; !slices.Equal(served, want) {
			t.Errorf("served %v, want %v", served, want)
		}
	})
}

func TestPoolRefusesPastItsBoundUntilWaitersLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(1)
		occupy(t, p)
		ctx, leave := context.WithCancel(t.Context())
		for range kinds[ForHint].perWorker {
			go func() { _ = do(ctx, p, ForHint, func() { t.Error("a cancelled search ran") }) }()
		}
		synctest.Wait()
		if err := do(ctx, p, ForHint, nil); !errors.Is(err, refusal.Busy) || p.Admit(ctx, ForHardAnswer) != nil {
			t.Errorf("got %v, and the answers' queue says %v", err, p.Admit(ctx, ForHardAnswer))
		}
		leave()
		synctest.Wait()
		if waiting := p.Work()[ForHint].Waiting; waiting != 0 {
			t.Errorf("%d still wait", waiting)
		}
	})
}

func TestPoolKeepsItsWorkersThroughCancellations(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(3)
		var running atomic.Int32
		var callers sync.WaitGroup
		for i := range 300 {
			callers.Go(func() {
				// Deadlines fall at the very moments that workers are handed over.
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i%40)*time.Millisecond)
				defer cancel()
				_ = do(ctx, p, ForQuickAnswer, func() {
					if running.Add(1) > 3 {
						t.Error("more searches than workers")
					}
					time.Sleep(time.Millisecond)
					running.Add(-1)
				})
			})
		}
		callers.Wait()
		if len(p.idle) != 3 {
			t.Errorf("%d workers are left", len(p.idle))
		}
	})
}

func TestPoolEndsARunawaySearch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(1)
		err := p.Do(t.Context(), ForHint, variant.Default(), func(ctx context.Context, _ engine.Engine) error {
			<-ctx.Done()
			return nil
		})
		if work := p.Work()[ForHint]; err != nil || work.Time != searchDeadline {
			t.Errorf("got %v after %v", err, work.Time)
		}
	})
}

func TestPoolSurvivesAPanic(t *testing.T) {
	p := NewPool(1)
	if err := do(t.Context(), p, ForHint, func() { panic("boom") }); err == nil || !strings.Contains(err.Error(), "boom") {
		t.Errorf("got %v", err)
	}
	if err := do(t.Context(), p, ForHint, func() {}); err != nil {
		t.Error(err)
	}
}
