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
	return h.PaceBeside(ctx, "", topics...)
}

// PaceBeside is [Hub.Pace] for one who follows a game by other means. It passes over
// a change that is known to be a save of that game.
func (h *Hub) PaceBeside(ctx context.Context, gameID string, topics ...string) (changed <-chan struct{}) {
	if len(topics) == 0 {
		return nil
	}
	p := &pacer{hub: h, topics: topics, beside: gameID, changed: make(chan struct{}, 1)}
	context.AfterFunc(ctx, h.add(p, topics))
	return p.changed
}

// A pacer has no goroutine, since every open page keeps several. The hub's mu guards it.
type pacer struct {
	hub     *Hub
	topics  []string
	beside  string
	changed chan struct{}
	// missed is set by a change during a pause.
	pausing, missed bool
}

func (p *pacer) wake(wakeup, _ *Wakeup) {
	if wakeup.Saved == nil || wakeup.Saved.ID != p.beside {
		p.tell()
	}
}

func (p *pacer) tell() {
	if p.pausing {
		p.missed = true
		return
	}
	select {
	case p.changed <- struct{}{}:
	default: // the last is yet to be seen
	}
	crowd := 0
	for _, topic := range p.topics {
		crowd = max(crowd, len(p.hub.watchers[topic]))
	}
	p.pausing, p.missed = true, false
	time.AfterFunc(max(shortestPause, time.Duration(crowd)*pausePerWatcher), p.resume)
}

func (p *pacer) resume() {
	p.hub.mu.Lock()
	defer p.hub.mu.Unlock()
	p.pausing = false
	if p.missed {
		p.tell()
	}
}
