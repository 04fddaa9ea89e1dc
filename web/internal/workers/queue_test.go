package workers

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

// unused stands for a variant, in searches that only take time.
var unused = variant.Variant{NewEngine: func() engine.Engine { return nil }}

// search takes a worker for d, in a synctest bubble, and reports whether its last run was whole.
func search(ctx context.Context, p *Pool, asker Asker, priority Priority, d time.Duration) (whole bool, err error) {
	err = p.Do(WithAsker(ctx, asker), priority, unused, func(ctx context.Context, _ engine.Engine) error {
		select {
		case <-time.After(d):
			whole = true
		case <-ctx.Done():
			whole = false
		}
		return nil
	})
	return whole, err
}

// flood keeps so many Hard searches of a length in the pool until the test ends,
// and returns the time that they have had.
func flood(t *testing.T, p *Pool, searches int, d time.Duration, asker func(i int) Asker) (had func() time.Duration) {
	done := make(chan struct{}, 1<<20)
	for i := range searches {
		go func() {
			for t.Context().Err() == nil {
				if whole, err := search(t.Context(), p, asker(i), ForHardAnswer, d); err == nil && !whole {
					t.Error("a search that was cut short passed for done")
				}
				done <- struct{}{}
			}
		}()
	}
	return func() time.Duration { return time.Duration(len(done)) * d }
}

func TestAFloodDelaysNobodyElse(t *testing.T) {
	for name, script := range map[string]func(int) Asker{
		"without cookies, from elsewhere":   func(int) Asker { return Asker{Address: "elsewhere"} },
		"with many cookies, from elsewhere": func(i int) Asker { return Asker{"elsewhere", fmt.Sprint(i)} },
		"without cookies, from the school":  func(int) Asker { return Asker{Address: "school"} },
	} {
		synctest.Test(t, func(t *testing.T) {
			p := NewPool(2)
			had := flood(t, p, 400, 45*time.Millisecond, script)
			time.Sleep(5 * time.Second)
			ann := Asker{"school", "ann"}
			for i := range 40 {
				priority, d := Priority(i%4), time.Duration(1+i%4*30)*time.Millisecond
				began := time.Now()
				if err := p.Admit(WithAsker(t.Context(), ann), priority); err != nil {
					t.Errorf("%s: %v is refused: %v", name, priority, err)
				}
				if _, err := search(t.Context(), p, ann, priority, d); err != nil || time.Since(began) > 2*d {
					t.Errorf("%s: %v of %v took %v: %v", name, priority, d, time.Since(began), err)
				}
				time.Sleep(time.Second)
			}
			if had() < 45*time.Second {
				t.Errorf("%s: the flood had only %v in 47 s", name, had())
			}
		})
	}
}

func TestTimeIsSharedByAddressThenPlayerWhateverTheirSearchesCost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(1)
		as := func(address, player string) func(int) Asker { return func(int) Asker { return Asker{address, player} } }
		home := flood(t, p, 2, 5*time.Millisecond, as("home", "ann"))
		greedy := flood(t, p, 20, 50*time.Millisecond, as("school", "bob"))
		modest := flood(t, p, 2, 10*time.Millisecond, as("school", "cy"))
		time.Sleep(200 * time.Second)
		for i, c := range [][2]time.Duration{{home(), 100 * time.Second}, {greedy(), 50 * time.Second}, {modest(), 50 * time.Second}} {
			if had, share := c[0], c[1]; had < share*2/3 || had > share*4/3 {
				t.Errorf("asker %d had %v, and their share is %v", i, had, share)
			}
		}
	})
}

func TestAFullQueueRefusesItsSourceFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(1)
		occupy(t, p)
		allowed := WithAllowance(t.Context(), func(int) error { return nil })
		for _, c := range []struct {
			asker   func(i int) Asker
			room    int
			refusal error
		}{
			{func(int) Asker { return Asker{Address: "school"} }, 16, refusal.TooFast},
			{func(i int) Asker { return Asker{"school", fmt.Sprint(i)} }, 15, refusal.Busy},
			{func(i int) Asker { return Asker{Address: fmt.Sprint(i)} }, 15, refusal.Busy},
		} {
			for i := range c.room {
				go func() {
					if _, err := search(allowed, p, c.asker(i), ForHint, 0); refusal.Code(err) != "" {
						t.Errorf("%+v was refused: %v", c.asker(i), err)
					}
				}()
				synctest.Wait()
			}
			if _, err := search(allowed, p, c.asker(c.room), ForHint, 0); !errors.Is(err, c.refusal) {
				t.Errorf("%+v got %v, want %v", c.asker(c.room), err, c.refusal)
			}
		}
	})
}

func TestAccountsAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(1)
		for i := range 100 {
			_, _ = search(t.Context(), p, Asker{fmt.Sprint(i), "ann"}, ForHint, time.Second)
			time.Sleep(time.Minute)
		}
		if kept := len(p.queue.addresses) + len(p.queue.players); kept > 2 {
			t.Errorf("%d accounts are kept", kept)
		}
	})
}

func TestChoresRunOneAtATimeAndHoldUpNoSearch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := NewPool(2), time.Now()
		var chores sync.WaitGroup
		for range 10 {
			chores.Go(func() { _ = p.Chore(t.Context(), func() error { time.Sleep(time.Second); return nil }) })
		}
		synctest.Wait()
		if _, err := search(t.Context(), p, Asker{}, ForHint, 0); err != nil || time.Since(began) > 0 {
			t.Errorf("a hint waited %v: %v", time.Since(began), err)
		}
		if chores.Wait(); time.Since(began) != 10*time.Second || p.Work()[forChore].Searches != 10 {
			t.Errorf("the chores took %v, and count as %+v", time.Since(began), p.Work()[forChore])
		}
	})
}

func TestAGreedyPlayerHasEveryWorkerOnlyWhileAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(2)
		had := flood(t, p, 10, 50*time.Millisecond, func(int) Asker { return Asker{} })
		for i, want := range []time.Duration{2, 1, 1, 2} {
			switch i {
			case 1:
				_, _ = search(t.Context(), p, Asker{Player: "ann"}, ForHint, 80*time.Millisecond)
			case 3:
				time.Sleep(time.Minute)
			}
			before := had()
			time.Sleep(5 * time.Second)
			if workers := (had() - before).Round(5*time.Second) / (5 * time.Second); workers != want {
				t.Errorf("in spell %d the flood had %d workers, want %d", i, workers, want)
			}
		}
	})
}
