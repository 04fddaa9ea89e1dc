package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"example.com/uttt/engine"
)

// A page is a game open in a browser, with the socket that the script keeps.
type page struct {
	conn *websocket.Conn
	key  string
	// heard has the server's messages, and is closed when the socket ends.
	heard chan message
	// largest is the most bytes that one message took on the wire. Read it once heard is closed.
	largest int64
}

type message struct {
	kind string
	body []byte
}

var pageState = regexp.MustCompile(`(?:data-(revision|presence)=|name="(version|key)" value=)"([^"]*)"`)

// visit loads a game's page and opens its socket.
func (c *client) visit(ctx context.Context, path string) (*page, error) {
	html, err := c.text(ctx, path)
	if err != nil {
		return nil, err
	}
	state := url.Values{"sync": {"0"}}
	for _, found := range pageState.FindAllStringSubmatch(html, -1) {
		state.Set(found[1]+found[2], found[3])
	}
	origin, err := c.origin()
	if err != nil {
		return nil, err
	}
	dialer := websocket.Dialer{NetDialContext: c.dial, Jar: c.http.Jar, EnableCompression: true, HandshakeTimeout: patience, WriteBufferSize: 256}
	conn, response, err := dialer.DialContext(ctx, "ws"+strings.TrimPrefix(origin, "http")+path+"/socket", nil)
	if errors.Is(err, websocket.ErrBadHandshake) && response.StatusCode == http.StatusServiceUnavailable {
		return nil, errUnchanged // the dialer keeps too little of the page to read why
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoReply, err)
	}
	conn.EnableWriteCompression(false)
	p := &page{conn: conn, key: state.Get("key"), heard: make(chan message, 8)}
	go p.listen(c)
	if err := conn.WriteMessage(websocket.TextMessage, []byte(state.Encode())); err != nil {
		p.close()
		return nil, fmt.Errorf("%w: %w", errNoReply, err)
	}
	return p, response.Body.Close()
}

func (p *page) listen(c *client) {
	defer close(p.heard)
	for {
		before := c.received.Load()
		_, text, err := p.conn.ReadMessage()
		if err != nil {
			return
		}
		p.largest = max(p.largest, c.received.Load()-before)
		fields := bytes.Split(text, []byte("\f"))
		for _, body := range fields[1:] {
			p.heard <- message{string(fields[0]), body}
		}
	}
}

func (p *page) close() {
	p.conn.Close()
	p.ignore()
}

// ignore drops every message until the socket ends.
func (p *page) ignore() {
	for range p.heard { //nolint:revive // there is nothing to do with them
	}
}

var (
	errRefused     = errors.New("the move was refused")
	errSocketEnded = errors.New("the socket ended")
)

// await returns the first message that shows so many moves.
func (p *page) await(ctx context.Context, plies int) ([]byte, error) {
	shows, timeout := fmt.Appendf(nil, `data-ply="%d"`, plies), time.NewTimer(patience)
	defer timeout.Stop()
	for {
		select {
		case m, open := <-p.heard:
			switch {
			case !open:
				return nil, errSocketEnded
			case m.kind == "refused":
				return nil, cmp.Or(reasonIn(string(m.body)), errRefused)
			case bytes.Contains(m.body, shows):
				return m.body, nil
			}
		case <-timeout.C:
			return nil, fmt.Errorf("%w: move %d was never shown", errNoReply, plies)
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// playOn sends a move from a page, and waits until the page shows it.
func (t *table) playOn(ctx context.Context, p *page, m engine.Move) error {
	form := url.Values{"move": {t.known.Last().FormatMove(m)}, "version": {strconv.Itoa(t.known.Len() - t.given)}, "key": {p.key}}
	if err := p.conn.WriteMessage(websocket.TextMessage, []byte(form.Encode())); err != nil {
		return fmt.Errorf("%w: %w", errNoReply, err)
	}
	if _, err := p.await(ctx, t.known.Len()+1); err != nil {
		return err
	}
	return t.add(m)
}

// awaitAnswerOn waits until a page has the computer's move.
func (t *table) awaitAnswerOn(ctx context.Context, p *page) error {
	patch, err := p.await(ctx, t.known.Len()+1)
	if err != nil {
		return err
	}
	return t.addLastMove(patch)
}
