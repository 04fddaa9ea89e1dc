package play

import (
	"errors"
	"slices"
	"testing"
	"time"

	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/store"
)

func node(t *testing.T, url string) *Service {
	return serve(t, must(store.OpenPostgres(t.Context(), url))(t))
}

// inTouch waits until each node hears the other.
func inTouch(t *testing.T, a, b *Service) {
	id := NewID()
	a.Watch(id, "a")
	b.Watch(id, "b")
	eventually(t, "the nodes meet", func() bool { return a.Present(id, "b") && b.Present(id, "a") })
}

func TestNodesShareMovesAndPresence(t *testing.T) {
	url := pgtest.Database(t)
	a := node(t, url)
	g := must(a.Create(t.Context(), classic(t, "", byLink)))(t)
	_, stop := a.Watch(g.ID, "ann")
	b := node(t, url)
	eventually(t, "a new node learns who is present", func() bool { return b.Present(g.ID, "ann") })
	inTouch(t, a, b)

	changed, _ := b.Watch(g.ID, "")
	must(a.Act(t.Context(), byAnn(g), Move("5")))(t)
	eventually(t, "the move is announced", func() bool { return woken(changed) })
	stop()
	eventually(t, "ann leaves", func() bool { return !b.Present(g.ID, "ann") })
}

func TestOneNodeAnswers(t *testing.T) {
	url := pgtest.Database(t)
	a, b := node(t, url), node(t, url)

	// The other node's worker is held, so that it cannot take over on a slow machine.
	release := occupy(t, b.Pool)
	g := must(a.Create(t.Context(), classic(t, "5", againstEasy)))(t)
	must(b.Look(t.Context(), g.ID))(t)
	if time.Since(g.Updated) < takeover && b.Pool.Work()[ForQuickAnswer].Waiting > 0 {
		t.Error("the other node did not stand by")
	}
	settled(t, g.ID, a)
	release()
	if g = settled(t, g.ID, b); g.Cursor != 2 {
		t.Errorf("the game is %q", g.History)
	}

	g = must(a.Create(t.Context(), classic(t, "5", againstEasy)))(t)
	b.AwaitAnswer(t.Context(), g)
	if g = settled(t, g.ID, a, b); g.Cursor != 2 || g.Revision != 1 {
		t.Errorf("after both nodes searched, the game is %q at revision %d", g.History, g.Revision)
	}

	occupy(t, a.Pool)
	g = must(a.Create(t.Context(), classic(t, "5", againstEasy)))(t)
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
	release := occupy(t, a.Pool)
	g := must(a.Create(t.Context(), classic(t, "5", againstEasy)))(t)
	quiet, _ := b.Watch(NewID(), "")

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

	eventually(t, "every watcher is woken", func() bool { return woken(quiet) })
	inTouch(t, a, b)
	if g = settled(t, g.ID, a); g.Cursor != 2 {
		t.Errorf("the game is %q", g.History)
	}
}

func TestNoticesSurviveSplitting(t *testing.T) {
	var sent, heard []notice
	for range 1000 {
		sent = append(sent, notice{attending, attendance{NewID(), NewID()}}, notice{changed, attendance{game: NewID()}})
	}
	for _, message := range encode("node", sent) {
		from, notices := decode(message)
		if from != "node" || len(message) > store.MaxMessage {
			t.Fatalf("%d bytes from %q", len(message), from)
		}
		heard = append(heard, notices...)
	}
	if !slices.Equal(heard, sent) {
		t.Error("the notices changed on the way")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("node\nattending game ann\nleft game ann\nchanged game \nrejoined  \nlater release")
	f.Fuzz(func(t *testing.T, message string) {
		from, notices := decode(message)
		var again []notice
		for _, m := range encode(from, notices) {
			_, part := decode(m)
			again = append(again, part...)
		}
		if !slices.Equal(again, notices) {
			t.Errorf("%q became %q", notices, again)
		}
		relay{node: "me", hub: newHub()}.hear(message)
	})
}
