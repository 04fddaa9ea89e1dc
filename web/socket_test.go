package web_test

import (
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"example.com/uttt/engine/variant"
	"example.com/uttt/web"
	"example.com/uttt/web/internal/pgtest"
)

// A screen is a page that follows its socket, as the script does.
type screen struct {
	*client
	game string
	conn *websocket.Conn
	main *html.Node
	// reply is the computer's, which came with the last message.
	reply string
}

func (c *client) dial(game string) (*websocket.Conn, int) {
	c.t.Helper()
	dialer := websocket.Dialer{Jar: c.http.Jar, EnableCompression: true}
	conn, response, err := dialer.Dial("ws"+strings.TrimPrefix(c.url, "http")+game+"/socket", c.header)
	if response == nil {
		c.t.Fatal(err)
		return nil, 0
	}
	defer response.Body.Close()
	if conn != nil {
		c.t.Cleanup(func() { conn.Close() })
	}
	return conn, response.StatusCode
}

func (c *client) screen(game string) *screen {
	c.t.Helper()
	p := c.get(game)
	state := p.find("id", "game")[0]
	query := url.Values{"sync": {"1"}, "revision": {attribute(state, "data-revision")}, "presence": {attribute(state, "data-presence")}}
	for _, key := range p.find("name", "key") {
		query.Set("key", attribute(key, "value"))
	}
	s := &screen{client: c, game: game, main: p.find("id", "main")[0]}
	s.conn, _ = c.dial(game)
	s.send(attribute(state, "data-view") + "&" + query.Encode())
	equal(c.t, "the first message", s.next(), "synced")
	return s
}

