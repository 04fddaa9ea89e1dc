// Package play runs games: it loads one, applies a change, saves it unless it
// was changed meanwhile, tells its watchers, keeps its clock, and has the computer reply.
package play

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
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
	store  *store.Store
	hub    *live.Hub
	pool   *workers.Pool
	log    *slog.Logger
	recent recent
	pulse  pulse

	onBegin, onUnderWay, onFinish []Effect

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

// digest returns an ID that follows from some texts.
func digest(texts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10]))
}

var idForm = regexp.MustCompile(`^[a-z2-7]{16}$`)

// ValidID reports whether a text has the form of [NewID].
func ValidID(text string) bool { return idForm.MatchString(text) }

func (s *Service) load(ctx context.Context, id string) (store.Game, error) {
	if !ValidID(id) {
		return store.Game{}, refusal.NoGame
	}
	return s.store.Load(ctx, id)
}

// Look returns a game. It ends one that is overdue, and makes sure that any reply that
// it waits for is coming.
func (s *Service) Look(ctx context.Context, id string) (store.Game, error) {
	g, err := s.load(ctx, id)
	if err == nil && g.Overdue(s.store.Now()) {
		g, err = s.settle(ctx, id)
	}
	if err == nil {
		s.scheduleReply(ctx, g, s.store.Shared())
	}
	return g, err
}
