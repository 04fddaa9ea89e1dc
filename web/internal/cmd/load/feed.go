package main

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

var liveTopics = regexp.MustCompile(`data-(present|topics)="([^"]*)"`)

// follow keeps a live page open as its script does, until see is done with what it shows.
func (c *client) follow(ctx context.Context, path string, updates *timings, see func(html string) (done bool, err error)) error {
	var feed *websocket.Conn
	for watched := ""; ; {
		began := time.Now()
		html, err := c.text(ctx, path)
		if err != nil {
			return err
		}
		updates.since(began)
		if done, err := see(html); done || err != nil {
			return err
		}
		query := url.Values{}
		for _, found := range liveTopics.FindAllStringSubmatch(html, 2) {
			query.Set(found[1], found[2])
		}
		if query.Encode() != watched {
			if feed != nil {
				feed.Close()
			}
			watched = query.Encode()
			if feed, err = c.openFeed(ctx, watched); err != nil {
				return err
			}
			defer feed.Close()
		}
		for said := ""; said != "changed"; {
			_, message, err := feed.ReadMessage() // the server speaks every few seconds
			if said = string(message); err != nil || ctx.Err() != nil {
				return errSocketEnded
			}
		}
	}
}

func (c *client) openFeed(ctx context.Context, query string) (*websocket.Conn, error) {
	origin, err := c.origin()
	if err != nil {
		return nil, err
	}
	dialer := websocket.Dialer{Jar: c.http.Jar, HandshakeTimeout: patience, ReadBufferSize: 256, WriteBufferSize: 256}
	conn, response, err := dialer.DialContext(ctx, "ws"+strings.TrimPrefix(origin, "http")+"/live?"+query, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoReply, err)
	}
	return conn, response.Body.Close()
}

// keepFeed opens the feed that a game between people has beside its socket, and answers
// its pings until it is closed.
func (c *client) keepFeed(ctx context.Context, path string) (*websocket.Conn, error) {
	feed, err := c.openFeed(ctx, url.Values{"here": {path}}.Encode())
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			if _, _, err := feed.NextReader(); err != nil {
				return
			}
		}
	}()
	return feed, nil
}
