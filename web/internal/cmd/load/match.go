package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/gorilla/websocket"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
)

// A match is a game with its players' pages open.
type match interface {
	// turn plays a move, and returns when the other player's screen has it or the
	// computer has answered.
	turn(context.Context) error
	over() bool
	close()
}

// A seating starts a match from some moves, between two clients or against Medium.
type seating func(ctx context.Context, clients []*client, h game.History) (match, error)

// sitDown creates the game, in which any second client has joined by link.
func sitDown(ctx context.Context, clients []*client, h game.History) (*table, error) {
	if len(clients) == 1 {
		return clients[0].create(ctx, engine.Medium, h)
	}
	t, err := clients[0].start(ctx, url.Values{"opponent": {"link"}}, friend, h)
	if err == nil {
		_, err = clients[1].send(ctx, t.path+"/join", url.Values{})
	}
	return t, err
}

// A socketMatch speaks as the page does.
type socketMatch struct {
	*table
	pages []*page // by side
	feeds []*websocket.Conn
	// largest is the most that a page received for a move, once it is closed.
	largest *maximum
}

func onSockets(largest *maximum) seating {
	return func(ctx context.Context, clients []*client, h game.History) (match, error) {
		t, err := sitDown(ctx, clients, h)
		if err != nil {
			return nil, err
		}
		m := &socketMatch{table: t, largest: largest}
		for _, c := range clients {
			p, err := c.visit(ctx, t.path)
			if err != nil {
				m.close()
				return nil, err
			}
			m.pages = append(m.pages, p)
			if len(clients) == 1 {
				break
			}
			feed, err := c.keepFeed(ctx, t.path)
			if err != nil {
				m.close()
				return nil, err
			}
			m.feeds = append(m.feeds, feed)
		}
		return m, nil
	}
}

func (m *socketMatch) turn(ctx context.Context) error {
	side := m.known.Last().Turn()
	err := m.playOn(ctx, m.pages[side], randomMove(m.known))
	for errors.Is(err, errBusy) && sleep(ctx, time.Second) { // as a person would, and it counts in their wait
		err = m.playOn(ctx, m.pages[side], randomMove(m.known))
	}
	if err != nil {
		return err
	}
	if len(m.pages) == 2 {
		_, err := m.pages[side.Other()].await(ctx, m.known.Len())
		return err
	} else if m.computerToMove() {
		return m.awaitAnswerOn(ctx, m.pages[side])
	}
	return nil
}

func (m *socketMatch) close() {
	for _, p := range m.pages {
		p.close()
		m.largest.note(p.largest)
	}
	for _, feed := range m.feeds {
		feed.Close()
	}
}

// A streamMatch speaks as the first release's page did: by htmx posts, with an event
// stream for each player by link, or for each of the computer's answers.
type streamMatch struct {
	*table
	clients []*client
	events  [2]chan []byte
	stop    context.CancelFunc
}

func onStreams(ctx context.Context, clients []*client, h game.History) (match, error) {
	t, err := sitDown(ctx, clients, h)
	if err != nil {
		return nil, err
	}
	m := &streamMatch{table: t, clients: clients}
	ctx, m.stop = context.WithCancel(ctx)
	for side, c := range clients {
		if _, err := c.send(ctx, t.path, nil); err != nil {
			return nil, err
		}
		if len(clients) == 2 {
			m.events[side] = make(chan []byte, 8)
			go func() {
				defer close(m.events[side])
				_ = c.watch(ctx, t.path+"/events", func(event []byte) bool { // turn sees that it ended
					select {
					case m.events[side] <- bytes.Clone(event):
					case <-ctx.Done():
					}
					return false
				})
			}()
		}
	}
	return m, nil
}

func (m *streamMatch) turn(ctx context.Context) error {
	side := m.known.Last().Turn()
	m.client = m.clients[side]
	switch err := m.play(ctx, randomMove(m.known)); {
	case err != nil:
		return err
	case m.computerToMove():
		return m.awaitAnswer(ctx)
	case len(m.clients) == 1:
		return nil
	}
	for event := range m.events[side.Other()] {
		if bytes.Contains(event, fmt.Appendf(nil, `data-ply="%d"`, m.known.Len())) {
			return nil
		}
	}
	return fmt.Errorf("%w: the stream ended", errNoReply)
}

func (m *streamMatch) close() { m.stop() }
