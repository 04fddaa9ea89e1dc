package coach

import (
	"context"
	"errors"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newReviews(t *testing.T) *Reviews {
	r := NewReviews(nodetest.SQLite(t, t.TempDir()), workers.NewPool(1))
	t.Cleanup(r.Close)
	return r
}

func addGame(t *testing.T, r *Reviews, id, moves string) store.Game {
	t.Helper()
	v, err := variant.Lookup(id)
	check(t, err)
	h, err := game.Replay(v, "", moves)
	check(t, err)
	g, err := r.store.Insert(t.Context(), store.Game{ID: play.NewID(), Game: game.New(h, [2]game.Seat{{Player: "a"}, {Player: "a"}})})
	check(t, err)
	return g
}

// whileBusy runs f while a live game has the only worker.
func whileBusy(t *testing.T, r *Reviews, f func()) {
	t.Helper()
	check(t, r.pool.Do(t.Context(), workers.ForHardAnswer, variant.Default(), func(context.Context, engine.Engine) error {
		f()
		return nil
	}))
}

func TestAReviewIsComputedOnceForTheMovesThatStand(t *testing.T) {
	r := newReviews(t)
	g := addGame(t, r, "morris", "1 5 9 3 7 4 1-8")
	first, err := r.Get(t.Context(), g, time.Minute)
	check(t, err)
	whileBusy(t, r, func() {
		again, err := r.Get(t.Context(), g, 0)
		check(t, err)
		if again.Review == nil || again.Review.TurningPoint != 3 || again.Review.Accuracy != first.Review.Accuracy {
			t.Errorf("the stored review is %+v", again.Review)
		}
		check(t, g.Undo(engine.First))
		if undone, err := r.Get(t.Context(), g, 0); err != nil || undone.Review != nil {
			t.Errorf("the review outlived an undo: %+v, %v", undone, err)
		}
	})
}

func TestAReviewGoesWithItsGame(t *testing.T) {
	r := newReviews(t)
	g := addGame(t, r, "classic", "1 4 2 5 3")
	_, err := r.Get(t.Context(), g, time.Minute)
	check(t, err)
	check(t, r.store.Delete(t.Context(), g))
	if p, err := r.Get(t.Context(), g, time.Minute); err != nil || p.Review != nil {
		t.Errorf("a deleted game has the review %+v, %v", p.Review, err)
	}
}

func TestALiveGameGetsTheWorkerInTheMiddleOfAReview(t *testing.T) {
	r := newReviews(t)
	g := addGame(t, r, "ultimate", "9-5 5-7 7-3 3-8 8-4 4-2 2-6 6-6 6-8 8-1 1-4 4-1 1-7 7-1 1-6 6-3 3-7 7-8 8-8 8-6 6-7 7-6 6-9 9-2 2-8 8-7 7-2 2-1 1-8 8-5")
	var p Progress
	var err error
	for p.Judged == 0 {
		p, err = r.Get(t.Context(), g, time.Millisecond)
		check(t, err)
	}
	whileBusy(t, r, func() {
		if p, err = r.Get(t.Context(), g, 0); err != nil || p.Judged >= p.Positions {
			t.Errorf("the live game waited for %d of %d positions: %v", p.Judged, p.Positions, err)
		}
	})
}

func TestAFailedReviewIsReportedToTheNextLook(t *testing.T) {
	r := newReviews(t)
	g := addGame(t, r, "classic", "5")
	whileBusy(t, r, func() {
		_, err := r.Get(t.Context(), g, 0)
		check(t, err)
		r.Close()
	})
	if _, err := r.Get(t.Context(), g, time.Minute); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAClassThatOpensItsReviewsTogetherIsQueued(t *testing.T) {
	r := newReviews(t)
	var class []store.Game
	whileBusy(t, r, func() {
		for {
			g := addGame(t, r, "classic", "1 4 2 5 3")
			p, err := r.Get(t.Context(), g, 0)
			if errors.Is(err, refusal.Busy) {
				return
			}
			if check(t, err); p.Positions == 0 || len(class) > 100 {
				t.Fatalf("review %d got %+v", len(class), p)
			}
			class = append(class, g)
		}
	})
	if len(class) < 64 {
		t.Errorf("only %d reviews were queued", len(class))
	}
	for _, g := range class {
		if p, err := r.Get(t.Context(), g, time.Minute); p.Review == nil {
			t.Fatalf("a queued review ended as %+v, %v", p, err)
		}
	}
}
