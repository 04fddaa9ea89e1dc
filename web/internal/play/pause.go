package play

import (
	"context"
	"errors"

	"example.com/uttt/web/internal/store"
)

// Pause is [game.Game.Pause] for a stored game, in the caller's transaction. It leaves alone one
// that is over or gone. Call [Service.Sweep] before the transaction, so that no outage counts as time spent.
func (s *Service) Pause(ctx context.Context, tx *store.Tx, id string, paused bool) error {
	for {
		g, err := tx.Load(ctx, id)
		if errors.Is(err, store.ErrNotFound) || err == nil && g.Over() {
			return nil
		} else if err != nil {
			return err
		}
		g.Pause(paused, s.store.Now().Round(0))
		if g, err = tx.Save(ctx, g); errors.Is(err, store.ErrConflict) {
			continue // a move got in first
		}
		tx.AfterCommit(func() {
			for _, seat := range g.Seats {
				s.Seen(&g, seat.Player, 0) // time away during a pause is no ground for a claim
			}
			s.announce(&g, nil)
		})
		return err
	}
}
