package web

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/web/internal/api"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/site"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

// spareThreads run beside the searches, even on one core. Without them a page
// would wait out Go's 10 ms slice for a search or the collector at every step,
// where the system cuts in at once.
const spareThreads = 3

// cores is read once, before a server adds its spare threads.
var cores = runtime.GOMAXPROCS(0)

// A server is the layers, wired together.
type server struct {
	config  Config
	log     *slog.Logger
	store   *store.Store
	site    *site.Site
	api     *api.Door
	metrics *metrics
	stopHub func()
	// endChores ends the work in the background, which chores waits for.
	endChores func()
	chores    sync.WaitGroup
	// unready keeps a failure of /readyz from being logged at every check.
	unready atomic.Bool
}

// openStore opens the PostgreSQL database if there is one, and otherwise that of the data directory, by openDir.
func (c Config) openStore(ctx context.Context, openDir func(context.Context, string) (*store.Store, error)) (*store.Store, error) {
	if c.DatabaseURL != "" {
		return store.OpenPostgres(ctx, c.DatabaseURL)
	}
	dir, err := c.dataDir()
	if err != nil {
		return nil, err
	}
	return openDir(ctx, dir)
}

// openServer returns a server that speaks the language of ctx in place of English, and whose live
// connections end with it.
func openServer(ctx context.Context, config Config) (*server, error) {
	db, err := config.openStore(ctx, store.Claim)
	if err != nil {
		return nil, err
	}
	if lost, _ := db.LostCookieKey(ctx); lost { // a failure would show in the next step
		config.Log.Warn("the database has games but no cookie key, so a new key is made, and their players have lost their seats: " +
			"to give them back, restore the table secrets from a backup and restart")
	}
	key, err := db.CookieKey(ctx)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	searchers := cmp.Or(config.Workers, cores)
	if runtime.GOMAXPROCS(0) < searchers+spareThreads {
		runtime.GOMAXPROCS(searchers + spareThreads)
	}
	pool := workers.NewPool(searchers)
	hub, stopHub := live.Start(db, config.Log)
	s := &server{config: config, log: config.Log, store: db, metrics: newMetrics(pool, config.Log), stopHub: stopHub}
	s.wire(ctx, pool, hub, key)
	s.startChores(ctx)
	return s, nil
}

func (s *server) routes() http.Handler {
	root := chi.NewRouter()
	root.Use(s.metrics.observe, limit.FindClient(s.config.TrustedProxies))
	s.site.Route(root)
	root.Get("/healthz", healthz)
	root.Get("/readyz", s.readyz)
	// The API shares none of the site's middleware: it knows no cookies, and answers any origin.
	programs := chi.NewRouter()
	programs.Use(s.metrics.observe, limit.FindClient(s.config.TrustedProxies))
	s.api.Route(programs)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, api.Root) {
			programs.ServeHTTP(w, r)
		} else {
			root.ServeHTTP(w, r)
		}
	})
}

func (s *server) close() error {
	s.site.Wait()
	s.endChores()
	s.chores.Wait()
	s.site.Reviews.Close()
	s.site.Play.Close()
	s.stopHub()
	return s.store.Close()
}
