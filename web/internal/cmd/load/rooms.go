package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
)

// A school is a site on which classes play.
type school struct {
	*site
	interval time.Duration
	// moves, walls and seats time a move, a projector's update and a waiting pupil's.
	moves, walls, seats timings
	events              tally
	// finished counts the games that have ended, once for each player.
	finished atomic.Int64
}

// A class is a room whose browsers share an address.
type class struct {
	*school
	address, path string
	// start is where its games begin.
	start  game.History
	host   *client
	pupils []*pupil
	ended  atomic.Bool
}

// rooms has every class play a Swiss under the default limits. Rounds start by themselves,
// and every other host also starts them early. A node is killed half-way through each.
func rooms(ctx context.Context, b *bench) error {
	if b.players < 2*b.rounds {
		return errors.New("a class needs twice as many players as rounds, or some may have to meet twice")
	}
	if b.opening < 0 || b.opening > 60 {
		return errors.New("an opening has from 0 to 60 moves")
	}
	s, err := b.newSite(ctx, behindProxy...)
	if err != nil {
		return err
	}
	all, began := &school{site: s, interval: b.interval}, time.Now()
	classes := make([]*class, b.rooms)
	for i := range classes {
		classes[i] = &class{school: all, address: nthAddress(i)}
		if classes[i].start, err = game.Replay(variant.Default(), randomOpening(b.opening).Last().String(), ""); err != nil {
			return err
		}
		if err := classes[i].gather(ctx, b.players, b.rounds); err != nil {
			return err
		}
	}

	group, playing := errgroup.WithContext(ctx)
	for i, c := range classes {
		group.Go(func() error { return c.direct(playing, i%2 == 0) })
		group.Go(func() error { return c.project(playing) })
		for _, p := range c.pupils {
			group.Go(func() error { return p.attend(playing) })
		}
	}
	kills, failed := 0, make(chan error, 1)
	go func() { failed <- group.Wait() }()
	for sleep(playing, 20*time.Millisecond) {
		if int(all.finished.Load()) >= (2*kills+1)*b.rooms*(b.players/2) {
			victim := s.nodes[kills%len(s.nodes)]
			victim.kill()
			kills++
			if err := victim.start(ctx); err != nil {
				return err
			}
		}
	}
	if err := <-failed; err != nil {
		return err
	}

	games, err := all.audit(ctx, classes, b.rounds)
	if err != nil {
		return err
	}
	b.target(kills > 0, "%d rooms of %d played %d rounds in %.0f s, through %d kills", b.rooms, b.players, b.rounds, time.Since(began).Seconds(), kills)
	b.report("the standings agree with all %d games: nobody met twice or had two byes, and no move was lost", games)
	b.report("a move: %v", &all.moves)
	b.report("a projector's update: %v", &all.walls)
	b.report("a waiting pupil's update: %v", &all.seats)
	b.report("%v", &all.events)
	return nil
}

func (c *class) browser() *client {
	b := newClient(c.origin)
	b.plain, b.http.Transport = true, forwarded{b.http.Transport, c.address}
	return b
}

// gather makes the room, fills it and starts the first round.
func (c *class) gather(ctx context.Context, pupils, rounds int) error {
	c.host = c.browser()
	header, err := c.host.send(ctx, "/rooms", url.Values{"name": {c.address}})
	if err != nil {
		return err
	}
	c.path = header.Get("Location")
	for i := range pupils {
		p := &pupil{class: c, client: c.browser(), name: fmt.Sprint("Pupil ", i+1)}
		if _, err := p.send(ctx, c.path+"/join", url.Values{"name": {p.name}}); err != nil {
			return err
		}
		c.pupils = append(c.pupils, p)
	}
	_, err = c.host.send(ctx, c.path+"/start", url.Values{"rounds": {strconv.Itoa(rounds)}, "clock": {"10+5"}, "auto": {"1"}, "position": {c.start.Setup()}})
	return err
}

// persist repeats an attempt that a kill may cut short, until the class has ended.
func (c *class) persist(ctx context.Context, attempt func() error) error {
	for !c.ended.Load() {
		switch err := attempt(); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, errNoReply), errors.Is(err, errSocketEnded):
			sleep(ctx, 250*time.Millisecond)
		case errors.Is(err, errBusy), errors.Is(err, errUnchanged), errors.Is(err, errUncertain):
			c.events.add(fmt.Sprintf("told %q", err))
			sleep(ctx, 250*time.Millisecond)
		case err != nil:
			return err
		}
	}
	return nil
}

// direct keeps the host's page open until it shows the final standings.
func (c *class) direct(ctx context.Context, impatient bool) error {
	return c.persist(ctx, func() error {
		return c.host.follow(ctx, c.path, new(timings), func(html string) (done bool, err error) {
			if round := nextRound.FindStringSubmatch(html); round != nil && impatient {
				_, err = c.host.send(ctx, c.path+"/next", url.Values{"round": {round[1]}})
			}
			c.ended.Store(strings.Contains(html, `id="podium"`))
			return c.ended.Load(), err
		})
	})
}

// project keeps the projector open until it shows the podium.
func (c *class) project(ctx context.Context) error {
	wall := c.browser()
	return c.persist(ctx, func() error {
		return wall.follow(ctx, c.path+"/projector", &c.walls, func(html string) (bool, error) { return strings.Contains(html, `id="podium"`), nil })
	})
}
