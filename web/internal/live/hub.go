// Package live tells whoever watches a topic that it has changed, and knows who is
// present at it, on every node. A topic is a game's ID, or any other name without
// spaces, such as "room:" and an ID.
package live

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"example.com/uttt/web/internal/store"
)

// A Hub knows who is watching which topic. It is safe for concurrent use.
type Hub struct {
	mu       sync.Mutex
	watchers map[string]map[watcher]struct{} // by topic
	here     map[attendance]int              // open streams and visits on this node
	// elsewhere holds the other nodes that have a player, and when each said so.
	elsewhere map[attendance]map[string]time.Time
	// visits end the presence that [Hub.Visit] gave.
	visits map[attendance]*time.Timer
	// players holds who is present on any node, by topic.
	players map[string]map[string]struct{}
	// departures holds when each player left, for a minute or more since it was pruned.
	// Nothing is known of the time before joined.
	departures     map[attendance]time.Time
	pruned, joined time.Time
	// now is the clock of those three.
	now func() time.Time
	// nodes holds when each of the others was last heard.
	nodes map[string]time.Time

	// news waits for the relay, which posted wakes. Without a relay, posted is nil.
	news   []notice
	posted chan struct{}
}

func newHub() *Hub {
	return &Hub{
		watchers:   map[string]map[watcher]struct{}{},
		here:       map[attendance]int{},
		visits:     map[attendance]*time.Timer{},
		players:    map[string]map[string]struct{}{},
		departures: map[attendance]time.Time{},
		joined:     time.Now(),
		now:        time.Now,
		nodes:      map[string]time.Time{},
		elsewhere:  map[attendance]map[string]time.Time{},
	}
}

// Start returns a hub that is joined to those of the other nodes, if the database
// is shared, until stop is called.
func Start(db *store.Store, log *slog.Logger) (h *Hub, stop func()) {
	h = newHub()
	h.joined, h.now = db.Now(), func() time.Time { return db.Now() }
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

// A watcher is woken with the hub's mu held, so it must not block. If it has yet to see
// the last wakeup, merged stands for both.
type watcher interface{ wake(wakeup, merged *Wakeup) }

type signal chan *Wakeup

func (s signal) wake(wakeup, merged *Wakeup) {
	select {
	case <-s: // which may be of a later save than this
		s <- merged
	default:
		s <- wakeup
	}
}

// Watch returns a channel that receives after any of some topics, or who is present
// at it, may have changed on any node. Changes that come faster than they are
// received merge, so a slow watcher holds up nobody.
func (h *Hub) Watch(topics ...string) (changed <-chan *Wakeup, stop func()) {
	s := make(signal, 1)
	return s, h.add(s, topics)
}

func (h *Hub) add(w watcher, topics []string) (remove func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range topics {
		if h.watchers[topic] == nil {
			h.watchers[topic] = map[watcher]struct{}{}
		}
		h.watchers[topic][w] = struct{}{}
	}
	return func() { h.remove(w, topics) }
}

func (h *Hub) remove(w watcher, topics []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range topics {
		delete(h.watchers[topic], w)
		if len(h.watchers[topic]) == 0 {
			delete(h.watchers, topic)
		}
	}
}

// Notify wakes a topic's watchers on every node. Unless nil, saved is the game as
// it was just saved, which spares those on this node a load.
func (h *Hub) Notify(topic string, saved *store.Game) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wake(topic, saved)
	h.post(notice{changed, attendance{topic: topic}})
}

// wake needs mu held.
func (h *Hub) wake(topic string, saved *store.Game) {
	wakeup, merged := &Wakeup{Saved: saved}, new(Wakeup)
	if saved == nil {
		merged = wakeup
	}
	for w := range h.watchers[topic] {
		w.wake(wakeup, merged)
	}
}
