package play

import (
	"context"
	"errors"
	"hash/fnv"
	"sync"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/store"
)

// pause is how long a player sees their own move before the computer's.
const pause = 500 * time.Millisecond

// An answer is the computer's move in progress for one version of a game.
type answer struct {
	version int
	cancel  context.CancelFunc
	hurried chan struct{}
	hurry   func() // closes hurried, to skip the pause
	done    chan struct{}
}

func answerPriority(level engine.Level) Priority {
	if level == engine.Hard {
		return ForHardAnswer
	}
	return ForQuickAnswer
}

// admit refuses a change that would add to a full queue of answers.
func (s *Service) admit(g *game.Game) error {
	if g.ComputerToMove() && s.Pool.Full(answerPriority(g.Level())) {
		return ErrBusy
	}
	return nil
}

// scheduleAnswer starts the answer that g waits for unless it is on its way, and
// drops one to an older version. It returns nil if g waits for none.
func (s *Service) scheduleAnswer(g store.Game) *answer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.answers[g.ID]; old != nil {
		if old.version >= g.Version {
			return old
		}
		old.cancel()
		delete(s.answers, g.ID)
	}
	if !g.ComputerToMove() || s.life.Err() != nil {
		return nil
	}
	ctx, cancel := context.WithCancel(s.life)
	a := &answer{version: g.Version, cancel: cancel, hurried: make(chan struct{}), done: make(chan struct{})}
	a.hurry = sync.OnceFunc(func() { close(a.hurried) })
	s.answers[g.ID] = a
	s.running.Go(func() {
		defer close(a.done)
		defer cancel()
		err := s.answer(ctx, g, a.hurried)
		if err != nil && ctx.Err() == nil && !errors.Is(err, ErrBusy) && !errors.Is(err, store.ErrNotFound) {
			s.log.Error("the computer could not answer", "error", err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.answers[g.ID] == a {
			delete(s.answers, g.ID)
		}
	})
	return a
}

func (s *Service) answer(ctx context.Context, g store.Game, hurried <-chan struct{}) error {
	m, err := s.Choose(ctx, g.Played(), g.Level(), g.ID)
	if err != nil {
		return err
	}
	select {
	case <-time.After(min(time.Until(g.Updated.Add(pause)), pause)):
	case <-hurried:
	case <-ctx.Done():
		return ctx.Err()
	}
	_, err = s.change(ctx, g.ID, func(now *store.Game) error {
		if now.Version != g.Version {
			return errUnchanged
		}
		return now.Play(now.Position().Turn(), m)
	})
	return err
}

// Choose returns the computer's move at the end of a history. The same seed
// gives the same game.
func (s *Service) Choose(ctx context.Context, h game.History, level engine.Level, seed string) (m engine.Move, err error) {
	hash := fnv.New64a()
	hash.Write([]byte(seed))
	err = s.Pool.Do(ctx, answerPriority(level), h.Variant(), func(ctx context.Context, e engine.Engine) error {
		m, err = e.Choose(ctx, h.Last(), level, hash.Sum64()+uint64(h.Len()))
		return err
	})
	return m, err
}

// AwaitAnswer skips the pause and waits until the computer has answered g, has
// given up, or ctx ends.
func (s *Service) AwaitAnswer(ctx context.Context, g store.Game) {
	if !g.ComputerToMove() {
		return
	}
	if a := s.scheduleAnswer(g); a != nil {
		a.hurry()
		select {
		case <-a.done:
		case <-ctx.Done():
		}
	}
}
