package live

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"example.com/uttt/web/internal/store"
)

const (
	// renewal is how often a node repeats who it has, and lease how long the others
	// believe it. So the players of a killed node leave without its saying so.
	renewal = 3 * time.Second
	lease   = 10 * time.Second
	// reconnectDelay separates attempts to reach a database that is down.
	reconnectDelay = 250 * time.Millisecond
)

// A notice is one line of what nodes tell each other. It never carries a game's
// state, so losing one can only make a screen late.
type notice struct {
	kind string
	attendance
}

// The kinds of notice. A node ignores any other, which a later release may send.
const (
	changed   = "changed"
	attending = "attending"
	left      = "left"
	rejoined  = "rejoined"
)

// encode packs notices into messages: the node's name, then a line for each.
// There is always a message, since a listener takes silence for a failure.
func encode(node string, notices []notice) (messages []string) {
	message := []byte(node)
	for _, n := range notices {
		line := "\n" + n.kind + " " + n.topic + " " + n.player
		if len(message)+len(line) > store.MaxMessage {
			messages, message = append(messages, string(message)), []byte(node)
		}
		message = append(message, line...)
	}
	return append(messages, string(message))
}

func decode(message string) (node string, notices []notice) {
	lines := strings.Split(message, "\n")
	for _, line := range lines[1:] {
		if words := strings.Split(line, " "); len(words) == 3 {
			notices = append(notices, notice{words[0], attendance{words[1], words[2]}})
		}
	}
	return lines[0], notices
}

// A relay joins a hub to those of the other nodes through their database.
type relay struct {
	node  string
	hub   *Hub
	store *store.Store
	log   *slog.Logger
}

// send broadcasts the hub's news until ctx ends, and once more then. What gathers
// during one broadcast goes in the next, so no move waits for it.
func (r relay) send(ctx context.Context) {
	renew := time.NewTicker(renewal)
	defer renew.Stop()
	for missed := false; ctx.Err() == nil; {
		if missed {
			sleep(ctx, reconnectDelay)
		} else {
			select {
			case <-r.hub.posted:
			case <-ctx.Done():
			case <-renew.C:
				r.hub.renew(time.Now().Add(-lease))
			}
		}
		news := r.hub.takeNews()
		if missed {
			news = append(news, notice{kind: rejoined})
		}
		missed = r.broadcast(context.WithoutCancel(ctx), news) != nil // listen logs an outage
	}
}

func (r relay) broadcast(ctx context.Context, news []notice) error {
	for _, message := range encode(r.node, news) {
		if err := r.store.Broadcast(ctx, message); err != nil {
			return err
		}
	}
	return nil
}

// listen passes the other nodes' news to the hub until ctx ends.
func (r relay) listen(ctx context.Context) {
	lost := false
	ready := func() {
		if lost {
			r.log.Info("in touch with the other nodes again")
		}
		lost = false
		r.hub.rejoin()
	}
	for ctx.Err() == nil {
		err := r.store.Listen(ctx, lease, ready, r.hear)
		if !lost && ctx.Err() == nil {
			r.log.Warn("out of touch with the other nodes", "error", err)
		}
		lost = true
		sleep(ctx, reconnectDelay)
	}
}

func (r relay) hear(message string) {
	if node, notices := decode(message); node != r.node {
		r.hub.meet(node)
		for _, n := range notices {
			r.hub.hear(node, n)
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
