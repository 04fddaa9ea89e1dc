package account

import (
	"context"
	"errors"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/store"
)

// merge gives all that a guest has to the holder of a seat. It returns the games in
// progress, whose watchers must be told.
func merge(ctx context.Context, tx *store.Tx, guest Caller, to game.Seat) (changed []string, err error) {
	if changed, err = tx.UnfinishedGameIDs(ctx, guest.Player); err != nil {
		return nil, err
	}
	if err := tx.AddLessons(ctx, to.Player, guest.Lessons...); err != nil {
		return nil, err
	}
	if err := tx.Merge(ctx, guest.Player, to); err != nil {
		return nil, err
	}
	// What the guest still has are games between the two.
	mutual, err := tx.UnfinishedGameIDs(ctx, guest.Player)
	for _, id := range mutual {
		if err := unite(ctx, tx, id, to.Player); err != nil {
			return nil, err
		}
	}
	return changed, err
}

// unite lets a game go on whose two players have turned out to be one, as a game at one
// device. A tournament needs a result, so its game is left to the clock or the host.
func unite(ctx context.Context, tx *store.Tx, id, player string) error {
	for {
		g, err := tx.Load(ctx, id)
		if err != nil || g.Over() || g.Terms.Event != "" {
			return err
		}
		if err := tx.Unlist(ctx, id); err != nil {
			return err
		}
		g.Unite(game.Seat{Player: player})
		if _, err := tx.Save(ctx, g); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}
