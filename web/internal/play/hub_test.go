package play

import (
	"testing"
	"testing/synctest"
	"time"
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
	s := &Service{hub: newHub()}
	mine, _ := s.Watch("mine", "")
	other, _ := s.Watch("other", "")
	for range 100 {
		s.hub.notify("mine")
	}
	if !woken(mine) || woken(mine) || woken(other) {
		t.Error("want one signal, for the game that changed")
	}
}

func TestASlowWatcherSkipsToTheNewestChange(t *testing.T) {
	s := &Service{hub: newHub()}
	quick, _ := s.Watch("game", "")
	slow, _ := s.Watch("game", "")
	s.hub.notify("game")
	first := <-quick
	s.hub.notify("game")
	if second := <-quick; second == first || <-slow != second {
		t.Error("want both watchers to share the second change")
	}
}

func TestReloadingIsNotLeaving(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &Service{hub: newHub()}
		friend, stopFriend := s.Watch("game", "")
		_, stop := s.Watch("game", "ann")
		if !woken(friend) || !s.Present("game", "ann") {
			t.Error("the arrival was missed")
		}
		stop()
		time.Sleep(absence / 2)
		_, stop = s.Watch("game", "ann")
		time.Sleep(2 * absence)
		if woken(friend) || !s.Present("game", "ann") {
			t.Error("the reload showed")
		}
		stop()
		time.Sleep(2 * absence)
		if !woken(friend) || s.Present("game", "ann") {
			t.Error("the departure was missed")
		}
		if stopFriend(); len(s.hub.watchers)+len(s.hub.here)+len(s.hub.news) > 0 {
			t.Errorf("left behind: %+v", s.hub)
		}
	})
}

func TestPlayersOfASilentNodeLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &Service{hub: newHub()}
		ann := attendance{"game", "ann"}
		s.hub.hear("a", notice{attending, ann})
		s.hub.hear("b", notice{attending, ann})
		friend, _ := s.Watch("game", "")
		s.hub.hear("b", notice{left, ann})
		for range 10 {
			time.Sleep(renewal)
			s.hub.renew(time.Now().Add(-lease))
			s.hub.hear("a", notice{attending, ann})
		}
		if woken(friend) || !s.Present("game", "ann") {
			t.Error("ann left while a node still had her")
		}
		time.Sleep(lease + renewal)
		s.hub.renew(time.Now().Add(-lease))
		if !woken(friend) || len(s.hub.elsewhere) > 0 {
			t.Error("ann outlived her node")
		}
	})
}
