package live

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/uttt/web/internal/store"
)

func woken(changed <-chan *Wakeup) bool {
	select {
	case <-changed:
		return true
	default:
		return false
	}
}

func TestChangesMergeAndReachOnlyTheirGame(t *testing.T) {
	h := newHub()
	mine, _ := h.Watch("mine")
	other, _ := h.Watch("other")
	for range 100 {
		h.Notify("mine", nil)
	}
	if !woken(mine) || woken(mine) || woken(other) {
		t.Error("want one signal, for the game that changed")
	}
}

func TestASlowWatcherSkipsToTheNewestChange(t *testing.T) {
	h := newHub()
	quick, _ := h.Watch("game")
	slow, _ := h.Watch("game")
	h.Notify("game", nil)
	first := <-quick
	h.Notify("game", nil)
	if second := <-quick; second == first || <-slow != second {
		t.Error("want both watchers to share the second change")
	}
}

func TestAMergedWakeupCarriesNoGame(t *testing.T) {
	h := newHub()
	changed, _ := h.Watch("game")
	h.Notify("game", &store.Game{Revision: 1})
	if saved := (<-changed).Saved; saved == nil || saved.Revision != 1 {
		t.Errorf("a lone wake-up carries %v", saved)
	}
	h.Notify("game", &store.Game{Revision: 3})
	h.Notify("game", &store.Game{Revision: 2}) // saves can be announced out of order
	if saved := (<-changed).Saved; saved != nil {
		t.Errorf("the watcher would stay at revision %d", saved.Revision)
	}
}

func TestReloadingIsNotLeaving(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub()
		friend, stopFriend := h.Watch("game")
		stop := h.Arrive("game", "ann")
		if !woken(friend) || !h.Present("game", "ann") {
			t.Error("the arrival was missed")
		}
		stop()
		time.Sleep(absence / 2)
		stop = h.Arrive("game", "ann")
		time.Sleep(2 * absence)
		if woken(friend) || !h.Present("game", "ann") {
			t.Error("the reload showed")
		}
		stop()
		time.Sleep(2 * absence)
		if !woken(friend) || h.Present("game", "ann") {
			t.Error("the departure was missed")
		}
		if stopFriend(); len(h.watchers)+len(h.here)+len(h.news) > 0 {
			t.Errorf("left behind: %+v", h)
		}
	})
}

func TestPlayersOfASilentNodeLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub()
		ann := attendance{"game", "ann"}
		h.hear("a", notice{attending, ann})
		h.hear("b", notice{attending, ann})
		friend, _ := h.Watch("game")
		h.hear("b", notice{left, ann})
		for range 10 {
			time.Sleep(renewal)
			h.renew(time.Now().Add(-lease))
			h.hear("a", notice{attending, ann})
		}
		if woken(friend) || !h.Present("game", "ann") {
			t.Error("ann left while a node still had her")
		}
		time.Sleep(lease + renewal)
		h.renew(time.Now().Add(-lease))
		if !woken(friend) || len(h.elsewhere) > 0 {
			t.Error("ann outlived her node")
		}
	})
}

func TestWatchersLookAgainWhenANodeFallsSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub()
		changed, _ := h.Watch("game")
		relay{node: "me", hub: h}.hear("other")
		for _, test := range []struct {
			after time.Duration
			wakes bool
		}{{renewal, false}, {lease, true}, {lease, false}} {
			time.Sleep(test.after)
			if h.renew(time.Now().Add(-lease)); woken(changed) != test.wakes {
				t.Errorf("after another %v, woken is %v", test.after, !test.wakes)
			}
		}
	})
}

func TestEachPlayerCountsOnceWhereverTheyAre(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub()
		leave := h.Arrive(Online, "ann")
		h.hear("other", notice{attending, attendance{Online, "ann"}})
		h.hear("other", notice{attending, attendance{Online, "bob"}})
		h.Visit(Online, "cat")
		if ann, dan := h.Others(Online, "ann"), h.Others(Online, "dan"); ann != 2 || dan != 3 {
			t.Errorf("ann sees %d others and dan %d", ann, dan)
		}
		leave()
		time.Sleep(stay + time.Second)
		if h.renew(time.Now().Add(-lease)); len(h.players)+len(h.visits) > 0 {
			t.Errorf("left behind: %+v", h)
		}
	})
}

func TestVisitsLastUntilAStreamTakesOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub()
		h.Visit("room", "ann")
		changed, _ := h.Watch("another", "room")
		for range 5 {
			time.Sleep(stay - time.Second)
			h.Visit("room", "ann")
		}
		if woken(changed) || !h.Present("room", "ann") {
			t.Error("ann left between two visits")
		}
		h.Arrive("room", "ann")()
		time.Sleep(absence + time.Second)
		if !woken(changed) || h.Present("room", "ann") {
			t.Error("the visit outlasted the stream")
		}
	})
}

func TestAbsenceCountsFromLeavingOrFromRejoining(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub()
		want := func(d time.Duration) {
			t.Helper()
			if got := h.AbsentFor("game", "ann"); got != d {
				t.Errorf("absent for %v, want %v", got, d)
			}
		}
		leave := h.Arrive("game", "ann")
		time.Sleep(time.Hour)
		want(0)
		leave()
		time.Sleep(30 * time.Second)
		want(30 * time.Second)
		h.rejoin()
		time.Sleep(2 * time.Minute)
		want(2 * time.Minute)
		h.Arrive("game", "bob")()
		if time.Sleep(2 * absence); h.Present("game", "bob") || len(h.departures) != 1 {
			t.Errorf("departures are kept: %v", h.departures)
		}
	})
}

func TestAPacedWatcherRestsLongerInACrowd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for crowd, pause := range map[int]time.Duration{1: shortestPause, 100: 2 * time.Second} {
			h := newHub()
			for range crowd - 1 {
				h.Watch("room")
			}
			changed, began := h.Pace(t.Context(), "room"), time.Now()
			for _, want := range []time.Duration{0, pause} {
				h.Notify("room", nil)
				if <-changed; time.Since(began) != want {
					t.Errorf("among %d, a change came after %v, want %v", crowd, time.Since(began), want)
				}
			}
		}
	})
}

func TestAWatcherBesideAGameHearsOfAllButItsSaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub()
		changed := h.PaceBeside(t.Context(), "open", "player")
		for saved, want := range map[*store.Game]int{{ID: "open"}: 0, {ID: "other"}: 1, nil: 1} {
			if h.Notify("player", saved); len(changed) != want {
				t.Errorf("%d changes after saving %v, want %d", len(changed), saved, want)
			}
			for len(changed) > 0 {
				<-changed
			}
			time.Sleep(2 * shortestPause)
		}
	})
}
