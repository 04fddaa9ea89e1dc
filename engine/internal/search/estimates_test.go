package search

import (
	"slices"
	"testing"
)

func TestTheStoreTellsApartKeysThatShareASlot(t *testing.T) {
	const key = 0x1234_5678_9abc_def0
	var s store
	s.reset(0)
	children := []child{{score: 5, move: 1, doubt: 2}, {score: -7, move: 3, doubt: 4}}
	place := s.add(key, onePly, children)
	s.link(key, place)
	if got := s.find(key); got != place || !slices.Equal(s.children(got), children) {
		t.Errorf("found place %d, not %d with %v", got, place, children)
	}
	for _, bit := range []int{0, 31, 32, 41} {
		if s.find(key^1<<bit) != nowhere {
			t.Errorf("a key that differs in bit %d is found", bit)
		}
	}
	if s.reset(0); s.find(key) != nowhere || s.find(0) != nowhere {
		t.Error("an empty store finds something")
	}
}

func TestAFillingStoreKeepsItsRoomForDeepSearches(t *testing.T) {
	var s store
	s.reset(0)
	children := make([]child, 81)
	for _, depth := range []int{onePly, 6 * onePly, 100 * onePly} {
		added := 0
		for s.add(1, depth, children) != nowhere {
			added++
		}
		if added == 0 || len(s.cells) > storeSize {
			t.Errorf("at depth %d it took %d positions, and has %d cells", depth, added, len(s.cells))
		}
	}
}
