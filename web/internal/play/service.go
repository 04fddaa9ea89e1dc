// Package play runs games: it loads one, applies a change, saves it unless it
// was changed meanwhile, tells its watchers, and has the computer reply.
package play

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"sync"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

// A Service is safe for concurrent use.
type Service struct {
	store *store.Store
	hub   *live.Hub
	pool  *workers.Pool
	log   *slog.Logger

	// life ends at Close, and with it the replies in progress.
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup
	mu      sync.Mutex
	replies map[string]*reply // by game ID
}

// New starts a service.
func New(db *store.Store, hub *live.Hub, pool *workers.Pool, log *slog.Logger) *Service {
	life, end := context.WithCancel(context.Background())
	return &Service{store: db, hub: hub, pool: pool, log: log, life: life, end: end, replies: map[string]*reply{}}
}

// Close abandons the replies in progress: the next look at their games asks for
// them again.
func (s *Service) Close() {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	s.running.Wait()
}

// NewID returns an ID that cannot be guessed: 80 random bits in 16 characters.
func NewID() string { return strings.ToLower(rand.Text()[:16]) }

var validID = regexp.MustCompile(`^[a-z2-7]{16}$`)

func (s *Service) load(ctx context.Context, id string) (store.Game, error) {
	if !validID.MatchString(id) {
		return store.Game{}, refusal.NoGame
	}
	return s.store.Load(ctx, id)
}

// Look returns a game, and makes sure that any reply it waits for is coming.
func (s *Service) Look(ctx context.Context, id string) (store.Game, error) {
	g, err := s.load(ctx, id)
	if err == nil {
		s.scheduleReply(g, s.store.Shared())
	}
	return g, err
}

// errUnchanged is how a change says that there is nothing to save.
var errUnchanged = errors.New("unchanged")

// change applies a change to the newest revision of a game. apply runs again
// whenever another change gets in first.
func (s *Service) change(ctx context.Context, id string, apply func(*store.Game) error) (store.Game, error) {
	for {
		g, err := s.load(ctx, id)
		if err != nil {
			return store.Game{}, err
		}
		if err := apply(&g); errors.Is(err, errUnchanged) {
			return g, nil
		} else if err != nil {
			return store.Game{}, err
		}
		g, err = s.store.Save(ctx, g)
		if errors.Is(err, store.ErrConflict) {
			continue
		}
		if errors.Is(err, store.ErrUncertain) {
			s.hub.Notify(id, nil) // the watchers will see whether it landed
		}
		if err != nil {
			return store.Game{}, err
		}
		s.scheduleReply(g, false)
		s.hub.Notify(id, &g)
		return g, nil
	}
}
