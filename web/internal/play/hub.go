package play

import (
	"maps"
	"sync"
	"time"
)

// absence is how long a player counts as present after their last stream has
// closed, so that a reload does not show as leaving.
const absence = 3 * time.Second

// A hub knows who is watching which game.
type hub struct {
	mu       sync.Mutex
	watchers map[string]map[chan *Wakeup]struct{} // by game ID
	here     map[attendance]int                   // open streams on this node
	// elsewhere holds the other nodes that have a player, and when each said so.
	elsewhere map[attendance]map[string]time.Time

	// news waits for the relay, which posted wakes. Without a relay, posted is nil.
	news   []notice
	posted chan struct{}
}

type attendance struct{ game, player string }

func newHub() *hub {
	return &hub{
		watchers:  map[string]map[chan *Wakeup]struct{}{},
		here:      map[attendance]int{},
		elsewhere: map[attendance]map[string]time.Time{},
	}
}

// Watch returns a channel that receives after a game, or who is present at it,
// may have changed on any node. Changes that come faster than they are received
// merge, so a slow watcher holds up nobody. Unless empty, player is present until
// stop is called.
func (s *Service) Watch(id, player string) (changed <-chan *Wakeup, stop func()) {
	signal := make(chan *Wakeup, 1)
	s.hub.attend(attendance{id, player}, +1)
	s.hub.add(id, signal)
	return signal, func() {
		s.hub.remove(id, signal)
		if player != "" {
			time.AfterFunc(absence, func() { s.hub.attend(attendance{id, player}, -1) })
		}
	}
}

// Present reports whether a player has a game open, on any node.
func (s *Service) Present(id, player string) bool {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	return s.hub.present(attendance{id, player})
}

func (h *hub) add(id string, signal chan *Wakeup) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.watchers[id] == nil {
		h.watchers[id] = map[chan *Wakeup]struct{}{}
	}
	h.watchers[id][signal] = struct{}{}
}

func (h *hub) remove(id string, signal chan *Wakeup) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.watchers[id], signal)
	if len(h.watchers[id]) == 0 {
		delete(h.watchers, id)
	}
}

// notify wakes a game's watchers on every node.
func (h *hub) notify(id string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wake(id)
	h.post(notice{changed, attendance{game: id}})
}

// attend counts a player's streams on this node.
func (h *hub) attend(a attendance, streams int) {
	if a.player == "" {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	defer h.wakeIfChanged(a, h.present(a))
	before := h.here[a]
	switch h.here[a] += streams; {
	case h.here[a] == 0:
		delete(h.here, a)
		h.post(notice{left, a})
	case before == 0:
		h.post(notice{attending, a})
	}
}

// hear takes in a notice from another node.
func (h *hub) hear(node string, n notice) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := n.attendance
	defer h.wakeIfChanged(a, h.present(a))
	switch n.kind {
	case changed:
		h.wake(a.game)
	case attending:
		if h.elsewhere[a] == nil {
			h.elsewhere[a] = map[string]time.Time{}
		}
		h.elsewhere[a][node] = time.Now()
	case left:
		if delete(h.elsewhere[a], node); len(h.elsewhere[a]) == 0 {
			delete(h.elsewhere, a)
		}
	case rejoined:
		h.catchUp()
	}
}

// rejoin makes up for notices that this node failed to send or to hear.
func (h *hub) rejoin() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.post(notice{kind: rejoined})
	h.catchUp()
}

// renew tells the other nodes who is still here, and forgets whoever they last
// spoke of before a time.
func (h *hub) renew(before time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.postAttendance()
	for a, nodes := range h.elsewhere {
		maps.DeleteFunc(nodes, func(_ string, heard time.Time) bool { return heard.Before(before) })
		if len(nodes) == 0 {
			delete(h.elsewhere, a)
			h.wakeIfChanged(a, true)
		}
	}
}

func (h *hub) takeNews() []notice {
	h.mu.Lock()
	defer h.mu.Unlock()
	news := h.news
	h.news = nil
	return news
}

// The methods below need mu held.

func (h *hub) present(a attendance) bool { return h.here[a] > 0 || len(h.elsewhere[a]) > 0 }

func (h *hub) wakeIfChanged(a attendance, wasPresent bool) {
	if h.present(a) != wasPresent {
		h.wake(a.game)
	}
}

func (h *hub) wake(id string) {
	wakeup := new(Wakeup)
	for signal := range h.watchers[id] {
		select {
		case <-signal: // another watcher may have looked at that one already
		default:
		}
		signal <- wakeup
	}
}

// catchUp needs no record of what was missed: a woken watcher reads the database.
func (h *hub) catchUp() {
	for id := range h.watchers {
		h.wake(id)
	}
	h.postAttendance()
}

func (h *hub) postAttendance() {
	for a := range h.here {
		h.post(notice{attending, a})
	}
}

func (h *hub) post(n notice) {
	if h.posted != nil {
		h.news = append(h.news, n)
		select {
		case h.posted <- struct{}{}:
		default:
		}
	}
}