// next applies the next message, and returns its kind.
func (s *screen) next() string {
	s.t.Helper()
	kind, patch := "reply", s.reply
	if s.reply = ""; patch == "" {
		equal(s.t, "deadline", s.conn.SetReadDeadline(time.Now().Add(patience)), nil)
		_, message, err := s.conn.ReadMessage()
		equal(s.t, "read", err, nil)
		kind, patch, _ = strings.Cut(string(message), "\f")
		patch, s.reply, _ = strings.Cut(patch, "\f")
	}
	parts, err := html.ParseFragment(strings.NewReader(patch), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	equal(s.t, "parse", err, nil)
	byID := map[string]*html.Node{"main": s.main}
	for node := range s.main.Descendants() {
		byID[attribute(node, "id")] = node
	}
	for _, part := range parts {
		id := attribute(part, "id")
		if id == "" {
			continue // the title
		}
		for _, place := range slices.Collect(part.Descendants()) {
			if place.Type == html.CommentNode {
				equal(s.t, "the page has "+place.Data, byID[place.Data] != nil, true)
				replace(place, byID[place.Data])
			}
		}
		replace(byID[id], part)
		byID[id] = part
	}
	s.main = byID["main"]
	return kind
}

func (s *screen) until(kind string) {
	s.t.Helper()
	for got := ""; got != kind; {
		got = s.next()
	}
}

func replace(old, with *html.Node) {
	if with.Parent != nil {
		with.Parent.RemoveChild(with)
	}
	if old != nil && old.Parent != nil {
		old.Parent.InsertBefore(with, old)
		old.Parent.RemoveChild(old)
	}
}

// markup leaves out the key of the forms, which differs between any two pages.
func markup(t testing.TB, node *html.Node) string {
	var text strings.Builder
	equal(t, "render", html.Render(&text, node), nil)
	return formKeys.ReplaceAllString(text.String(), "")
}

var formKeys = regexp.MustCompile(`<input type="hidden" name="key"[^>]*>`)

func (s *screen) page() page { return page{t: s.t, code: http.StatusOK, body: markup(s.t, s.main)} }

// settle follows the socket until the screen is just what a fresh page would be.
func (s *screen) settle() {
	s.t.Helper()
	revision := func(p page) string {
		return p.attribute("id", "game", "data-revision") + p.attribute("id", "game", "data-presence")
	}
	fresh := s.get(s.game)
	for ; revision(s.page()) != revision(fresh); fresh = s.get(s.game) {
		s.next()
	}
	got, want := strings.SplitAfter(s.page().body, ">"), strings.SplitAfter(markup(s.t, fresh.find("id", "main")[0]), ">")
	for i := range min(len(got), len(want)) {
		equal(s.t, "the patched page after "+strings.Join(got[max(0, i-3):i], ""), strings.TrimSpace(got[i]), strings.TrimSpace(want[i]))
	}
	equal(s.t, "tags", len(got), len(want))
}

func (s *screen) send(message string) {
	s.t.Helper()
	equal(s.t, "write", s.conn.WriteMessage(websocket.TextMessage, []byte(message)), nil)
}

// move returns the kind of the answer to a move.
func (s *screen) move(move string) (kind string) {
	s.t.Helper()
	s.send(url.Values{"move": {move}, "version": {s.page().version()}, "key": {"k"}}.Encode())
	for kind = s.next(); kind == "patch"; {
		kind = s.next()
	}
	return kind
}

func TestPatchesKeepEveryScreenLikeAFreshPage(t *testing.T) {
	site, random := newSite(t), rand.New(rand.NewPCG(3, 4))
	for _, id := range []string{"ultimate", "wild", "morris", "grid4"} {
		v, err := variant.Lookup(id)
		equal(t, id, err, nil)
		x, o := site.client(), site.client()
		game := x.create("variant", id, "opponent", "link")
		screens := []*screen{x.screen(game), o.screen(game), site.client().screen(game), site.client().screen(game)}
		o.post(game+"/join", "name", "<!--main-->").want(http.StatusSeeOther)
		for p := v.Start; ; {
			for _, s := range screens {
				s.settle()
			}
			moves := p.Moves()
			if len(moves) == 0 {
				break
			}
			m, mover := moves[random.IntN(len(moves))], screens[p.Turn()]
			equal(t, "the answer", mover.move(p.FormatMove(m)), "played")
			if p, err = p.Play(m); random.IntN(8) == 0 && len(p.Moves()) > 0 {
				mover.act(game, "draw").want(http.StatusSeeOther)
			}
			equal(t, "play", err, nil)
		}
	}
}

func TestAQuickReplyComesBackWithTheMoveInOneSave(t *testing.T) {
	c := newSite(t).client()
	game := c.create()
	s := c.screen(game)
	equal(t, "the answer", s.move("5-5"), "played")
	s.page().want(http.StatusOK, "Computer is thinking")
	equal(t, "what follows", s.next(), "reply")
	s.settle()
	equal(t, "saves", s.page().attribute("id", "game", "data-revision"), "1")

	// The same move by post is a repeat, and an Undo from the pause takes back both.
	c.post(game+"/move", "move", "5-5", "version", "0", "key", "k").want(http.StatusSeeOther)
	c.post(game+"/undo", "version", "1").want(http.StatusSeeOther)
	equal(t, "moves", len(c.moves(game)), 0)
}

func TestASocketRefusesWhatAPostWould(t *testing.T) {
	site := newSite(t)
	game, x, o := linked(site)
	for reason, c := range map[string]*client{"not your turn": o, "watching": site.client(), "is not a move": x} {
		s := c.screen(game)
		equal(t, reason, s.move("<b>"), "refused")
		s.page().want(http.StatusOK, reason)
	}

	s := x.screen(game)
	s.send("move=5&version=7")
	s.until("refused")
	s.page().want(http.StatusOK, "had moved on")
	x.post(game + "/delete")
	o.post(game + "/delete")
	s.until("gone")

	_, status := x.dial(game)
	equal(t, "a deleted game", status, http.StatusNotFound)
	game = x.create()
	x.header.Set("Origin", "http://elsewhere.example")
	_, status = x.dial(game)
	equal(t, "another site's script", status, http.StatusForbidden)
}

func TestAMoveOnASocketLandsOnTheNewestRevisionOfAnyNode(t *testing.T) {
	database := pgtest.Database(t)
	a, b := newSite(t, onPostgres(database)), newSite(t, onPostgres(database))
	game, x, o := linked(a)
	screens := []*screen{x.screen(game), o.at(b).screen(game)}
	for i, move := range []string{"5", "1", "9", "3"} {
		screens[i%2].settle()
		o.at(b).post(game+"/name", "name", move).want(http.StatusSeeOther)
		equal(t, "the answer", screens[i%2].move(move), "played")
	}
	x.get(game).want(http.StatusOK, "3 played the top-right square")
}

func FuzzSocket(f *testing.F) {
	for _, message := range []string{"ping", "%", "move=5&version=0", "sync=1&revision=99&from=3&ply=-1&variant=x&presence=here", strings.Repeat("a", 9000)} {
		f.Add(message)
	}
	var logged atomic.Value
	shared := newSite(f, unlimited, func(c *web.Config) {
		c.Log = slog.New(slog.NewTextHandler(writerFunc(func(line []byte) { logged.Store(string(line)) }), &slog.HandlerOptions{Level: slog.LevelError}))
	}).client()
	game := shared.create("variant", "morris", "opponent", "friend", "moves", "5 1 3 7 4 6")
	f.Fuzz(func(t *testing.T, message string) {
		s := shared.within(t).screen(game)
		s.send(message)
		_, _, _ = s.conn.ReadMessage() // an answer, or the end
		equal(t, "the log", logged.Load(), nil)
	})
}
