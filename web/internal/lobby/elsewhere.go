package lobby

import (
	"context"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// pairedElsewhere holds a live game that no seek led to, a room's or a rematch, to the lobby's
// rule: it is its players' only one, and their seeks cannot call them away from it.
func (s *Service) pairedElsewhere(ctx context.Context, tx *store.Tx, g *store.Game) (func(), error) {
	rematch := g.Previous != ""
	if !rematch && !g.Policy().Binding {
		return nil, nil
	}
	err := tx.HoldLobby(ctx)
	for _, seat := range g.Seats {
		if err == nil && rematch { // a room pairs only those who are free
			err = freeForRematch(ctx, tx, g, seat)
		}
		if err == nil && !isBot(seat) {
			err = s.endLiveSeeks(ctx, tx, seat.Player)
		}
	}
	return nil, err
}

// freeForRematch returns the reason, if any, that a player cannot begin one, as told to whoever accepts it.
func freeForRematch(ctx context.Context, tx *store.Tx, g *store.Game, seat game.Seat) error {
	if playing, err := play.Sitting(ctx, tx, seat, g.Terms.Clock, g.ID); err != nil || playing == "" {
		return err
	}
	old, err := tx.Load(ctx, g.Previous)
	if err != nil {
		return err
	} else if old.Seats[old.Offer.By].Player == seat.Player {
		return refusal.New("offer-closed")
	}
	return errPlaying
}

func (s *Service) endLiveSeeks(ctx context.Context, tx *store.Tx, player string) error {
	seeks, err := tx.SeeksOf(ctx, player)
	for _, seek := range seeks {
		if err == nil && seek.Owner.Player == player && seek.Clock.Live() {
			err = s.end(ctx, tx, &seek, store.SeekBusy)
		}
	}
	return err
}
