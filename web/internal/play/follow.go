package play

import (
	"context"
	"errors"
	"time"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

// Presence marks the seats of remote players who have the game open.
func (s *Service) Presence(g *store.Game) (present [2]bool) {
	if g.Policy().Remote {
		for side, seat := range g.Seats {
			present[side] = s.hub.Present(g.ID, seat.Player)
		}
	}
	return present
}

// A Follower keeps up with one game for one screen. It serves one goroutine.
type Follower struct {
	// Game is the newest revision seen.
	Game store.Game
	// Changed receives when the game, or who is present at it, may have changed.
	Changed <-chan *live.Wakeup

	service *Service
	player  string
	stop    func()
	// leave is nil unless the player's presence shows.
	leave func()
}

// Follow starts following a game, until [Follower.Stop].
func (s *Service) Follow(ctx context.Context, id, player string) (*Follower, error) {
	f := &Follower{service: s, player: player}
	f.Changed, f.stop = s.hub.Watch(id)
	g, err := s.Look(ctx, id) // after Watch, which leaves no gap for a change to fall in
	if err != nil {
		f.stop()
		return nil, err
	}
	f.Game = g
	f.attend()
	return f, nil
}

// Stop ends the following.
func (f *Follower) Stop() {
	f.stop()
	if f.leave != nil {
		f.leave()
	}
}

type lookKey struct{}

// CatchUp brings the game up to date with a wake-up.
func (f *Follower) CatchUp(w *live.Wakeup) error {
	if w.Saved != nil {
		f.see(*w.Saved)
		return nil
	}
	g, err := live.Share(w, lookKey{}, func() (store.Game, error) {
		// No watcher's context will do: their leaving would fail the others.
		s := f.service
		g, err := s.Look(s.life, f.Game.ID)
		if err != nil && !errors.Is(err, refusal.NoGame) && s.life.Err() == nil {
			s.log.Error("a watched game could not be loaded", "error", err)
		}
		return g, err
	})
	if err == nil {
		f.see(g)
	}
	return err
}

// leastLag is what every move is given back on the clock, whatever carried it.
const leastLag = 100 * time.Millisecond

// Move is [Service.Act] for a move by the follower's player, whose messages take lag to go
// and come. A reply that is quick to find is saved with the move, and unanswered is then
// the game between the two.
func (f *Follower) Move(ctx context.Context, version, key, move string, lag time.Duration) (unanswered *store.Game, err error) {
	s, r := f.service, Request{ID: f.Game.ID, Player: f.player, Version: version, Key: key}
	apply := func(g *store.Game) error {
		unanswered = nil
		if err := r.apply(g, false, Move(move)); err != nil {
			return err
		}
		if !g.ComputerToMove() || queueFor(g.Level()) != workers.ForQuickAnswer {
			return s.admit(ctx, &g.Game)
		}
		unanswered = new(*g)
		return s.replyNow(ctx, &g.Game, seedOf(g))
	}
	g, err := s.changeWithLag(ctx, r.ID, max(lag, leastLag), apply)
	if err != nil {
		return nil, err
	}
	f.see(g)
	return unanswered, nil
}

// see passes over a shared look that is older than one it took by itself.
func (f *Follower) see(g store.Game) {
	if g.Revision > f.Game.Revision {
		f.Game = g
		f.attend()
	}
}

// attend shows presence only between remote players: elsewhere it would wake watchers in vain.
func (f *Follower) attend() {
	_, seated := f.Game.SideOf(f.player)
	switch shows := seated && f.Game.Policy().Remote; {
	case shows && f.leave == nil:
		f.leave = f.service.hub.Arrive(f.Game.ID, f.player)
	case !shows && f.leave != nil:
		f.leave()
		f.leave = nil
	}
}
