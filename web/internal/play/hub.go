package play

import (
	"sync"
	"time"
)

// absence is how long a player counts as present after their last stream has
// closed, so that a reload does not show as leaving.
const absence = 3 * time.Second

// A hub knows who is watching which game. The zero value is ready.
type hub struct {
	mu       sync.Mutex
	watchers map[string]map[chan struct{}]struct{} // by game ID
	present  map[attendance]int                    // open streams
}

type attendance struct{ game, player string }

// Watch returns a channel that receives after a game, or who is present at it,
// has changed. Changes that come faster than they are received merge, so a slow
// watcher holds up nobody. Unless empty, player is present until stop is called.
func (s *Service) Watch(id, player string) (changed <-chan struct{}, stop func()) {
	signal := make(chan struct{}, 1)
	s.hub.attend(attendance{id, player}, +1)
	s.hub.add(id, signal)
	return signal, func() {
		s.hub.remove(id, signal)
		if player != "" {
			time.AfterFunc(absence, func() { s.hub.attend(attendance{id, player}, -1) })
		}
	}
}

// Present reports whether a player has a game open.
func (s *Service) Present(id, player string) bool {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	return s.hub.present[attendance{id, player}] > 0
}

func (h *hub) add(id string, signal chan struct{}) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.watchers == nil {
		h.watchers = map[string]map[chan struct{}]struct{}{}
	}
	if h.watchers[id] == nil {
		h.watchers[id] = map[chan struct{}]struct{}{}
	}
	h.watchers[id][signal] = struct{}{}
}

func (h *hub) remove(id string, signal chan struct{}) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.watchers[id], signal)
	if len(h.watchers[id]) == 0 {
		delete(h.watchers, id)
	}
}

func (h *hub) attend(a attendance, streams int) {
	if a.player == "" {
		return
	}
	h.mu.Lock()
	if h.present == nil {
		h.present = map[attendance]int{}
	}
	before := h.present[a]
	after := before + streams
	if h.present[a] = after; after == 0 {
		delete(h.present, a)
	}
	h.mu.Unlock()
	if before == 0 || after == 0 {
		h.notify(a.game)
	}
}

func (h *hub) notify(id string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for signal := range h.watchers[id] {
		select {
		case signal <- struct{}{}:
		default:
		}
	}
}
