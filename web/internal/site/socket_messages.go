package site

import (
	"context"
	"errors"
	"net/url"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/gorilla/websocket"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/view"
)

var errBadMessage = errors.New("the page sent something unreadable")

func (s *socket) obey(message string) error {
	if message == "ping" {
		return s.say("pong", "")
	}
	fields, err := url.ParseQuery(message)
	if err != nil {
		return errBadMessage
	}
	limited, err := s.site.Limits.Request(s.request, s.own.Player)
	switch {
	case fields.Has("move") && err == nil:
		return s.move(limited.Context(), fields)
	case fields.Has("move"):
		return s.refuse(err)
	case fields.Has("sync") && err == nil:
		return s.sync(fields)
	}
	return errBadMessage
}

// sync learns what the page shows, and brings it up to date.
func (s *socket) sync(page url.Values) error {
	if err := s.say("synced", page.Get("sync")); err != nil {
		return err
	}
	if revision, _ := strconv.Atoi(page.Get("revision")); revision > s.Game.Revision {
		if err := s.catchUp(new(live.Wakeup)); err != nil {
			return err
		}
	}
	if err := s.measureLag(); err != nil {
		return err
	}
	current := s.assumePage(page)
	s.synced, s.drawn, s.passing = true, templates.Drawn{}, page.Has("passing")
	if current {
		unsent := templ.GetBuffer()
		defer templ.ReleaseBuffer(unsent)
		drawn, err := templates.PlayPatch(s.drawingContext(), unsent, s.table().Page(), s.drawn)
		if s.drawn = drawn; err != nil {
			return err
		}
	}
	return s.show(new(live.Wakeup))
}

func (s *socket) update(wakeup *live.Wakeup) error {
	if err := s.catchUp(wakeup); err != nil || !s.synced {
		return err
	}
	return s.show(wakeup)
}

func (s *socket) catchUp(wakeup *live.Wakeup) error {
	err := s.screen.catchUp(wakeup)
	if errors.Is(err, refusal.NoGame) {
		_ = s.say("gone", "") // the socket ends either way
	}
	return err
}

// patchKey names the patch that all who showed one thing, and are to show another, share.
type patchKey struct {
	from uint64
	to   sight
}

// show sends what has changed, if anything has.
func (s *socket) show(wakeup *live.Wakeup) error {
	if !s.advance() {
		return nil
	}
	drawing, err := live.Share(wakeup, patchKey{s.drawn.Sum(), s.shown}, func() (drawing, error) { return s.draw("patch", s.table()) })
	if err != nil {
		return err
	}
	return s.send(drawing)
}

func (s *socket) advance() bool {
	if s.passing && s.Game.Version != s.own.Version {
		s.drawn, s.passing = templates.Drawn{}, false
	}
	return s.screen.advance()
}

func (s *socket) move(ctx context.Context, fields url.Values) error {
	if err := identity.Confirm(s.request); err != nil {
		return err
	}
	leave, err := s.site.Gate.Enter(s.request, s.own.Player, 1)
	if err != nil {
		return s.explain(err) // with no load of the game, since the node has too much to do
	}
	move := fields.Get("move")
	unanswered, err := s.Move(ctx, fields.Get("version"), requestKey(fields.Get("key"), "move", move), move, time.Duration(s.lag.Load()))
	if leave(); err != nil {
		return s.refuse(err)
	}
	s.advance()
	if err := s.measureLag(); err != nil {
		return err
	}
	if unanswered == nil {
		return s.answer("played", s.table())
	}
	table := s.table()
	table.Game = *unanswered
	return s.answer("played", table, s.table())
}

func (s *socket) refuse(cause error) error {
	if err := s.catchUp(new(live.Wakeup)); errors.Is(err, refusal.NoGame) {
		return err
	}
	return s.explain(cause)
}

func (s *socket) explain(cause error) error {
	s.advance()
	table := s.table()
	table.Refusal = s.site.refusalFor(s.ctx, "/g/{id}/socket", cause)
	return s.answer("refused", table)
}

// answer sends tables to this page alone.
func (s *socket) answer(kind string, tables ...*view.Table) error {
	drawing, err := s.draw(kind, tables...)
	if err != nil {
		return err
	}
	return s.send(drawing)
}

type drawing struct {
	drawn templates.Drawn
	// message is nil if it would say nothing. It is compressed once, and before it
	// is written, so that a slow reader holds no compressor.
	message *websocket.PreparedMessage
}

// draw makes the message that turns the page into each table in turn.
func (s *socket) draw(kind string, tables ...*view.Table) (d drawing, err error) {
	message := templ.GetBuffer()
	defer templ.ReleaseBuffer(message)
	message.WriteString(kind)
	d.drawn = s.drawn
	for _, table := range tables {
		message.WriteString(separator)
		if d.drawn, err = templates.PlayPatch(s.drawingContext(), message, table.Page(), d.drawn); err != nil {
			return d, err
		}
	}
	if kind != "patch" || d.drawn.Sum() != s.drawn.Sum() {
		d.message, err = websocket.NewPreparedMessage(websocket.TextMessage, message.Bytes())
	}
	return d, err
}
