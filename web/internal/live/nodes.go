package live

import (
	"maps"
	"time"
)

// What a hub hears from the other nodes, and has to tell them.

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
		h.wake(a.topic, nil)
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
	h.joined = h.now()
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

// catchUp needs no record of what was missed: a woken watcher reads the database.
func (h *Hub) catchUp() {
	for topic := range h.watchers {
		h.wake(topic, nil)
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
