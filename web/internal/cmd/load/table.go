package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
)

// friend is the level of a game with no computer in it.
const friend engine.Level = 0

// A table is a game of Ultimate in which the client plays X, or both sides.
type table struct {
	*client
	path  string
	level engine.Level
	// known holds the moves that the server has acknowledged or shown. It was
	// created with the first given of them.
	known game.History
	given int
	// seats, in a game between rivals, take turns to be the client.
	seats [2]*client
}

// randomGame plays at random for up to plies moves.
func randomGame(plies int) game.History {
	h, err := game.Replay(variant.Default(), "", "")
	for err == nil && h.Len() < plies && h.Last().Outcome() == engine.Ongoing {
		h, err = h.Play(randomMove(h))
	}
	if err != nil {
		panic(err) // the moves are legal
	}
	return h
}

// randomOpening is an unfinished game of just so many moves.
func randomOpening(plies int) game.History {
	for {
		if h := randomGame(plies); h.Last().Outcome() == engine.Ongoing {
			return h
		}
	}
}

func randomMove(h game.History) engine.Move {
	moves := h.Last().Moves()
	return moves[rand.N(len(moves))]
}

func (c *client) create(ctx context.Context, level engine.Level, h game.History) (*table, error) {
	form := url.Values{"opponent": {"friend"}}
	if level != friend {
		form.Set("opponent", "computer")
		form.Set("level", level.String())
	}
	return c.start(ctx, form, level, h)
}

func (c *client) start(ctx context.Context, form url.Values, level engine.Level, h game.History) (*table, error) {
	form.Set("moves", h.String())
	header, err := c.send(ctx, "/games", form)
	if err != nil {
		return nil, err
	}
	path := cmp.Or(header.Get("HX-Replace-Url"), header.Get("Location"))
	return &table{client: c, path: path, level: level, known: h, given: h.Len()}, nil
}

func (t *table) over() bool { return t.known.Last().Outcome() != engine.Ongoing }

func (t *table) computerToMove() bool {
	return t.level != friend && !t.over() && t.known.Last().Turn() == engine.Second
}

// play posts a move. The version is counted, not read from a page, so a change
// that landed twice gets the next move refused as stale.
func (t *table) play(ctx context.Context, m engine.Move) error {
	t.client = cmp.Or(t.seats[t.known.Last().Turn()], t.client)
	form := url.Values{"move": {t.known.Last().FormatMove(m)}, "version": {strconv.Itoa(t.known.Len() - t.given)}}
	if _, err := t.send(ctx, t.path+"/move", form); err != nil {
		return err
	}
	return t.add(m)
}

func (t *table) add(m engine.Move) error {
	h, err := t.known.Play(m)
	if err == nil {
		t.known = h
	}
	return err
}

var lastMove = regexp.MustCompile(`aria-current="step"[^>]*>(\d-\d)<`)

// awaitAnswer keeps a stream open until the computer has moved.
func (t *table) awaitAnswer(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answered := fmt.Appendf(nil, `data-ply="%d"`, t.known.Len()+1)
	var unreadable error
	// Each revision so far was a move.
	err := t.watch(ctx, fmt.Sprintf("%s/events?shown=%d", t.path, t.known.Len()-t.given), func(event []byte) bool {
		found := bytes.Contains(event, answered)
		if found {
			unreadable = t.addLastMove(event)
		}
		return found
	})
	return cmp.Or(err, unreadable)
}

// addLastMove takes a move from the markup of a list of moves.
func (t *table) addLastMove(markup []byte) error {
	var text string
	if found := lastMove.FindSubmatch(markup); found != nil {
		text = string(found[1])
	}
	m, err := t.known.Last().ParseMove(text)
	if err != nil {
		return fmt.Errorf("read the answer from the page: %w", err)
	}
	return t.add(m)
}

var recordedMove = regexp.MustCompile(`\b[1-9]-[1-9]\b`)

// stored returns the moves in the server's record.
func (t *table) stored(ctx context.Context) (game.History, error) {
	record, err := t.text(ctx, t.path+"/record")
	if err != nil {
		return game.History{}, err
	}
	return game.Replay(variant.Default(), "", strings.Join(recordedMove.FindAllString(record, -1), " "))
}

func (t *table) id() string { return strings.TrimPrefix(t.path, "/g/") }
