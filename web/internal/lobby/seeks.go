package lobby

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// maxChallenges bounds a player's own that are open.
const maxChallenges = 10

// A Wish is the game that a player asks for.
type Wish struct {
	Seat    game.Seat
	Variant variant.Variant
	Clock   game.Clock
	Rated   bool
	// Key, unless empty, makes a repeat of the request return the same seek.
	Key string
}

// Seek asks anyone for a game, in place of the player's last seek, and pairs it at once
// if it can. For a player who is still at the live game that their last seek led to, it
// returns that seek.
func (s *Service) Seek(ctx context.Context, w Wish) (store.Seek, error) {
	switch {
	case isBot(w.Seat):
		return store.Seek{}, errBot
	case !w.Clock.Timed():
		return store.Seek{}, refusal.New("seek-needs-clock")
	}
	seek, err := s.open(ctx, w, game.Seat{})
	if err == nil {
		s.sweep(ctx)
	}
	return seek, err
}

// Challenge asks one player for a game, in place of any earlier challenge to them.
func (s *Service) Challenge(ctx context.Context, w Wish, username string) (store.Seek, error) {
	invited, err := s.other(ctx, w.Seat.Player, username)
	if err != nil {
		return store.Seek{}, err
	}
	if invited.Closed {
		return store.Seek{}, refusal.New("cannot-challenge", "name", invited.Username)
	}
	return s.open(ctx, w, game.Seat{Player: invited.Player, Name: invited.Username, Account: true})
}

func (s *Service) open(ctx context.Context, w Wish, invited game.Seat) (seek store.Seek, err error) {
	if seek, err = s.draft(ctx, w, invited); err != nil {
		return seek, err
	}
	if err := s.withdrawRematches(ctx, w.Seat, w.Clock); err != nil {
		return seek, err
	}
	err = s.transact(ctx, func(tx *store.Tx) error {
		if repeated, err := tx.Seek(ctx, seek.ID); !errors.Is(err, store.ErrNoSeek) {
			seek = repeated
			return err
		}
		switch playing, err := play.Sitting(ctx, tx, w.Seat, w.Clock, ""); {
		case err != nil:
			return err
		case playing != "" && seek.Challenge():
			return errPlaying
		case playing != "":
			seek, err = seekThatLedTo(ctx, tx, playing, w.Seat.Player)
			return err
		}
		if blocked, err := tx.Blocked(ctx, w.Seat.Player, invited.Player); err != nil || blocked {
			return cmp.Or(err, refusal.New("cannot-challenge", "name", invited.Name))
		}
		return s.replace(ctx, tx, &seek)
	})
	return seek, err
}

// seekThatLedTo returns a player's last seek if it led to a game, and otherwise errPlaying.
func seekThatLedTo(ctx context.Context, tx *store.Tx, gameID, player string) (store.Seek, error) {
	last, err := tx.LastSeek(ctx, player)
	if errors.Is(err, store.ErrNoSeek) || err == nil && last.Game != gameID {
		return store.Seek{}, errPlaying
	}
	return last, err
}

// draft checks a wish, and returns its seek.
func (s *Service) draft(ctx context.Context, w Wish, invited game.Seat) (store.Seek, error) {
	switch {
	case w.Rated && !w.Seat.Account:
		return store.Seek{}, errRatedGuest
	case w.Rated && !w.Clock.Timed():
		return store.Seek{}, refusal.New("rated-needs-clock")
	}
	rating, err := s.store.RatingOf(ctx, w.Seat.Player, w.Variant.ID, w.Clock.Speed())
	seek := store.Seek{
		Owner: w.Seat, Invited: invited, Variant: w.Variant, Clock: w.Clock, Rated: w.Rated,
		Rating: rating.Points(), Provisional: rating.Provisional(), Created: s.store.Now(),
	}
	seek.ID = fmt.Sprintf("%.10x", sha256.Sum256([]byte(w.Seat.Player+invited.Player+pool(&seek)+cmp.Or(w.Key, rand.Text()))))
	return seek, err
}

// replace adds a seek in place of its owner's last to the same audience. If that asked
// for the same game, it stands, and keeps its place in the queue.
func (s *Service) replace(ctx context.Context, tx *store.Tx, seek *store.Seek) error {
	own, err := tx.SeeksOf(ctx, seek.Owner.Player)
	if err != nil {
		return err
	}
	challenges := 0
	for _, old := range own {
		switch {
		case old.Owner.Player != seek.Owner.Player:
		case old.Invited.Player == seek.Invited.Player && pool(&old) == pool(seek):
			*seek = old
			return nil
		case old.Invited.Player == seek.Invited.Player:
			if err := s.end(ctx, tx, &old, store.SeekWithdrawn); err != nil {
				return err
			}
		case old.Challenge():
			challenges++
		}
	}
	if seek.Challenge() && challenges >= maxChallenges {
		return refusal.New("too-many-challenges", "most", maxChallenges)
	}
	s.announce(tx, seek)
	return tx.AddSeek(ctx, *seek)
}

var validID = regexp.MustCompile(`^[0-9a-f]{20}$`)

// Look returns a seek. A challenge is only for its two players to see.
func (s *Service) Look(ctx context.Context, id, player string) (store.Seek, error) {
	if !validID.MatchString(id) {
		return store.Seek{}, store.ErrNoSeek
	}
	seek, err := s.store.Seek(ctx, id)
	if err == nil && seek.Challenge() && player != seek.Owner.Player && player != seek.Invited.Player {
		return store.Seek{}, store.ErrNoSeek
	}
	return seek, err
}

// change applies a change to a seek that a player may see, and returns it as it is then.
func (s *Service) change(ctx context.Context, id, player string, apply func(*store.Tx, *store.Seek) error) (store.Seek, error) {
	seek, err := s.Look(ctx, id, player)
	if err != nil {
		return seek, err
	}
	err = s.transact(ctx, func(tx *store.Tx) (err error) {
		if seek, err = tx.Seek(ctx, id); err != nil {
			return err
		}
		return apply(tx, &seek)
	})
	return seek, err
}

// Withdraw ends a player's own seek, unless it has ended already: it may have led to a game.
func (s *Service) Withdraw(ctx context.Context, id, player string) (store.Seek, error) {
	return s.change(ctx, id, player, func(tx *store.Tx, seek *store.Seek) error {
		switch {
		case seek.Owner.Player != player:
			return errNotYours
		case seek.Ending != store.SeekOpen:
			return nil
		}
		return s.end(ctx, tx, seek, store.SeekWithdrawn)
	})
}

// Decline ends a challenge to a player, unless it has ended already. It may also block the challenger.
func (s *Service) Decline(ctx context.Context, id, player string, block bool) (store.Seek, error) {
	return s.change(ctx, id, player, func(tx *store.Tx, seek *store.Seek) error {
		switch {
		case seek.Invited.Player != player:
			return errNotYours
		case block:
			return s.relate(ctx, tx, player, seek.Owner.Player, store.Blocks)
		case seek.Ending != store.SeekOpen:
			return nil
		}
		return s.end(ctx, tx, seek, store.SeekDeclined)
	})
}
