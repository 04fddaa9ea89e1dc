package site

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/gorilla/websocket"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/refusal"
)

// Live pages, which fetch themselves again when told to. docs/live.md describes them.

const (
	maxTopics = 128
	// beat is how often each end of a feed hears from the other. It is short, since
	// whoever counts as present may be paired.
	beat = 8 * time.Second
	// A page is told of changes at most once in shortestPause, and less often in a crowd.
	shortestPause   = 500 * time.Millisecond
	pausePerWatcher = 20 * time.Millisecond
)

// renderLive renders a page that keeps itself up to date. Its address defaults to the request's.
func (s *Site) renderLive(w http.ResponseWriter, r *http.Request, status int, page templ.Component, l templates.Live) {
	l.Address = cmp.Or(l.Address, r.URL.RequestURI())
	if !partial(r) { // a script has its feed
		s.visit(r, l.Present)
	}
	s.renderAs(w, r, status, page, templates.Request{Live: &l})
}

// places returns the topics at which the visitor of a page is present.
func places(present string) []string {
	if present == "" || present == live.Online {
		return []string{live.Online}
	}
	return []string{live.Online, present}
}

// visit counts a visitor as present for a while. A newcomer would be another at each request.
func (s *Site) visit(r *http.Request, present string) {
	if player := identity.Of(r).Proven(); player != "" {
		for _, topic := range places(present) {
			s.Hub.Visit(topic, player)
		}
	}
}

var validTopic = regexp.MustCompile(`^[\w:-]{1,64}$`)

// A feed tells one page when to look again.
type feed struct {
	site   *Site
	conn   *websocket.Conn
	player string
	// topics are those that the page watches. It needs no right to them: it learns only when they change.
	topics  []string
	present string
}

// openFeed takes the queries "topics" and "present". A plain request, from behind a
// proxy that lets no socket through, counts as a visit.
func (s *Site) openFeed(w http.ResponseWriter, r *http.Request) error {
	f := &feed{site: s, player: identity.Of(r).Proven(), topics: strings.Fields(r.FormValue("topics")), present: r.FormValue("present")}
	invalid := func(topic string) bool { return !validTopic.MatchString(topic) }
	if len(f.topics) > maxTopics || slices.ContainsFunc(f.topics, invalid) || slices.ContainsFunc(places(f.present), invalid) {
		return refusal.New("bad-topics", "most", maxTopics)
	}
	if !websocket.IsWebSocketUpgrade(r) {
		s.visit(r, f.present)
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	closed, err := s.Limits.Stream(r, identity.Of(r).Player)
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

func (f *feed) serve() {
	defer f.conn.Close()
	hub := f.site.Hub
	f.site.OpenStreams.Add(+1)
	defer f.site.OpenStreams.Add(-1)
	if f.player != "" {
		for _, topic := range places(f.present) {
			defer hub.Arrive(topic, f.player)()
		}
	}
	topics, own := newPacer(hub, f.topics...), newPacer(hub, live.Player(f.player))
	defer topics.stop()
	defer own.stop()
	gone := make(chan struct{})
	go f.listen(gone)
	tick := time.NewTicker(beat)
	defer tick.Stop()
	// The page was drawn before it was watched, so it starts by looking again.
	for err := f.say("changed"); err == nil; {
		select {
		case <-topics.changed:
			topics.pause()
			err = f.say("changed")
		case <-own.changed:
			own.pause()
			err = f.say("changed")
		case <-topics.rested:
			topics.resume()
		case <-own.rested:
			own.resume()
		case <-tick.C:
			err = cmp.Or(f.say("beat"), f.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(sendTimeout)))
		case <-gone:
			return
		case <-f.site.Closing:
			return
		}
	}
}

// listen closes gone when the page has left or stops answering pings. It has nothing else to say.
func (f *feed) listen(gone chan<- struct{}) {
	defer close(gone)
	alive := func(string) error { return f.conn.SetReadDeadline(time.Now().Add(2 * beat)) }
	f.conn.SetPongHandler(alive)
	if alive("") == nil {
		_, _, _ = f.conn.NextReader()
	}
}

func (f *feed) say(message string) error {
	return cmp.Or(f.conn.SetWriteDeadline(time.Now().Add(sendTimeout)), f.conn.WriteMessage(websocket.TextMessage, []byte(message)))
}

// A pacer watches topics, with a rest after each change. What changes during one is
// received after it. Of changed and rested, one is always nil.
type pacer struct {
	changed <-chan *live.Wakeup
	rested  <-chan time.Time
	stop    func()

	watched <-chan *live.Wakeup
	crowd   func() int
}

func newPacer(hub *live.Hub, topics ...string) *pacer {
	watched, stop := hub.Watch(topics...)
	return &pacer{changed: watched, stop: stop, watched: watched, crowd: func() int { return hub.Crowd(topics...) }}
}

func (p *pacer) pause() {
	p.changed, p.rested = nil, time.After(max(shortestPause, time.Duration(p.crowd())*pausePerWatcher))
}

func (p *pacer) resume() { p.changed, p.rested = p.watched, nil }
