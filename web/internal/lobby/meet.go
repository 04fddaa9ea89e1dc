package lobby

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

var (
	errRatedGuest = refusal.New("rated-needs-account")
	errPlaying    = refusal.New("already-playing")
	errNotYours   = refusal.New("not-your-seek")
	// errGone also stands for a block, which is not for the blocked to learn of.
	errGone = refusal.New("seek-gone")
)

// Accept takes a seek or a challenge, and returns it with its game. Asked again, it does the same.
func (s *Service) Accept(ctx context.Context, id string, taker game.Seat) (store.Seek, error) {
	seek, err := s.Look(ctx, id, taker.Player)
	if err == nil && seek.Ending == store.SeekOpen {
		err = s.withdrawRematches(ctx, taker, seek.Clock)
	}
	if err != nil {
		return seek, err
	}
	seek, err = s.change(ctx, id, taker.Player, func(tx *store.Tx, seek *store.Seek) error {
		switch {
		case seek.Ending == store.SeekPaired:
			g, err := tx.Load(ctx, seek.Game)
			if _, seated := g.SideOf(taker.Player); err == nil && !seated {
				return errGone
			}
			return err
		case isBot(taker) && !seek.Challenge():
			return errBot
		case seek.Owner.Player == taker.Player:
			return refusal.New("own-seek")
		case seek.Ending != store.SeekOpen:
			return errGone
		case seek.Rated && !taker.Account:
			return errRatedGuest
		case (!seek.Challenge() || seek.Clock.Live()) && !s.Online(seek.Owner.Player):
			return refusal.New("seeker-away")
		}
		if playing, err := play.Sitting(ctx, tx, taker, seek.Clock, ""); err != nil || playing != "" {
			return cmp.Or(err, errPlaying)
		}
		return s.meet(ctx, tx, taker, seek)
	})
	if err == nil && seek.Game == "" {
		err = errGone
	}
	return seek, err
}

// meet begins the game of an open seek against a player, whose own seek may come second.
// It begins none if there is a block, or if an owner is busy, whose seek then ends.
func (s *Service) meet(ctx context.Context, tx *store.Tx, opponent game.Seat, seeks ...*store.Seek) error {
	first := seeks[0]
	for _, seek := range seeks {
		if playing, err := play.Sitting(ctx, tx, seek.Owner, seek.Clock, ""); err != nil {
			return err
		} else if playing != "" {
			return s.end(ctx, tx, seek, store.SeekBusy)
		}
	}
	if blocked, err := tx.Blocked(ctx, first.Owner.Player, opponent.Player); err != nil || blocked {
		return err
	}
	match := play.Match{
		Variant: first.Variant, Seats: [2]game.Seat{first.Owner, opponent},
		Terms: game.Terms{Source: game.FromLobby, Clock: first.Clock, Rated: first.Rated},
	}
	if first.Challenge() {
		match.Terms.Source = game.FromChallenge
	}
	if rand.N(2) == 0 {
		slices.Reverse(match.Seats[:])
	}
	g, err := s.play.Begin(ctx, tx, match)
	if err != nil {
		return err
	}
	for _, seek := range seeks {
		seek.Game = g.ID
		if err := s.end(ctx, tx, seek, store.SeekPaired); err != nil {
			return err
		}
	}
	return s.endRivals(ctx, tx, &g)
}

// endRivals ends the seeks of a new game's players that could call them away from it. A
// seek that its owner left open to take another's leads to that game.
func (s *Service) endRivals(ctx context.Context, tx *store.Tx, g *store.Game) error {
	for _, seat := range g.Seats {
		if isBot(seat) {
			continue
		}
		seeks, err := tx.SeeksOf(ctx, seat.Player)
		if err != nil {
			return err
		}
		for _, seek := range seeks {
			switch sameKind := seek.Clock.Live() == g.Terms.Clock.Live(); {
			case seek.Owner.Player != seat.Player || !sameKind:
			case !seek.Challenge() && (seek.Clock.Live() || g.Terms.Source == game.FromLobby):
				seek.Game = g.ID
				err = s.end(ctx, tx, &seek, store.SeekPaired)
			case seek.Clock.Live():
				err = s.end(ctx, tx, &seek, store.SeekBusy)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// withdrawRematches takes back a player's offers of live games, which could be accepted
// during the one with a clock that they want now.
func (s *Service) withdrawRematches(ctx context.Context, seat game.Seat, wanted game.Clock) error {
	if !wanted.Live() || isBot(seat) {
		return nil
	}
	games, err := s.store.RemoteGames(ctx, seat.Player, play.MostRemoteGames)
	for _, g := range games {
		if side, _ := g.SideOf(seat.Player); g.Terms.Clock.Live() && g.Invited[side.Other()] {
			// A refusal means that it was answered meanwhile.
			if _, err := s.play.AnswerRematch(ctx, g.ID, seat.Player, false); err != nil && refusal.Code(err) == "" {
				return err
			}
		}
	}
	return err
}
