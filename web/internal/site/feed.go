package site

import (
	"cmp"
	"context"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/lobby"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/view"
)

const (
	maxTopics = 128
	// beat is how often each end of a feed hears from the other. It is short, since
	// whoever counts as present may be paired.
	beat = 8 * time.Second
)

var validTopic = regexp.MustCompile(`^[\w:-]{1,64}$`)

// A feed tells one page what waits for its visitor, and when to look again.
type feed struct {
	site *Site
	conn *websocket.Conn
	// request opened it. Its context lasts as long as the feed.
	request *http.Request
	// topics are those that the page watches. It needs no right to them: it learns only when they change.
	topics []string
	// present is the topic that the page is at, if any, and here its address.
	present, here string
	// shown is the bar of what waits, as last sent.
	shown string
}

// openFeed takes the queries "topics", "present" and "here". A plain request, from behind
// a proxy that lets no socket through, counts as a visit and gets what waits.
func (s *Site) openFeed(w http.ResponseWriter, r *http.Request) error {
	f := &feed{site: s, request: r, topics: strings.Fields(r.FormValue("topics")), present: r.FormValue("present"), here: r.FormValue("here")}
	invalid := func(topic string) bool { return !validTopic.MatchString(topic) }
	if len(f.topics) > maxTopics || slices.ContainsFunc(f.topics, invalid) || slices.ContainsFunc(places(f.present), invalid) {
		return refusal.New("bad-topics", "most", maxTopics)
	}
	if !websocket.IsWebSocketUpgrade(r) {
		s.visit(r, f.present)
		bar, err := f.draw()
		if err == nil {
			sendHTML(w, r, http.StatusOK, []byte(bar), gzipped)
		}
		return err
	}
	closed, err := s.Limits.Stream(r, "feed "+identity.Of(r).Player) // apart, or each game's tab would count twice
	if err != nil {
		return err
	}
	s.sockets.Add(1) // before the upgrade, while a shutdown still waits for this request
	upgrader := websocket.Upgrader{HandshakeTimeout: sendTimeout, ReadBufferSize: 128, WriteBufferPool: &writeBuffers, CheckOrigin: s.fromOwnPage}
	f.conn, err = upgrader.Upgrade(w, r, nil)
	go func() {
		defer s.sockets.Done()
		defer closed()
		defer s.survivePanic(func() {})
		if err == nil { // or else Upgrade has answered
			f.serve()
		}
	}()
	return nil
}

// serve returns at any failure, and the page connects again.
func (f *feed) serve() {
	defer f.conn.Close()
	ctx, end := context.WithCancel(context.WithoutCancel(f.request.Context()))
	defer end()
	f.request = f.request.WithContext(ctx)
	hub, player := f.site.Hub, identity.Of(f.request).Proven()
	f.site.OpenStreams.Add(+1)
	defer f.site.OpenStreams.Add(-1)
	var own, seeks <-chan struct{}
	if player != "" {
		own, seeks = hub.PaceBeside(ctx, f.game(), live.Player(player)), hub.Pace(ctx, lobby.Topic)
		for _, topic := range places(f.present) {
			defer hub.Arrive(topic, player)()
		}
	}
	topics := hub.Pace(ctx, f.topics...)
	go f.listen(end)
	tick := time.NewTicker(beat)
	defer tick.Stop()
	// The page was drawn before it was watched, so it starts by looking again.
	for err := cmp.Or(f.showWaiting(), f.say("changed")); err == nil; {
		select {
		case <-topics:
			err = f.say("changed")
		case <-own:
			err = cmp.Or(f.showWaiting(), f.say("changed"))
		case <-seeks:
			err = f.showWaiting()
		case <-tick.C:
			err = cmp.Or(identity.Confirm(f.request), f.say("beat"), f.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(sendTimeout)))
		case <-ctx.Done():
			return
		case <-f.site.Closing:
			return
		}
	}
}

// game is the ID of the game that is all that the page shows, if any. The bar leaves that
// one out, so its moves need cost no look.
func (f *feed) game() string {
	if id, ok := strings.CutPrefix(f.here, view.Path("")); ok && len(f.topics) == 0 {
		return id
	}
	return ""
}

// listen calls gone when the page has left or stops answering pings. It has nothing else to say.
func (f *feed) listen(gone func()) {
	defer gone()
	alive := func(string) error { return f.conn.SetReadDeadline(time.Now().Add(2 * beat)) }
	f.conn.SetPongHandler(alive)
	if alive("") == nil {
		_, _, _ = f.conn.NextReader()
	}
}

func (f *feed) draw() (string, error) {
	ctx := f.request.Context()
	waiting, err := f.site.waitingFor(ctx, identity.Of(f.request), f.here)
	if err != nil {
		return "", err
	}
	var bar strings.Builder
	err = templates.WaitingBar(waiting).Render(ctx, &bar)
	return bar.String(), err
}

// showWaiting sends the bar if it has changed.
func (f *feed) showWaiting() error {
	if err := identity.Confirm(f.request); err != nil {
		return err
	}
	bar, err := f.draw()
	if err != nil || bar == f.shown {
		return err
	}
	f.shown = bar
	return f.say(bar)
}

func (f *feed) say(message string) error {
	return cmp.Or(f.conn.SetWriteDeadline(time.Now().Add(sendTimeout)), f.conn.WriteMessage(websocket.TextMessage, []byte(message)))
}
