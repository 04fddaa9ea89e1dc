package room

import (
	"context"
	"errors"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

const (
	// noShow is how long a game without a clock waits for the first move of someone who
	// does not have it open. A clock has a rule of its own.
	noShow = 2 * time.Minute
	// recheck is how often such a game is looked at after that. It is also how long a node
	// runs before it takes anyone for absent, since their pages must first reconnect.
	recheck = 15 * time.Second
)

// A ruling ends a game from outside. With [engine.Ongoing] it has no result.
type ruling struct {
	game   string
	result engine.Outcome
	by     game.Termination
}

// awaitsStart reports whether the no-show rule applies to a game that is being played.
func (t *Tournament) awaitsStart(b store.Bout) bool {
	return t.Clock == "" && b.Played < 2 && t.Paused.IsZero()
}

// rulings returns those that are due, given who is absent from a game.
func (r *Room) rulings(absent func(game, player string) bool) (due []ruling) {
	t := r.Tournament
	for _, b := range t.Playing() {
		mover, other := r.Member(b.Board[b.Turn]), r.Member(b.Board[b.Turn.Other()])
		switch {
		case b.Moved.IsZero():
			due = append(due, ruling{b.Game, engine.Ongoing, game.Ruling})
		case other.State == store.Departed:
			due = append(due, ruling{b.Game, b.Turn.Wins(), game.Absence})
		case mover.State == store.Departed:
			due = append(due, ruling{b.Game, b.Turn.Other().Wins(), game.Absence})
		case t.Rated: // the host has no say, or one who plays could escape a loss
		case mover.Gone() && other.Gone(), t.Stage == store.Ending && b.Played < 2:
			due = append(due, ruling{b.Game, engine.Ongoing, game.Ruling})
		case t.Stage == store.Ending:
			due = append(due, ruling{b.Game, engine.Draw, game.Ruling})
		case other.Gone():
			due = append(due, ruling{b.Game, b.Turn.Wins(), game.Ruling})
		case mover.Gone():
			due = append(due, ruling{b.Game, b.Turn.Other().Wins(), game.Ruling})
		case !t.awaitsStart(b) || r.Now.Sub(b.Moved) < noShow || !absent(b.Game, mover.Player):
		case b.Played == 0 && absent(b.Game, other.Player):
			due = append(due, ruling{b.Game, engine.Ongoing, game.Absence})
		default:
			due = append(due, ruling{b.Game, b.Turn.Other().Wins(), game.Absence})
		}
	}
	return due
}

// watchGames has the tournament looked at when a ruling may be due.
func (r *Room) watchGames() {
	t := r.Tournament
	if len(r.rulings(func(string, string) bool { return false })) > 0 {
		t.dueBy(r.Now)
	}
	for _, b := range t.Playing() {
		if t.awaitsStart(b) {
			t.dueBy(r.Now.Add(max(b.Moved.Add(noShow).Sub(r.Now), recheck)))
		}
	}
}

func (s *Service) absent(game, player string) bool {
	return s.store.Now().Sub(s.started) >= recheck && !s.hub.Present(game, player) && !s.hub.Present(live.Bots, player)
}

func (s *Service) rule(ctx context.Context, r ruling) error {
	switch g, err := s.play.Rule(ctx, r.game, r.result, r.by); {
	case errors.Is(err, refusal.NoGame):
		return s.store.EndBout(ctx, r.game, engine.Ongoing)
	case errors.Is(err, engine.ErrGameOver):
		return nil
	case err == nil && g.Aborted() && r.by == game.Absence: // which the game does not record
		return s.store.Transact(ctx, func(tx *store.Tx) error {
			return errors.Join(tx.RestMember(ctx, g.Terms.Event, g.Seats[0].Player), tx.RestMember(ctx, g.Terms.Event, g.Seats[1].Player))
		})
	default:
		return err
	}
}

// score is the effect of a game's end, in the transaction that ends it. Whoever loses by
// absence sits out, until they say that they are back.
func (s *Service) score(ctx context.Context, tx *store.Tx, g *store.Game) (after func(), err error) {
	if g.Terms.Source != game.FromRoom {
		return nil, nil
	}
	id := g.Terms.Event
	if winner, won := g.Outcome().Winner(); won && g.Termination() == game.Absence {
		err = tx.RestMember(ctx, id, g.Seats[winner.Other()].Player)
	}
	return func() {
		s.hub.Notify(Topic(id), nil)
		select {
		case s.due <- struct{}{}:
		default:
		}
	}, errors.Join(err, tx.EndBout(ctx, g.ID, g.Outcome()), tx.MarkDue(ctx, id))
}
