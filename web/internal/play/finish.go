package play

import (
	"context"

	"example.com/uttt/web/internal/store"
)

// A writer is the store, or a transaction of it.
type writer interface {
	Insert(context.Context, store.Game) (store.Game, error)
	Save(context.Context, store.Game) (store.Game, error)
}

// A write is writer.Insert or writer.Save.
type write func(writer, context.Context, store.Game) (store.Game, error)

// commit writes a game. Every ending passes through here to finish.
func (s *Service) commit(ctx context.Context, g store.Game, wasOver bool, write write) (store.Game, error) {
	if g.Over() && !wasOver {
		return s.finish(ctx, g, write)
	}
	return write(s.store, ctx, g)
}

// finish writes a game that has just ended, and all that follows from its result, in
// one transaction. The game's revision lets only one rival do so, on any node.
func (s *Service) finish(ctx context.Context, g store.Game, write write) (stored store.Game, err error) {
	err = s.store.Transact(ctx, func(tx *store.Tx) error {
		var err error
		if stored, err = write(tx, ctx, g); err != nil {
			return err
		}
		if climber, climbed := climber(&g); climbed {
			return tx.AddLadderWin(ctx, climber, g.Level().Rung())
		}
		return nil
	})
	return stored, err
}
