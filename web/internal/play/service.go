// Package play runs games: it loads one, applies a change, saves it unless it
// was changed meanwhile, tells its watchers, and has the computer answer.
package play

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"sync"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/store"
)

// A Service is safe for concurrent use.
type Service struct {
	// Pool runs every search.
	Pool *Pool

	store *store.Store
	log   *slog.Logger
	hub   *hub

	// life ends at Close, and with it the answers in progress.
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup
	mu      sync.Mutex
	answers map[string]*answer // by game ID
}

// New starts a service with the given number of search workers.
func New(s *store.Store, workers int, log *slog.Logger) *Service {
	life, end := context.WithCancel(context.Background())
	service := &Service{Pool: NewPool(workers), store: s, log: log, hub: newHub(), life: life, end: end, answers: map[string]*answer{}}
	if s.Shared() {
		service.hub.posted = make(chan struct{}, 1)
		r := relay{node: NewID(), hub: service.hub, store: s, log: log}
		service.running.Go(func() { r.send(life) })
		service.running.Go(func() { r.listen(life) })
	}
	return service
}

// Close abandons the answers in progress: the next look at their games asks for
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
		return store.Game{}, store.ErrNotFound
	}
	return s.store.Load(ctx, id)
}

// Look returns a game, and makes sure that any answer it waits for is coming.
func (s *Service) Look(ctx context.Context, id string) (store.Game, error) {
	g, err := s.load(ctx, id)
	if err == nil {
		s.scheduleAnswer(g, s.store.Shared())
	}
	return g, err
}

// Create stores a new game.
func (s *Service) Create(ctx context.Context, g game.Game) (store.Game, error) {
	if err := s.admit(ctx, &g); err != nil {
		return store.Game{}, err
	}
	stored, err := s.store.Insert(ctx, store.Game{Game: g, ID: NewID()})
	if err != nil {
		return store.Game{}, err
	}
	s.scheduleAnswer(stored, false)
	return stored, nil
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
			s.hub.notify(id) // the watchers will see whether it landed
		}
		if err != nil {
			return store.Game{}, err
		}
		s.scheduleAnswer(g, false)
		s.hub.notify(id)
		return g, nil
	}
}
