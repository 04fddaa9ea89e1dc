package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/a-h/templ"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/view"
)

const (
	// heartbeat keeps proxies from closing a quiet stream, and shows both ends a dead one.
	heartbeat = 20 * time.Second
	// replyRetry is how often a stream asks again for a reply that has not come.
	replyRetry = 2 * time.Second
	// sendTimeout is how long a watcher has to take an event before it is dropped.
	sendTimeout = 10 * time.Second
)

// events streams the game's state: after every change, and at the start unless the
// query "shown" names the revision that it is still at.
func (s *Site) events(w http.ResponseWriter, r *http.Request) error {
	screen, err := s.openScreen(r)
	if err != nil {
		return err
	}
	defer screen.close()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	if r.Method == http.MethodHead {
		return nil
	}
	screen.assumeShown(r.FormValue("shown"))
	for wakeup := new(live.Wakeup); sendState(w, screen, wakeup) == nil; {
		select {
		case wakeup = <-screen.Changed:
		case <-screen.lookAgain():
			wakeup = new(live.Wakeup)
		case <-time.After(heartbeat - rand.N(heartbeat/4)): // or a crowd would all look at once
			if identity.Confirm(r) != nil {
				return nil
			}
			wakeup = new(live.Wakeup)
		case <-r.Context().Done():
			return nil
		case <-s.Closing:
			return nil
		}
		if err := screen.catchUp(wakeup); errors.Is(err, refusal.NoGame) {
			_ = sendEvent(w, []byte("event: deleted\ndata:\n\n")) // the stream ends either way
			return nil
		} else if err != nil {
			break
		}
	}
	return nil //nolint:nilerr // the browser reconnects
}

// eventKey names the event that all who see the same thing share.
type eventKey struct{ sight sight }

// sendState sends the game if it has changed, and a ping if not.
func sendState(w http.ResponseWriter, screen *screen, wakeup *live.Wakeup) error {
	if !screen.advance() {
		return sendEvent(w, []byte("event: ping\ndata:\n\n"))
	}
	event, err := live.Share(wakeup, eventKey{screen.shown}, func() ([]byte, error) {
		return drawEvent(screen.drawingContext(), screen.table())
	})
	if err != nil {
		return err
	}
	return sendEvent(w, event)
}

func drawEvent(ctx context.Context, table *view.Table) ([]byte, error) {
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	page := table.Page()
	if err := templates.GameEvent(page).Render(ctx, html); err != nil {
		return nil, err
	}
	event := make([]byte, 0, html.Len()+64)
	for line := range bytes.FieldsFuncSeq(html.Bytes(), func(r rune) bool { return r == '\r' || r == '\n' }) {
		event = append(append(append(event, "data: "...), line...), '\n')
	}
	return fmt.Appendf(event, "id: %d %s\n\n", page.Game.Revision, page.Game.Presence), nil
}

func sendEvent(w http.ResponseWriter, event []byte) error {
	control := http.NewResponseController(w)
	if err := control.SetWriteDeadline(time.Now().Add(sendTimeout)); err != nil {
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
