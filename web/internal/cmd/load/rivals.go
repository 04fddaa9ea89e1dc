package main

import (
	"context"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"net/url"
	"strconv"
	"strings"

	"example.com/uttt/engine"
)

// rivals are two accounts that play rated games of 3+2 against each other, by plain posts.
type rivals struct {
	clients [2]*client
	names   [2]string
}

func (s *site) newRivals(ctx context.Context) (*rivals, error) {
	r := &rivals{}
	for i := range r.clients {
		r.clients[i], r.names[i] = newClient(s.origin), "p"+rand.Text()
		r.clients[i].plain = true
		if _, err := r.clients[i].send(ctx, "/signup", url.Values{"username": {r.names[i]}, "password": {rand.Text()}}); err != nil {
			return nil, fmt.Errorf("sign up: %w", err)
		}
	}
	return r, nil
}

// meet starts a game by a challenge. Asked again with the same key, it returns the same game.
func (r *rivals) meet(ctx context.Context, key string) (*table, error) {
	challenge, err := r.clients[0].send(ctx, "/challenge", url.Values{"username": {r.names[1]}, "clock": {"3+2"}, "rated": {"1"}, "key": {key}})
	if err != nil {
		return nil, err
	}
	accepted, err := r.clients[1].send(ctx, challenge.Get("Location")+"/accept", url.Values{})
	if err != nil {
		return nil, err
	}
	t := &table{client: r.clients[0], path: accepted.Get("Location"), known: randomGame(0), seats: r.clients}
	record, err := t.text(ctx, t.path+"/record")
	if strings.Contains(record, `[X "`+r.names[1]+`"]`) {
		t.seats = [2]*client{r.clients[1], r.clients[0]}
	}
	return t, err
}

// mostRefusals bounds the challenges that lapse in a row, as one may when a node forgets who is online.
const mostRefusals = 50

// playRated ends most games early, so that a fault often comes while one is being finished.
func (a *auditor) playRated(ctx context.Context) (err error) {
	var t *table
	for range mostRefusals {
		key := rand.Text()
		if err = a.insist(ctx, func() (err error) {
			t, err = a.rivals.meet(ctx, key)
			return err
		}); err == nil || !sleep(ctx, retryDelay) {
			break
		}
	}
	if err != nil {
		return fmt.Errorf("start a rated game: %w", err)
	}
	a.games = append(a.games, t)
	for plies := []int{2, 2, 2, 3, 3, 3, 4, 5, 6, 81}[mathrand.N(10)]; !t.over() && t.known.Len() < plies; {
		if err := a.turn(ctx, t); err != nil {
			return err
		}
	}
	if t.over() {
		return nil
	}
	form := url.Values{"version": {strconv.Itoa(t.known.Len())}, "key": {rand.Text()}}
	resigner := t.seats[engine.Side(mathrand.N(2))]
	return a.insist(ctx, func() error {
		_, err := resigner.send(ctx, t.path+"/resign", form)
		if err != nil {
			a.events.add("resignations sent again")
		}
		return err
	})
}
