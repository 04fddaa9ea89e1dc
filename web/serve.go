package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	readHeaderTimeout = 5 * time.Second
	readTimeout       = 15 * time.Second
	writeTimeout      = 30 * time.Second
	idleTimeout       = 2 * time.Minute
	shutdownTimeout   = 10 * time.Second
	maxHeaderBytes    = 32 << 10
)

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

	tasks, ctx := errgroup.WithContext(ctx)
	s, err := openServer(ctx, config)
	if err != nil {
		return err
	}
	tasks.Go(func() error { return s.serveHTTP(ctx, listener, s.routes()) })
	if metricsListener != nil {
		tasks.Go(func() error { return s.serveHTTP(ctx, metricsListener, s.metrics.routes()) })
	}
	if config.ExpireDays > 0 {
		tasks.Go(func() error { s.expireGames(ctx); return nil })
	}
	announce(config.Output, listener.Addr().(*net.TCPAddr))
	if metricsListener != nil {
		fmt.Fprintf(config.Output, "Metrics at http://%s/metrics\n", reachable(metricsListener.Addr().(*net.TCPAddr)))
	}
	return errors.Join(tasks.Wait(), s.close())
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
	var tasks errgroup.Group
	ctx, stop := context.WithCancel(ctx)
	tasks.Go(func() error {
		defer stop()
		if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		_ = httpServer.Close() // the listener is closed already
	}
	return tasks.Wait()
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
