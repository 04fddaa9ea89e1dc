package room

import (
	"context"
	"errors"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// disuse is how long a room is kept after its last change. A guest's cookie lasts as long.
const disuse = 400 * 24 * time.Hour

// Run tends the tournaments that fall due and clears away abandoned rooms, until ctx ends.
// Every node runs it.
func (s *Service) Run(ctx context.Context) {
	tick, hourly := time.NewTicker(time.Second), time.NewTimer(time.Minute)
	defer tick.Stop()
	defer hourly.Stop()
	deleted, stop := s.hub.Watch(live.Deletions)
	defer stop()
	for failing := false; ; {
		var err error
		select {
		case <-ctx.Done():
			return
		case <-hourly.C:
			hourly.Reset(time.Hour)
			err = s.clearAway(ctx)
		case <-deleted: // perhaps a host's
			err = s.clearAway(ctx)
		case <-s.due:
			err = s.sweep(ctx)
		case <-tick.C:
			err = s.sweep(ctx)
		}
		if err != nil && !failing && ctx.Err() == nil {
			s.log.Error("rooms could not be tended", "error", err)
		}
		failing = err != nil
	}
}

func (s *Service) sweep(ctx context.Context) error {
	due, err := s.store.DueRooms(ctx)
	for _, id := range due {
		err = errors.Join(err, s.tend(ctx, id))
	}
	return err
}

func (s *Service) clearAway(ctx context.Context) error {
	before := s.store.Now().Add(-disuse)
	abandoned, err := s.store.AbandonedRooms(ctx, before)
	for _, id := range abandoned {
		if failed := s.remove(ctx, id, func(*Room) bool { return true }); !errors.Is(failed, store.ErrNoRoom) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (s *Service) tendOrLog(ctx context.Context, id string) {
	if err := s.tend(ctx, id); err != nil && ctx.Err() == nil {
		s.log.Error("a tournament could not go on", "error", err)
	}
}

// tend makes the rulings that are due in a room's tournament, and takes its next step.
// It does no harm to call it at any time, on any number of nodes.
func (s *Service) tend(ctx context.Context, id string) error {
	r, err := load(ctx, s.store, id, s.store.Now())
	if err == nil && r.UnderWay() {
		for _, due := range r.rulings(s.absent) {
			err = errors.Join(err, s.rule(ctx, due))
		}
		// The lock on the tournament makes a game that ends meanwhile wait, and then mark it due again.
		_, failed := s.transact(ctx, id, func(tx *store.Tx) error { return tx.MarkDue(ctx, id) }, s.advance)
		err = errors.Join(err, failed)
	}
	if errors.Is(err, store.ErrNoRoom) {
		return nil
	}
	return err
}

// advance writes a step: all of a round's games and bouts, or none.
func (s *Service) advance(e *edit) error {
	if !e.UnderWay() {
		return nil
	}
	t := e.Tournament
	before := t.Tournament
	boards, err := e.stepWithThoseFree()
	if err != nil {
		return err
	}
	for _, board := range boards {
		if err := s.begin(e, board); err != nil {
			return err
		}
	}
	e.watchGames()
	// Pages show the time, so they also change when a start or an arena's end has come.
	if before.Due = t.Due; before != t.Tournament || len(boards) > 0 || t.Format == pairing.Arena {
		e.notifyRoom()
	}
	return e.saveTournament()
}

// stepWithThoseFree takes the step again for as long as it would pair someone who is at a live game elsewhere.
func (e *edit) stepWithThoseFree() ([]pairing.Board, error) {
	before := e.Tournament.Tournament
	for busy := []pairing.Entrant(nil); ; e.Tournament.Tournament = before {
		boards := e.step(busy)
		found, err := e.busyAt(boards)
		if err != nil || len(found) == 0 {
			return boards, err
		}
		busy = append(busy, found...)
	}
}

// busyAt returns those on some boards who cannot begin a game now. The others stay free until the commit.
func (e *edit) busyAt(boards []pairing.Board) (busy []pairing.Entrant, err error) {
	if len(boards) == 0 {
		return nil, nil
	}
	_, clock, err := Rules(e.Tournament.Tournament)
	if err != nil || !clock.Live() {
		return nil, err
	}
	if err := e.tx.HoldLobby(e.ctx); err != nil {
		return nil, err
	}
	for _, board := range boards {
		for _, entrant := range board {
			if entrant == pairing.Nobody {
				continue
			}
			if playing, err := play.Sitting(e.ctx, e.tx, e.seat(entrant), clock, ""); err != nil {
				return nil, err
			} else if playing != "" {
				busy = append(busy, entrant)
			}
		}
	}
	return busy, nil
}

func (r *Room) seat(e pairing.Entrant) game.Seat {
	m := r.Member(e)
	return game.Seat{Player: m.Player, Name: m.Name, Account: m.Account}
}

func (s *Service) begin(e *edit, board pairing.Board) error {
	t := e.Tournament
	b := store.Bout{Bout: pairing.Bout{Board: board, Round: t.Round}, Number: len(t.Bouts) + 1, Ended: e.Now}
	if !board.Bye() {
		v, clock, err := Rules(t.Tournament)
		if err != nil {
			return err
		}
		match := play.Match{
			ID: play.NewID(), Variant: v, Position: t.Setup, Seats: [2]game.Seat{e.seat(board[0]), e.seat(board[1])},
			Terms: game.Terms{Source: game.FromRoom, Clock: clock, Rated: t.Rated, Event: e.ID, Listed: e.Listed},
		}
		if _, err := s.play.Begin(e.ctx, e.tx, match); err != nil {
			return err
		}
		b.Game, b.Ended, b.Moved = match.ID, time.Time{}, e.Now
	}
	t.Bouts = append(t.Bouts, b)
	return e.tx.AddBout(e.ctx, t.Tournament, b)
}
