package play

import (
	"errors"
	"testing"
	"time"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

func node(t *testing.T, url string) *Service {
	return serve(t, nodetest.Postgres(t, url))
}

func woken(changed <-chan *live.Wakeup) bool {
	select {
	case <-changed:
		return true
	default:
		return false
	}
}

// inTouch waits until each node hears the other.
func inTouch(t *testing.T, a, b *Service) {
	id := NewID()
	a.hub.Arrive(id, "a")
	b.hub.Arrive(id, "b")
	nodetest.Eventually(t, "the nodes meet", func() bool { return a.hub.Present(id, "b") && b.hub.Present(id, "a") })
}

func TestNodesShareMovesAndPresence(t *testing.T) {
	url := pgtest.Database(t)
	a := node(t, url)
	g := must(a.add(t.Context(), classic(t, "", byLink)))(t)
	stop := a.hub.Arrive(g.ID, "ann")
	b := node(t, url)
	nodetest.Eventually(t, "a new node learns who is present", func() bool { return b.hub.Present(g.ID, "ann") })
	inTouch(t, a, b)

	changed, _ := b.hub.Watch(g.ID)
	must(a.Act(t.Context(), byAnn(g), Move("5")))(t)
	nodetest.Eventually(t, "the move is announced", func() bool { return woken(changed) })
	stop()
	nodetest.Eventually(t, "ann leaves", func() bool { return !b.hub.Present(g.ID, "ann") })
}

func TestOneNodeAnswers(t *testing.T) {
	url := pgtest.Database(t)
	a, b := node(t, url), node(t, url)

	// The other node's worker is held, so that it cannot take over on a slow machine.
	release := occupy(t, b.pool)
	g := must(a.add(t.Context(), classic(t, "5", againstEasy)))(t)
	must(b.Look(t.Context(), g.ID))(t)
	if time.Since(g.Updated) < takeover && b.pool.Work()[workers.ForQuickAnswer].Waiting > 0 {
		t.Error("the other node did not stand by")
	}
	settled(t, g.ID, a)
	release()
	if g = settled(t, g.ID, b); g.Cursor != 2 {
		t.Errorf("the game is %q", g.History)
	}

	g = must(a.add(t.Context(), classic(t, "5", againstEasy)))(t)
	b.AwaitReply(t.Context(), g)
	if g = settled(t, g.ID, a, b); g.Cursor != 2 || g.Revision != 1 {
		t.Errorf("after both nodes searched, the game is %q at revision %d", g.History, g.Revision)
	}

	occupy(t, a.pool)
	g = must(a.add(t.Context(), classic(t, "5", againstEasy)))(t)
	a.Close()
	must(b.Look(t.Context(), g.ID))(t)
	if g = settled(t, g.ID, b); g.Cursor != 2 {
		t.Errorf("after its node ended, the game is %q", g.History)
	}
}

func TestNodesRecoverWhenPostgresRestarts(t *testing.T) {
	cluster, url := pgtest.Shared(t), pgtest.Database(t)
	a, b := node(t, url), node(t, url)
	inTouch(t, a, b)
	release := occupy(t, a.pool)
	g := must(a.add(t.Context(), classic(t, "5", againstEasy)))(t)
	quiet, _ := b.hub.Watch(NewID())

	if err := cluster.Stop(); err != nil {
		t.Fatal(err)
	}
	release()
	_, err := a.Act(t.Context(), byAnn(g), Move("1"))
	if err == nil || errors.Is(err, store.ErrUncertain) {
		t.Errorf("without a database, a move got %v", err)
	}
	time.Sleep(pause) // so that saving the answer fails too
	woken(quiet)
	if err := cluster.Start(); err != nil {
		t.Fatal(err)
	}

	nodetest.Eventually(t, "every watcher is woken", func() bool { return woken(quiet) })
	inTouch(t, a, b)
	if g = settled(t, g.ID, a); g.Cursor != 2 {
		t.Errorf("the game is %q", g.History)
	}
}

func TestANodeActsOnWhatAnotherHasSavedSince(t *testing.T) {
	url := pgtest.Database(t)
	a, b := node(t, url), node(t, url)
	g := must(a.Act(t.Context(), byAnn(must(a.add(t.Context(), classic(t, "", byLink)))(t)), Move("5")))(t)
	must(b.Rename(t.Context(), g.ID, "bob", func() (string, error) { return "Bob", nil }))(t)
	g = must(a.Act(t.Context(), Request{ID: g.ID, Player: "bob", Version: "1"}, Move("1")))(t)
	must(b.Act(t.Context(), byAnn(g), Move("9")))(t)
	if _, err := a.Act(t.Context(), byAnn(g), Move("3")); !errors.Is(err, refusal.Stale) {
		t.Errorf("a move on the version that the node remembers got %v", err)
	}
	if g = settled(t, g.ID, a); g.History.String() != "5 1 9" || g.Seats[1].Name != "Bob" {
		t.Errorf("the game is %q, with %+v", g.History, g.Seats)
	}
}
