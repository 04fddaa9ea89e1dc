package play

import (
	"context"
	"errors"
	"time"

	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// errUnchanged is how a change says that there is nothing to save.
var errUnchanged = errors.New("unchanged")

// change applies a change to the newest revision of a game, having settled it if it is
// overdue. apply runs again whenever another change gets in first.
func (s *Service) change(ctx context.Context, id string, apply func(*store.Game) error) (store.Game, error) {
	return s.changeWithLag(ctx, id, leastLag, apply)
}

// changeWithLag is change for a player whose messages take so long to go and come.
func (s *Service) changeWithLag(ctx context.Context, id string, lag time.Duration, apply func(*store.Game) error) (store.Game, error) {
	if guess, known := s.recent.get(id); known {
		// Only a save proves the guess right, so a refusal is checked against the database.
		g, err := s.changeRevision(ctx, guess, lag, apply)
		if refusal.Code(err) == "" && !errors.Is(err, errUnchanged) && !errors.Is(err, store.ErrConflict) {
			return g, err
		}
	}
	for {
		g, err := s.load(ctx, id)
		if err == nil {
			g, err = s.changeRevision(ctx, g, lag, apply)
		}
		if errors.Is(err, errUnchanged) {
			return g, nil
		} else if !errors.Is(err, store.ErrConflict) {
			return g, err
		}
	}
}

// changeRevision applies a change to a game and saves it, unless it is no longer the newest.
// If time has run out, that is saved instead, as a rival that got in first.
func (s *Service) changeRevision(ctx context.Context, before store.Game, lag time.Duration, apply func(*store.Game) error) (store.Game, error) {
	g, was := before, stageOf(&before)
	now, err := s.timeIn(&g)
	if err != nil {
		return g, err
	}
	if !g.Overdue(now) {
		if err := apply(&g); err != nil {
			return g, err
		}
		if g.KeepTime(&before.Game, now, lag) {
			return s.save(ctx, g, was)
		}
	}
	before.Expire()
	if g, err = s.save(ctx, before, was); err != nil {
		return g, err
	}
	return g, store.ErrConflict
}

func (s *Service) save(ctx context.Context, g store.Game, was stage) (store.Game, error) {
	switch remote := g.Policy().Remote; {
	case remote && g.Waiting(), !remote && !g.Untouched():
		g.Left = [2]bool{} // it is tentative no longer
	case g.Aborted() && was.unaccepted:
		g.Left = [2]bool{g.Left[0] || g.Invited[0], g.Left[1] || g.Invited[1]} // they never asked for it
	}
	saved, err := s.commit(ctx, g, was, writer.Save)
	switch {
	case err == nil:
		s.recent.put(saved)
		s.scheduleReply(ctx, saved, false)
		s.announce(&saved, &saved)
	case errors.Is(err, store.ErrUncertain):
		s.announce(&g, nil) // the watchers will see whether it landed
	}
	return saved, err
}
