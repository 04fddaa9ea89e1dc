package site

import (
	"cmp"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/live"
)

// The play page's own connection. docs/live.md describes the messages.

const (
	// maxMessage has room for the menus, a move and the longest name.
	maxMessage = 2 << 10
	// separator parts the fields of a message. No page holds one, since names have no controls.
	separator = "\f"
	// silence is how long a browser may leave our pings unanswered.
	silence = 3 * heartbeat
)

var writeBuffers sync.Pool

// A socket is a screen that is sent what has changed, and sends its moves.
type socket struct {
	*screen
	conn *websocket.Conn
	// request opened it, and stands for it against the limits.
	request *http.Request
	// synced is set once the page has said what it shows.
	synced bool
	// drawn is what the page shows. If it also shows a hint or a refusal that came with
	// a post, passing is set, and the next change of position sends everything.
	drawn   templates.Drawn
	passing bool
	// pinged is when the last ping went, and lag how long the last took to be answered.
	pinged atomic.Pointer[time.Time]
	lag    atomic.Int64
}

// openSocket returns as soon as the connection is taken over, which frees what net/http holds for it.
func (s *Site) openSocket(w http.ResponseWriter, r *http.Request) error {
	screen, err := s.openScreen(r)
	if err != nil {
		return err
	}
	upgrader := websocket.Upgrader{
		HandshakeTimeout: sendTimeout, ReadBufferSize: 512, WriteBufferPool: &writeBuffers, EnableCompression: true,
		CheckOrigin: s.fromOwnPage,
	}
	s.sockets.Add(1) // before the upgrade, while a shutdown still waits for this request
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		screen.close()
		s.sockets.Done()
		return nil //nolint:nilerr // Upgrade has answered
	}
	go func() {
		defer s.sockets.Done()
		defer screen.close()
		defer conn.Close()
		defer s.survivePanic(func() {})
		(&socket{screen: screen, conn: conn, request: r.WithContext(screen.ctx)}).serve()
	}()
	return nil
}

// fromOwnPage keeps another site's script from playing with a visitor's cookie.
func (s *Site) fromOwnPage(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	_, host, _ := strings.Cut(origin, "://")
	return origin == "" || origin == s.PublicOrigin || strings.EqualFold(host, r.Host)
}

// Wait returns once the sockets have ended, which they do when Closing is closed.
func (s *Site) Wait() { s.sockets.Wait() }

func (s *socket) serve() {
	heard, done := make(chan string), make(chan struct{})
	defer close(done)
	go s.listen(heard, done)
	tick := time.NewTicker(heartbeat)
	defer tick.Stop()
	for err := error(nil); err == nil; {
		select {
		case message, open := <-heard:
			if !open {
				return
			}
			err = s.obey(message)
		case wakeup := <-s.Changed:
			err = s.update(wakeup)
		case <-s.lookAgain():
			err = s.update(new(live.Wakeup))
		case <-tick.C:
			err = cmp.Or(identity.Confirm(s.request), s.ping())
		case <-s.site.Closing:
			return
		}
	}
}

func (s *socket) ping() error {
	now := time.Now()
	s.pinged.Store(&now)
	return s.conn.WriteControl(websocket.PingMessage, nil, now.Add(sendTimeout))
}

// measureLag pings where a clock has a use for the answer.
func (s *socket) measureLag() error {
	if !s.Game.Terms.Clock.Live() {
		return nil
	}
	return s.ping()
}

// listen passes on the page's messages, and closes heard when there will be no more.
func (s *socket) listen(heard chan<- string, done <-chan struct{}) {
	defer close(heard)
	alive := func() error { return s.conn.SetReadDeadline(time.Now().Add(silence)) }
	s.conn.SetPongHandler(func(string) error {
		if pinged := s.pinged.Swap(nil); pinged != nil {
			s.lag.Store(int64(time.Since(*pinged)))
		}
		return alive()
	})
	s.conn.SetReadLimit(maxMessage)
	for alive() == nil {
		_, reader, err := s.conn.NextReader()
		if err != nil {
			return
		}
		message, err := io.ReadAll(io.LimitReader(reader, maxMessage+1)) // the read limit is before expansion
		if err != nil || len(message) > maxMessage {
			return
		}
		select {
		case heard <- string(message):
		case <-done:
			return
		}
	}
}

// say sends a message that is too short to be worth compressing.
func (s *socket) say(kind, body string) error {
	s.conn.EnableWriteCompression(false)
	defer s.conn.EnableWriteCompression(true)
	return cmp.Or(s.conn.SetWriteDeadline(time.Now().Add(sendTimeout)), s.conn.WriteMessage(websocket.TextMessage, []byte(kind+separator+body)))
}

func (s *socket) send(d drawing) error {
	s.drawn = d.drawn
	if d.message == nil {
		return nil
	}
	return cmp.Or(s.conn.SetWriteDeadline(time.Now().Add(sendTimeout)), s.conn.WritePreparedMessage(d.message))
}
