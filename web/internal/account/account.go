// Package account gives players names and credentials, and moves a player from one
// device to another. A guest is a player who has no account.
package account

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/throttle"
)

// A Service is safe for concurrent use.
type Service struct {
	// SignUpClosed refuses new accounts.
	SignUpClosed bool

	store  *store.Store
	hub    *live.Hub
	play   *play.Service
	hasher *hasher
	// guesses are at the codes that carry a seat.
	guesses throttle.Throttle
}

// New returns the service for a machine with so many cores.
func New(db *store.Store, hub *live.Hub, games *play.Service, cores int) *Service {
	return &Service{store: db, hub: hub, play: games, hasher: newHasher(cores)}
}

// A Caller is the browser that asks.
type Caller struct {
	// Player is a guest's ID, unless there is a Session.
	Player  string
	Session *Session
	// Name, Lessons and Current are what its cookie holds of the player.
	Name, Current string
	Lessons       []string
	// Known are the accounts that it has been signed in to.
	Known   []string
	Address string
	Agent   store.Agent
}

// digest stands in the database for texts that must not be read there.
func digest(texts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return hex.EncodeToString(sum[:16])
}

// tidyID makes text fit for a query, and leaves a [digest] as it is.
func tidyID(text string) string { return name.Fold(text) }

// Named returns the account with a username, or [store.ErrNoAccount].
func (s *Service) Named(ctx context.Context, username string) (store.Account, error) {
	return s.store.AccountNamed(ctx, username)
}

// GuestName cleans a guest's name, and refuses one that could pass for an account's,
// the computer's or "You".
func (s *Service) GuestName(ctx context.Context, text string) (string, error) {
	cleaned, err := name.Guest(text)
	if cleaned == "" {
		return "", err
	}
	switch _, err := s.store.AccountLike(ctx, cleaned); {
	case err == nil:
		return "", refusal.New("name-of-account", "name", engine.Quote(cleaned, name.Longest))
	case !errors.Is(err, store.ErrNoAccount):
		return "", err
	}
	return cleaned, nil
}

// AddLessons notes that a player has solved lessons.
func (s *Service) AddLessons(ctx context.Context, player string, slugs []string) error {
	return s.store.Transact(ctx, func(tx *store.Tx) error { return tx.AddLessons(ctx, player, slugs...) })
}

// announce wakes the pages of a player, and of games whose seats have changed.
func (s *Service) announce(player string, games ...string) {
	s.hub.Notify(live.Player(player), nil)
	for _, id := range games {
		s.hub.Notify(id, nil)
	}
}

// DeviceLife is how long an unused device stays signed in: the life of its cookie.
const DeviceLife = 400 * 24 * time.Hour

// Tidy removes the devices, tickets and counts of guesses that have lapsed.
func (s *Service) Tidy(ctx context.Context) error {
	return s.store.RemoveLapsed(ctx, s.store.Now().Add(-DeviceLife))
}
