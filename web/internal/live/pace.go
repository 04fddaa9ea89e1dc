package live

import (
	"context"
	"time"
)

// A paced watcher is woken at most once in shortestPause, and less often in a crowd.
const (
	shortestPause   = 500 * time.Millisecond
	pausePerWatcher = 20 * time.Millisecond
)

// Pace is [Hub.Watch] until ctx ends, for a watcher whose every look is costly. A change
// arrives at once, unless it comes in the pause after another. The pause grows with the
// watchers on this node, so that a topic causes about 50 looks a second at most.
func (h *Hub) Pace(ctx context.Context, topics ...string) (changed <-chan struct{}) {
	if len(topics) == 0 {
		return nil
	}
	watched, stop := h.Watch(topics...)
	paced := make(chan struct{}, 1)
	go func() {
		defer stop()
		for {
			select {
			case <-watched:
			case <-ctx.Done():
				return
			}
			select {
			case paced <- struct{}{}:
			default: // the last is yet to be seen
			}
			sleep(ctx, max(shortestPause, time.Duration(h.crowd(topics))*pausePerWatcher))
		}
	}()
	return paced
}

// crowd returns how many watch the most watched of some topics.
func (h *Hub) crowd(topics []string) (watchers int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range topics {
		watchers = max(watchers, len(h.watchers[topic]))
	}
	return watchers
}
