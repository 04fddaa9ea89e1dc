package play

import (
	"context"
	"errors"
	"hash/fnv"
	"strconv"
	"sync"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

const (
	// pause is how long a player sees their own move before the computer's.
	pause = 500 * time.Millisecond
	// takeover is how long a reply is left to the node that saved the move.
	takeover = 2 * time.Second
	// A reply that fails is tried every retryDelay for as long as persistence.
	// After that, the next look at the game asks for it again.
	retryDelay  = 500 * time.Millisecond
	persistence = 30 * time.Second
)

// A reply is the computer's move in progress for one version of a game.
type reply struct {
	version int
	standBy bool
	cancel  context.CancelFunc
	hurried chan struct{}
	hurry   func() // closes hurried, to skip the pause
	done    chan struct{}
}

func queueFor(level engine.Level) workers.Priority {
	if level == engine.Hard { // the other levels cost a few milliseconds at most
		return workers.ForHardAnswer
	}
	return workers.ForQuickAnswer
}

// admit refuses a change whose reply is past the player's allowance, or would
// add to a full queue.
func (s *Service) admit(ctx context.Context, g *game.Game) error {
	if !g.ComputerToMove() {
		return nil
	}
	if err := workers.Spend(ctx, 1); err != nil {
		return err
	}
	return s.pool.Admit(ctx, queueFor(g.Level()))
}

// scheduleReply starts the reply that g waits for unless it is on its way, and
// drops one to an older version. It returns nil if g waits for none. Set standBy
// if another node may be at work on it. ctx only says who is charged for the search.
func (s *Service) scheduleReply(ctx context.Context, g store.Game, standBy bool) *reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.replies[g.ID]; old != nil {
		if old.version > g.Version || old.version == g.Version && (standBy || !old.standBy) {
			return old
		}
		old.cancel()
		delete(s.replies, g.ID)
	}
	if !g.ComputerToMove() || s.life.Err() != nil {
		return nil
	}
	ctx, cancel := context.WithCancel(workers.WithAsker(s.life, workers.AskerOf(ctx)))
	a := &reply{version: g.Version, standBy: standBy, cancel: cancel, hurried: make(chan struct{}), done: make(chan struct{})}
	a.hurry = sync.OnceFunc(func() { close(a.hurried) })
	s.replies[g.ID] = a
	work := s.reply
	if standBy {
		work = s.standBy
	}
	s.running.Go(func() {
		defer close(a.done)
		defer cancel()
		if err := work(ctx, g, a.hurried); err != nil && ctx.Err() == nil {
			s.log.Error("the computer could not answer", "error", err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.replies[g.ID] == a {
			delete(s.replies, g.ID)
		}
	})
	return a
}

// reply keeps trying through a full queue or a failing database for a while.
func (s *Service) reply(ctx context.Context, g store.Game, hurried <-chan struct{}) error {
	var m engine.Move
	err := retry(ctx, func() (err error) {
		m, err = s.choose(ctx, g.Played(), g.Level(), seedOf(&g))
		return err
	})
	if err != nil {
		return err
	}
	if err := s.waitAfterMove(ctx, g, pause, hurried); err != nil {
		return err
	}
	return retry(ctx, func() error {
		_, err := s.change(ctx, g.ID, func(now *store.Game) error {
			if now.Version != g.Version {
				return errUnchanged
			}
			return now.Play(now.Position().Turn(), m)
		})
		if errors.Is(err, refusal.NoGame) {
			return nil
		}
		return err
	})
}

// standBy replies in g only if the node that saved it has not done so in time. Two
// replies cannot both land, so this merely saves a search.
func (s *Service) standBy(ctx context.Context, g store.Game, hurried <-chan struct{}) error {
	if err := s.waitAfterMove(ctx, g, takeover, hurried); err != nil {
		return err
	}
	if now, err := s.load(ctx, g.ID); err == nil && now.Version != g.Version {
		return nil
	}
	return s.reply(ctx, g, hurried)
}

// waitAfterMove waits until g was saved d ago, and for no more than d if the clock
// that stamped it is ahead of ours.
func (s *Service) waitAfterMove(ctx context.Context, g store.Game, d time.Duration, hurried <-chan struct{}) error {
	select {
	case <-time.After(min(g.Updated.Add(d).Sub(s.store.Now()), d)):
	case <-hurried:
	case <-ctx.Done():
	}
	return ctx.Err()
}

func retry(ctx context.Context, attempt func() error) error {
	err := attempt()
	for deadline := time.Now().Add(persistence); err != nil && time.Now().Before(deadline); err = attempt() {
		select {
		case <-time.After(retryDelay):
		case <-ctx.Done():
			return err
		}
	}
	return err
}

// seedOf keeps the computer to its moves after an undo. A game that is set up again
// under the same ID gets others, or a line found with help could be replayed without.
func seedOf(g *store.Game) string { return g.ID + strconv.FormatInt(g.Created.UnixMilli(), 10) }

// replyNow makes the computer's move in g, if it is to move, without a pause. The
// same seed gives the same game.
func (s *Service) replyNow(ctx context.Context, g *game.Game, seed string) error {
	if !g.ComputerToMove() {
		return nil
	}
	if err := s.pool.Admit(ctx, queueFor(g.Level())); err != nil {
		return err
	}
	m, err := s.choose(ctx, g.Played(), g.Level(), seed)
	if err != nil {
		return err
	}
	return g.Play(g.Position().Turn(), m)
}

func (s *Service) choose(ctx context.Context, h game.History, level engine.Level, seed string) (m engine.Move, err error) {
	hash := fnv.New64a()
	hash.Write([]byte(seed))
	err = s.pool.Do(ctx, queueFor(level), h.Variant(), func(ctx context.Context, e engine.Engine) error {
		m, err = e.Choose(ctx, h.Last(), level, hash.Sum64()+uint64(h.Len()))
		return err
	})
	return m, err
}

// AwaitReply skips the pause and waits until the computer has answered g, has
// given up, or ctx ends.
func (s *Service) AwaitReply(ctx context.Context, g store.Game) {
	if !g.ComputerToMove() {
		return
	}
	if a := s.scheduleReply(ctx, g, false); a != nil {
		a.hurry()
		select {
		case <-a.done:
		case <-ctx.Done():
		}
	}
}
