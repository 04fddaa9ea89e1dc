package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
)

var (
	nextRound = regexp.MustCompile(`name="round" value="(\d+)"`)
	gameLink  = regexp.MustCompile(`id="to-game"[^>]* href="([^"]+)"`)
)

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
