package live

import (
	"maps"
	"slices"
	"time"
)

const (
	// absence is how long a player counts as present after their last stream has
	// closed, so that a reload does not show as leaving.
	absence = 3 * time.Second
	// stay is how long a player without a stream counts as present after a request.
	stay = 20 * time.Second
)

// Online is the topic at which every person who can be called to a game is present,
// and Bots that of every such program.
const (
	Online = "online"
	Bots   = "bots"
)

// Deletions is the topic that changes when an account has been deleted.
const Deletions = "deletions"

// Player returns the topic that changes with whatever waits for a player.
func Player(id string) string { return "player:" + id }

type attendance struct{ topic, player string }

// Arrive makes a player present at a topic until leave is called.
func (h *Hub) Arrive(topic, player string) (leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := attendance{topic, player}
	h.attend(a, +1)
	h.endVisit(a, h.visits[a]) // a stream tells better when they leave
	return func() {
		time.AfterFunc(absence, func() {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.attend(a, -1)
		})
	}
}

// Visit makes a player present at a topic for a short while. It serves those who
// ask again and again in place of keeping a stream.
func (h *Hub) Visit(topic, player string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := attendance{topic, player}
	h.attend(a, +1)
	h.endVisit(a, h.visits[a])
	var visit *time.Timer
	visit = time.AfterFunc(stay, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.endVisit(a, visit)
	})
	h.visits[a] = visit
}

// Present reports whether a player is at a topic, on any node.
func (h *Hub) Present(topic, player string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.present(attendance{topic, player})
}

// AbsentFor returns how long a player has been gone from a topic, and 0 while they are at
// it. It is never longer than this node has been in touch with the others, and is that
// long for one who never came, or who left over a minute ago.
func (h *Hub) AbsentFor(topic, player string) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	a, since := attendance{topic, player}, h.joined
	if h.present(a) {
		return 0
	}
	if left := h.departures[a]; left.After(since) {
		since = left
	}
	return max(h.now().Sub(since), 0)
}

// Others counts those who are at a topic, on any node, leaving out one player. Each
// counts once, however many pages they have open.
func (h *Hub) Others(topic, player string) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.present(attendance{topic, player}) {
		return len(h.players[topic]) - 1
	}
	return len(h.players[topic])
}

// Everyone returns who is at a topic, on any node, in the order of their IDs.
func (h *Hub) Everyone(topic string) (players []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Sorted(maps.Keys(h.players[topic]))
}

// The methods below need mu held.

// attend counts a player's streams and visits on this node.
func (h *Hub) attend(a attendance, streams int) {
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

// endVisit does nothing if the visit is nil, or has ended already.
func (h *Hub) endVisit(a attendance, visit *time.Timer) {
	if visit != nil && h.visits[a] == visit {
		visit.Stop()
		delete(h.visits, a)
		h.attend(a, -1)
	}
}

func (h *Hub) present(a attendance) bool { return h.here[a] > 0 || len(h.elsewhere[a]) > 0 }

func (h *Hub) wakeIfChanged(a attendance, wasPresent bool) {
	if h.present(a) == wasPresent {
		return
	}
	switch {
	case wasPresent:
		h.depart(a)
	case h.players[a.topic] == nil:
		h.players[a.topic] = map[string]struct{}{a.player: {}}
	default:
		h.players[a.topic][a.player] = struct{}{}
	}
	h.wake(a.topic, nil)
}

func (h *Hub) depart(a attendance) {
	if delete(h.players[a.topic], a.player); len(h.players[a.topic]) == 0 {
		delete(h.players, a.topic)
	}
	now := h.now()
	if now.Sub(h.pruned) > time.Minute {
		maps.DeleteFunc(h.departures, func(_ attendance, left time.Time) bool { return now.Sub(left) > time.Minute })
		h.pruned = now
	}
	h.departures[a] = now.Add(-absence)
}
