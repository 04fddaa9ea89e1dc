package play

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var (
	againstEasy = [2]game.Seat{{Player: "ann"}, {Level: engine.Easy}}
	againstHard = [2]game.Seat{{Player: "ann"}, {Level: engine.Hard}}
	byLink      = [2]game.Seat{{Player: "ann"}, {Player: "bob"}}
)

// must returns a value, and stops the test if it comes with an error.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// serve starts a service of one worker, which closes db when the test ends.
func serve(t *testing.T, db *store.Store) *Service {
	s := New(db, nodetest.Hub(t, db), workers.NewPool(1), nodetest.Log(t))
	t.Cleanup(s.Close)
	return s
}

func alone(t *testing.T) *Service { return serve(t, nodetest.SQLite(t, t.TempDir())) }

func classic(t *testing.T, moves string, seats [2]game.Seat) store.Game {
	return store.Game{ID: NewID(), Game: game.New(must(game.Replay(must(variant.Lookup("classic"))(t), "", moves))(t), seats)}
}

func byAnn(g store.Game) Request {
	return Request{ID: g.ID, Player: "ann", Version: strconv.Itoa(g.Version)}
}

// settled returns a game once no service has an answer in progress. It does not look.
func settled(t *testing.T, id string, services ...*Service) store.Game {
	t.Helper()
	for _, s := range services {
		nodetest.Eventually(t, "the answers end", func() bool {
			s.mu.Lock()
			defer s.mu.Unlock()
			return len(s.replies) == 0
		})
	}
	return must(services[0].store.Load(t.Context(), id))(t)
}

func searches(s *Service) (n int) {
	for _, work := range s.pool.Work() {
		n += work.Searches
	}
	return n
}

func TestOnlyOneOfManyPostsLands(t *testing.T) {
	s := alone(t)
	g := must(s.add(t.Context(), classic(t, "", byLink)))(t)
	var posts sync.WaitGroup
	errs := make([]error, 9)
	for i := range errs {
		posts.Go(func() { _, errs[i] = s.Act(t.Context(), byAnn(g), Move(strconv.Itoa(i+1))) })
	}
	posts.Wait()
	g = settled(t, g.ID, s)
	for i, err := range errs {
		if landed := g.History.String() == strconv.Itoa(i+1); landed != (err == nil) || !landed && !errors.Is(err, refusal.Stale) {
			t.Errorf("move %d got %v, and the game is %q", i+1, err, g.History)
		}
	}
}

func TestAnswerIsSearchedOnceAndPauses(t *testing.T) {
	s := alone(t)
	release := occupy(t, s.pool)
	g := must(s.add(t.Context(), classic(t, "5", againstEasy)))(t)
	for range 20 {
		must(s.Look(t.Context(), g.ID))(t)
	}
	release()
	answered := settled(t, g.ID, s)
	if answered.Cursor != 2 || !answered.Answered || searches(s) != 2 { // one was occupy's
		t.Errorf("the game is %q after %d searches", answered.History, searches(s))
	}
	if waited := answered.Updated.Sub(g.Updated); waited < pause-time.Millisecond {
		t.Errorf("answered after %v", waited)
	}
}

func TestUndoDropsTheAnswer(t *testing.T) {
	s := alone(t)
	release := occupy(t, s.pool)
	g := must(s.add(t.Context(), classic(t, "5", againstEasy)))(t)
	must(s.Undo(t.Context(), byAnn(g)))(t)
	release()
	if g = settled(t, g.ID, s); g.Cursor != 0 || g.History.Len() != 1 {
		t.Errorf("%d moves stand, of %q", g.Cursor, g.History)
	}
}

func TestLookResumesAnAbandonedAnswer(t *testing.T) {
	dir := t.TempDir()
	first := serve(t, nodetest.SQLite(t, dir))
	occupy(t, first.pool)
	g := must(first.add(t.Context(), classic(t, "5", againstEasy)))(t)
	first.Close()

	second := serve(t, nodetest.SQLite(t, dir))
	if g = must(second.Look(t.Context(), g.ID))(t); !g.ComputerToMove() {
		t.Fatal("a closed service answered")
	}
	if g = settled(t, g.ID, second); g.Cursor != 2 {
		t.Errorf("the game is %q", g.History)
	}
}

func TestFullQueueRefusesMovesButAnswersEveryGame(t *testing.T) {
	s := alone(t)
	release := occupy(t, s.pool)
	fresh := must(s.add(t.Context(), classic(t, "", againstHard)))(t)
	var waiting []store.Game
	for range 64 + 3 { // a few more than the queue's bound
		g := must(s.store.Insert(t.Context(), classic(t, "5", againstHard)))(t)
		waiting = append(waiting, must(s.Look(t.Context(), g.ID))(t))
	}
	nodetest.Eventually(t, "every answer has its place in the queue", func() bool { return s.pool.Work()[workers.ForHardAnswer].Waiting == len(waiting) })

	if _, err := s.Act(t.Context(), byAnn(fresh), Move("5")); !errors.Is(err, refusal.Busy) {
		t.Errorf("a move on Hard got %v", err)
	}
	must(s.add(t.Context(), classic(t, "5", againstEasy)))(t)
	release()
	for _, g := range waiting {
		if g = settled(t, g.ID, s); g.Cursor != 2 {
			t.Fatalf("a game was left at %q", g.History)
		}
	}
	if g := settled(t, fresh.ID, s); g.Cursor != 0 {
		t.Errorf("the refused move was saved: %q", g.History)
	}
}

func TestAllowanceCoversOnlySearches(t *testing.T) {
	s, spent := alone(t), errors.New("spent")
	ctx := workers.WithAllowance(t.Context(), func(int) error { return spent })
	g := must(s.add(ctx, classic(t, "", againstEasy)))(t)
	if _, err := s.Act(ctx, byAnn(g), Move("5")); !errors.Is(err, spent) {
		t.Errorf("a move against the computer got %v", err)
	}
	if _, _, err := s.Hint(ctx, byAnn(g)); !errors.Is(err, spent) {
		t.Errorf("a hint got %v", err)
	}
	g = must(s.add(ctx, classic(t, "", byLink)))(t)
	must(s.Act(ctx, byAnn(g), Move("5")))(t)
}

// occupy takes a worker until release is called or the test ends.
func occupy(t *testing.T, p *workers.Pool) (release func()) {
	ctx, cancel := context.WithCancel(t.Context())
	taken := make(chan struct{})
	go func() {
		_ = p.Do(ctx, workers.ForHint, variant.Default(), func(context.Context, engine.Engine) error {
			close(taken)
			<-ctx.Done()
			return nil
		})
	}()
	<-taken
	return cancel
}
