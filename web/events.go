package web

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

const (
	// heartbeat keeps proxies from closing a quiet stream, and shows both ends a dead one.
	heartbeat = 20 * time.Second
	// answerRetry is how often a stream asks again for an answer that has not come.
	answerRetry = 2 * time.Second
	// eventTimeout is how long a watcher has to take an event before it is dropped.
	eventTimeout = 10 * time.Second
)

// events streams the game's state: after every change, and at the start unless the
// query "shown" names the revision that it is still at.
func (s *server) events(w http.ResponseWriter, r *http.Request) error {
	ctx, id, v := r.Context(), chi.URLParam(r, "id"), s.visitor(r)
	g, err := s.play.Look(ctx, id)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	if r.Method == http.MethodHead {
		return nil
	}
	// Presence shows only in a game by link, and elsewhere would wake watchers in vain.
	player, byLink := "", g.Opponent() == game.Link
	if _, seated := g.SideOf(v.player); seated && byLink {
		player = v.player
	}
	changed, stop := s.play.Watch(id, player)
	defer stop()

	stream := eventStream{server: s, w: w, r: r, id: id, visitor: v, byLink: byLink, revision: -1}
	if shown, err := strconv.Atoi(r.FormValue("shown")); err == nil && shown == g.Revision {
		stream.revision = shown
	}
	// Looking again after Watch leaves no gap for a change to fall in.
	for wakeup := new(play.Wakeup); ; {
		wait, ok := stream.update(wakeup)
		if !ok {
			return nil // the browser reconnects
		}
		select {
		case wakeup = <-changed:
		case <-time.After(wait):
			wakeup = new(play.Wakeup)
		case <-ctx.Done():
			return nil
		case <-s.closing:
			return nil
		}
	}
}

type eventStream struct {
	server  *server
	w       http.ResponseWriter
	r       *http.Request
	id      string
	visitor *visitor
	// byLink is as the stream began. If the menus change it, the browser must reconnect.
	byLink bool
	// revision and present are what was sent last.
	revision int
	present  [2]bool
}

// update sends the game if it has changed and a ping if not, and returns how
// long to wait for a change before the next update.
func (e *eventStream) update(wakeup *play.Wakeup) (wait time.Duration, ok bool) {
	g, err := e.server.play.LookAfter(wakeup, e.id)
	if errors.Is(err, store.ErrNotFound) {
		_ = sendEvent(e.w, []byte("event: deleted\ndata:\n\n")) // the stream ends either way
	}
	if err != nil || e.byLink != (g.Opponent() == game.Link) {
		return 0, false
	}
	event := []byte("event: ping\ndata:\n\n")
	// A shared look can be older than one that this stream took by itself.
	if g.Revision > e.revision || g.Revision == e.revision && e.server.presence(g) != e.present {
		drawing := e.draw(wakeup, g)
		event, e.revision, e.present = drawing.Event, g.Revision, drawing.Present
	}
	wait = heartbeat - rand.N(heartbeat/4) // or a crowd would all look at once
	if g.ComputerToMove() {
		wait = answerRetry
	}
	return wait, event != nil && sendEvent(e.w, event) == nil
}

// draw shares one drawing among those who can neither play nor join.
func (e *eventStream) draw(wakeup *play.Wakeup, g store.Game) play.Drawing {
	if _, seated := g.SideOf(e.visitor.player); seated || g.Waiting() {
		return drawEvent(e.server.table(e.r, e.visitor, g))
	}
	return wakeup.ForOnlookers(func() play.Drawing { return drawEvent(e.server.table(e.r, &visitor{}, g)) })
}

// drawEvent leaves the event nil if drawing fails.
func drawEvent(table *view.Table) play.Drawing {
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	if templates.GameEvent(table.Page()).Render(context.Background(), html) != nil {
		return play.Drawing{}
	}
	event := make([]byte, 0, html.Len()+len("data: \n\n"))
	for line := range bytes.FieldsFuncSeq(html.Bytes(), func(r rune) bool { return r == '\r' || r == '\n' }) {
		event = append(append(append(event, "data: "...), line...), '\n')
	}
	return play.Drawing{Event: append(event, '\n'), Present: table.Present}
}

func sendEvent(w http.ResponseWriter, event []byte) error {
	control := http.NewResponseController(w)
	if err := control.SetWriteDeadline(time.Now().Add(eventTimeout)); err != nil {
		return err
	}
	if _, err := w.Write(event); err != nil {
		return err
	}
	if err := control.Flush(); err != nil {
		return err
	}
	return control.SetWriteDeadline(time.Time{})
}
