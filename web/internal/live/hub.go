// Package live tells whoever watches a game that it has changed, and knows who is
// present at it, on every node.
package live

import (
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"sync"
	"time"

	"example.com/uttt/web/internal/store"
)

// absence is how long a player counts as present after their last stream has
// closed, so that a reload does not show as leaving.
const absence = 3 * time.Second

// A Hub knows who is watching which game. It is safe for concurrent use.
type Hub struct {
	mu       sync.Mutex
	watchers map[string]map[chan *Wakeup]struct{} // by game ID
	here     map[attendance]int                   // open streams on this node
	// elsewhere holds the other nodes that have a player, and when each said so.
	elsewhere map[attendance]map[string]time.Time
	// nodes holds when each of the others was last heard.
	nodes map[string]time.Time

	// news waits for the relay, which posted wakes. Without a relay, posted is nil.
	news   []notice
	posted chan struct{}
}

type attendance struct{ game, player string }

func newHub() *Hub {
	return &Hub{
		watchers:  map[string]map[chan *Wakeup]struct{}{},
		here:      map[attendance]int{},
		nodes:     map[string]time.Time{},
		elsewhere: map[attendance]map[string]time.Time{},
	}
}

// Start returns a hub that is joined to those of the other nodes, if the database
// is shared, until stop is called.
func Start(db *store.Store, log *slog.Logger) (h *Hub, stop func()) {
	h = newHub()
	if !db.Shared() {
		return h, func() {}
	}
	h.posted = make(chan struct{}, 1)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	r := relay{node: rand.Text(), hub: h, store: db, log: log}
	running.Go(func() { r.send(ctx) })
	running.Go(func() { r.listen(ctx) })
	return h, func() { cancel(); running.Wait() }
}

// Watch returns a channel that receives after a game, or who is present at it,
// may have changed on any node. Changes that come faster than they are received
// merge, so a slow watcher holds up nobody.
func (h *Hub) Watch(id string) (changed <-chan *Wakeup, stop func()) {
	signal := make(chan *Wakeup, 1)
	h.add(id, signal)
	return signal, func() { h.remove(id, signal) }
}

// Arrive makes a player present at a game until leave is called.
func (h *Hub) Arrive(id, player string) (leave func()) {
	a := attendance{id, player}
	h.attend(a, +1)
	return func() { time.AfterFunc(absence, func() { h.attend(a, -1) }) }
}

// Present reports whether a player has a game open, on any node.
func (h *Hub) Present(id, player string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.present(attendance{id, player})
}

func (h *Hub) add(id string, signal chan *Wakeup) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.watchers[id] == nil {
		h.watchers[id] = map[chan *Wakeup]struct{}{}
	}
	h.watchers[id][signal] = struct{}{}
}

func (h *Hub) remove(id string, signal chan *Wakeup) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.watchers[id], signal)
	if len(h.watchers[id]) == 0 {
		delete(h.watchers, id)
	}
}

// Notify wakes a game's watchers on every node. Unless nil, saved is the game as
// it was just saved, which spares those on this node a load.
func (h *Hub) Notify(id string, saved *store.Game) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wake(id, saved)
	h.post(notice{changed, attendance{game: id}})
}

// attend counts a player's streams on this node.
func (h *Hub) attend(a attendance, streams int) {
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

// meet notes that another node is alive.
func (h *Hub) meet(node string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.nodes[node] = time.Now()
}

// hear takes in a notice from another node.
func (h *Hub) hear(node string, n notice) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := n.attendance
	defer h.wakeIfChanged(a, h.present(a))
	switch n.kind {
	case changed:
		h.wake(a.game, nil)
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
func (h *Hub) rejoin() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.post(notice{kind: rejoined})
	h.catchUp()
}

// renew tells the other nodes who is still here, and forgets whoever they last
// spoke of before a time. A node that has been silent since then may have died between
// a save and its notice, so every watcher looks again.
func (h *Hub) renew(before time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	known := len(h.nodes)
	if maps.DeleteFunc(h.nodes, func(_ string, heard time.Time) bool { return heard.Before(before) }); len(h.nodes) < known {
		h.catchUp()
	} else {
		h.postAttendance()
	}
	for a, nodes := range h.elsewhere {
		maps.DeleteFunc(nodes, func(_ string, heard time.Time) bool { return heard.Before(before) })
		if len(nodes) == 0 {
			delete(h.elsewhere, a)
			h.wakeIfChanged(a, true)
		}
	}
}

func (h *Hub) takeNews() []notice {
	h.mu.Lock()
	defer h.mu.Unlock()
	news := h.news
	h.news = nil
	return news
}

// The methods below need mu held.

func (h *Hub) present(a attendance) bool { return h.here[a] > 0 || len(h.elsewhere[a]) > 0 }

func (h *Hub) wakeIfChanged(a attendance, wasPresent bool) {
	if h.present(a) != wasPresent {
		h.wake(a.game, nil)
	}
}

func (h *Hub) wake(id string, saved *store.Game) {
	wakeup, merged := &Wakeup{Saved: saved}, new(Wakeup)
	if saved == nil {
		merged = wakeup
	}
	for signal := range h.watchers[id] {
		select {
		case <-signal: // which may be of a later save than this
			signal <- merged
		default:
			signal <- wakeup
		}
	}
}

// catchUp needs no record of what was missed: a woken watcher reads the database.
func (h *Hub) catchUp() {
	for id := range h.watchers {
		h.wake(id, nil)
	}
	h.postAttendance()
}

func (h *Hub) postAttendance() {
	for a := range h.here {
		h.post(notice{attending, a})
	}
}

func (h *Hub) post(n notice) {
	if h.posted != nil {
		h.news = append(h.news, n)
		select {
		case h.posted <- struct{}{}:
		default:
		}
	}
}
