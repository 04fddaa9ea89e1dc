package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/gorilla/sessions"

	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

const (
	readHeaderTimeout = 5 * time.Second
	readTimeout       = 15 * time.Second
	writeTimeout      = 30 * time.Second
	idleTimeout       = 2 * time.Minute
	shutdownTimeout   = 10 * time.Second
	maxHeaderBytes    = 32 << 10
)

// spareThreads run beside the searches, even on one core. Without them a page
// would wait out Go's 10 ms slice for a search or the collector at every step,
// where the system cuts in at once.
const spareThreads = 3

// cores is read once, before a server adds its spare threads.
var cores = runtime.GOMAXPROCS(0)

// A server is what the handlers share.
type server struct {
	config  Config
	log     *slog.Logger
	store   *store.Store
	play    *play.Service
	reviews *coach.Reviews
	cookies *sessions.CookieStore
	limits  *limits
	metrics *metrics
	// closing is closed when event streams should end.
	closing <-chan struct{}
}

// Serve runs the server until ctx ends, and then lets requests in progress finish.
// It raises GOMAXPROCS to a few more than its search workers.
func Serve(ctx context.Context, config Config) error {
	if err := config.validate(); err != nil {
		return err
	}
	listener, err := listen("--addr", config.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	var metricsListener net.Listener
	if config.MetricsAddr != "" {
		if metricsListener, err = listen("--metrics-addr", config.MetricsAddr); err != nil {
			return err
		}
		defer metricsListener.Close()
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s, err := openServer(ctx, config)
	if err != nil {
		return err
	}
	var (
		tasks                sync.WaitGroup
		pagesErr, metricsErr error
	)
	tasks.Go(func() { defer stop(); pagesErr = s.serveHTTP(ctx, listener, s.routes()) })
	if metricsListener != nil {
		tasks.Go(func() { defer stop(); metricsErr = s.serveHTTP(ctx, metricsListener, s.metrics.routes()) })
	}
	if config.ExpireDays > 0 {
		tasks.Go(func() { s.expireGames(ctx) })
	}
	announce(config.Output, listener.Addr().(*net.TCPAddr))
	if metricsListener != nil {
		fmt.Fprintf(config.Output, "Metrics at http://%s/metrics\n", reachable(metricsListener.Addr().(*net.TCPAddr)))
	}
	tasks.Wait()
	return errors.Join(pagesErr, metricsErr, s.close())
}

func listen(flag, addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is already in use: stop the program that has it, or choose another port with %s", addr, flag)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return listener, nil
}

func (s *server) serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	httpServer := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: readHeaderTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- httpServer.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		return httpServer.Close()
	}
	return nil
}

func (c Config) openStore(ctx context.Context) (*store.Store, error) {
	if c.DatabaseURL != "" {
		return store.OpenPostgres(ctx, c.DatabaseURL)
	}
	dir, err := c.dataDir()
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, dir)
}

// openServer returns a server whose event streams end with ctx.
func openServer(ctx context.Context, config Config) (*server, error) {
	db, err := config.openStore(ctx)
	if err != nil {
		return nil, err
	}
	key, err := db.CookieKey(ctx)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	workers := cmp.Or(config.Workers, cores)
	if runtime.GOMAXPROCS(0) < workers+spareThreads {
		runtime.GOMAXPROCS(workers + spareThreads)
	}
	games := play.New(db, workers, config.Log)
	return &server{
		config: config, log: config.Log, store: db, play: games, reviews: coach.NewReviews(db, games.Pool),
		cookies: newCookieStore(key), limits: newLimits(config.RateLimit), metrics: newMetrics(games.Pool), closing: ctx.Done(),
	}, nil
}

func (s *server) close() error {
	s.reviews.Close()
	s.play.Close()
	return s.store.Close()
}

// announce prints where to play, and if the server listens on every interface,
// where other devices can.
func announce(w io.Writer, listening *net.TCPAddr) {
	fmt.Fprintf(w, "Play at http://%s\n", reachable(listening))
	if !listening.IP.IsUnspecified() {
		return
	}
	addresses, _ := net.InterfaceAddrs() // without them, the line above is enough
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			fmt.Fprintf(w, "On your network: http://%s:%d\n", network.IP, listening.Port)
		}
	}
}

// reachable returns an address at which this machine reaches its own listener.
func reachable(listening *net.TCPAddr) *net.TCPAddr {
	if listening.IP == nil || listening.IP.IsUnspecified() {
		return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: listening.Port}
	}
	return listening
}
