package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
)

var (
	nextRound  = regexp.MustCompile(`name="round" value="(\d+)"`)
	liveTopics = regexp.MustCompile(`data-(present|topics)="([^"]*)"`)
	gameLink   = regexp.MustCompile(`id="to-game"[^>]* href="([^"]+)"`)
)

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
	dialer := websocket.Dialer{Jar: c.http.Jar, HandshakeTimeout: patience}
	conn, response, err := dialer.DialContext(ctx, "ws"+strings.TrimPrefix(origin, "http")+"/live?"+query, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoReply, err)
	}
	return conn, response.Body.Close()
}

// A pupil waits in the room, and plays at random whatever game it leads to.
type pupil struct {
	*class
	*client
	name  string
	games []seat
}

// A seat is a pupil's side of a game.
type seat struct {
	*table
	side engine.Side
}

func (p *pupil) attend(ctx context.Context) error {
	return p.persist(ctx, func() error {
		if last := len(p.games) - 1; last >= 0 && !p.games[last].over() {
			return p.play(ctx, p.games[last])
		}
		var game string
		err := p.follow(ctx, p.path, &p.seats, func(html string) (bool, error) {
			if found := gameLink.FindStringSubmatch(html); found != nil {
				game = found[1]
			}
			return game != "" || strings.Contains(html, `id="podium"`), nil
		})
		if err != nil || game == "" {
			sleep(ctx, 100*time.Millisecond)
			return err
		}
		record, err := p.text(ctx, game+"/record")
		if err != nil {
			return err
		}
		side := slices.IndexFunc([]string{"X", "O"}, func(tag string) bool { return strings.Contains(record, fmt.Sprintf("[%s %q]", tag, p.name)) })
		if side < 0 {
			return fmt.Errorf("%s is sent to a game of others: %s", p.name, record)
		}
		p.games = append(p.games, seat{&table{client: p.client, path: game, known: p.class.start}, engine.Side(side)})
		return nil
	})
}

// catchUp takes a game as the server has it, which must include all that it acknowledged.
func (s seat) catchUp(ctx context.Context) error {
	record, err := s.text(ctx, s.path+"/record")
	if err != nil {
		return err
	}
	_, moves, _ := strings.Cut(record, "\n\n")
	stored, err := game.Replay(s.known.Variant(), s.known.Setup(), strings.Join(recordedMove.FindAllString(moves, -1), " "))
	if err != nil {
		return err
	}
	if !strings.HasPrefix(stored.String(), s.known.String()) {
		return fmt.Errorf("the server acknowledged %q, and now has %q", s.known, stored)
	}
	s.known = stored
	return nil
}

func (p *pupil) play(ctx context.Context, s seat) error {
	page, err := p.visit(ctx, s.path)
	if err != nil {
		return err
	}
	defer page.close()
	for err = s.catchUp(ctx); err == nil && !s.over(); {
		if s.known.Last().Turn() != s.side {
			err = s.awaitAnswerOn(ctx, page)
			continue
		}
		sleep(ctx, p.interval/2+rand.N(p.interval))
		began := time.Now()
		if err = s.playOn(ctx, page, randomMove(s.known)); err == nil {
			p.moves.since(began)
		}
	}
	if s.over() {
		p.finished.Add(1)
	} else if errors.Is(err, errRefused) {
		return fmt.Errorf("%s after %q: %w", p.name, s.known, err)
	}
	return err
}
