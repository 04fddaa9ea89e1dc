package play

import (
	"context"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/store"
)

// An Effect follows from a game, in the transaction that has just written it. It may set
// g.Ratings, which are then saved too. after, unless nil, runs once that has committed.
type Effect func(ctx context.Context, tx *store.Tx, g *store.Game) (after func(), err error)

// OnBegin adds an effect of two remote players being seated at a game. Call it before
// the service is used.
func (s *Service) OnBegin(effect Effect) { s.onBegin = append(s.onBegin, effect) }

// OnUnderWay adds an effect of the site's having paired two players for a live game: as it is
// stored, or as a rematch is accepted. Call it before the service is used.
func (s *Service) OnUnderWay(effect Effect) { s.onUnderWay = append(s.onUnderWay, effect) }

// OnFinish adds an effect of any game's ending, an abort included. Between remote players
// it runs once; at one device, a result can be undone and reached again. Call it before
// the service is used.
func (s *Service) OnFinish(effect Effect) { s.onFinish = append(s.onFinish, effect) }

// A writer is the store, or a transaction of it.
type writer interface {
	Insert(context.Context, store.Game) (store.Game, error)
	Save(context.Context, store.Game) (store.Game, error)
}

// A write is writer.Insert or writer.Save.
type write func(writer, context.Context, store.Game) (store.Game, error)

// A stage is how far a game has come. The zero stage is that of one not yet stored.
type stage struct{ met, unaccepted, over bool }

func stageOf(g *store.Game) stage {
	return stage{met: g.Policy().Remote && !g.Waiting(), unaccepted: g.Unaccepted(), over: g.Over()}
}

// effects returns all that follows from a game's having come on from a stage.
func (s *Service) effects(was stage, g *store.Game) (effects []Effect) {
	now := stageOf(g)
	if now.met && !was.met {
		effects = append(effects, s.onBegin...)
	}
	if was.unaccepted && !now.unaccepted {
		effects = append(effects, s.closeRematchOffer)
	}
	if (!was.met || was.unaccepted) && g.Policy().Paired && UnderWay(g) {
		effects = append(effects, s.onUnderWay...)
	}
	if now.over && !was.over {
		effects = append(append(effects, climb), s.onFinish...)
	}
	return effects
}

// commit writes a game, in one transaction with any effects. Every ending passes through
// here, and the game's revision lets only one rival do so, on any node.
func (s *Service) commit(ctx context.Context, g store.Game, was stage, write write) (stored store.Game, err error) {
	effects := s.effects(was, &g)
	if len(effects) == 0 {
		return write(s.store, ctx, g)
	}
	err = s.store.Transact(ctx, func(tx *store.Tx) (err error) {
		stored, err = writeWithEffects(ctx, tx, g, write, effects)
		return err
	})
	return stored, err
}

func writeWithEffects(ctx context.Context, tx *store.Tx, g store.Game, write write, effects []Effect) (store.Game, error) {
	stored, err := write(tx, ctx, g)
	if err != nil {
		return store.Game{}, err
	}
	for _, effect := range effects {
		after, err := effect(ctx, tx, &stored)
		if err != nil {
			return store.Game{}, err
		}
		if after != nil {
			tx.AfterCommit(after)
		}
	}
	if stored.Ratings != g.Ratings {
		return tx.Save(ctx, stored)
	}
	return stored, nil
}

// announce wakes a game's watchers, and its remote players wherever they are. Unless
// nil, saved is the game as it is now.
func (s *Service) announce(g, saved *store.Game) {
	s.hub.Notify(g.ID, saved)
	if stageOf(g).met {
		for _, seat := range g.Seats {
			s.hub.Notify(live.Player(seat.Player), saved)
		}
	}
}
