package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/uttt/web/internal/limit"
)

const (
	readHeaderTimeout = 5 * time.Second
	readTimeout       = 15 * time.Second
	writeTimeout      = 30 * time.Second
	idleTimeout       = 2 * time.Minute
	shutdownTimeout   = 10 * time.Second
	maxHeaderBytes    = 32 << 10
	// connectionsPerCore are kept alive between requests.
	connectionsPerCore = 1024
)

// Serve runs the server until ctx ends, and then lets requests in progress finish.
// It raises GOMAXPROCS to a few more than its search workers.
func Serve(ctx context.Context, config Config) error {
	if err := config.validate(); err != nil {
		return err
	}
	var open listeners
	defer open.close()
	if err := open.listen(config); err != nil {
		return err
	}
	tasks, ctx := errgroup.WithContext(ctx)
	s, err := openServer(ctx, config)
	if err != nil {
		return err
	}
	serve := func(listener net.Listener, handler http.Handler) {
		tasks.Go(func() error { return s.serveHTTP(ctx, listener, handler) })
	}
	if config.Domain == "" {
		listening := open.pages.Addr().(*net.TCPAddr)
		if config.OpenBrowser {
			s.site.NetworkOrigins = func() []string { return networkOrigins(listening) }
		}
		s.noteAddress(open.pages)
		serve(open.pages, s.routes())
		s.announce(config, "http://"+reachable(listening).String())
		for _, origin := range networkOrigins(listening) {
			fmt.Fprintf(config.Output, "On your network: %s\n", origin)
		}
	} else {
		s.noteAddress(open.redirects)
		certificates := s.newCertificates()
		serve(open.redirects, s.plainRoutes(certificates))
		serve(tls.NewListener(open.pages, certificates.TLSConfig()), s.routes())
		go s.watchCertificate(ctx, certificates) // not awaited: nothing can cancel a request for a certificate
		s.announce(config, s.site.PublicOrigin)
	}
	if open.metrics != nil {
		serve(open.metrics, s.metrics.routes())
		fmt.Fprintf(config.Output, "Metrics at http://%s/metrics\n", reachable(open.metrics.Addr().(*net.TCPAddr)))
	}
	explain(config.Output)
	return errors.Join(tasks.Wait(), s.close())
}

// listeners are nil unless the config asks for them.
type listeners struct{ pages, redirects, metrics net.Listener }

func (l *listeners) listen(config Config) (err error) {
	l.pages, err = listen("--addr", config.Addr)
	if err == nil && config.Domain != "" {
		l.redirects, err = listen("--http-addr", config.HTTPAddr)
	}
	if err == nil && config.MetricsAddr != "" {
		l.metrics, err = listen("--metrics-addr", config.MetricsAddr)
	}
	return err
}

func (l *listeners) close() {
	for _, listener := range []net.Listener{l.pages, l.redirects, l.metrics} {
		if listener != nil {
			_ = listener.Close() // its server may have done so
		}
	}
}

func listen(flag, addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	switch {
	case errors.Is(err, errAddressInUse):
		return nil, fmt.Errorf("%s is already in use: stop the program that has it, or choose another port with %s", addr, flag)
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("%s %s: this user may not listen there: a port below 1024 needs root or CAP_NET_BIND_SERVICE", flag, addr)
	case err != nil:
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
		ErrorLog:          log.New(httpLog{s.log}, "", 0),
	}
	limit.KeepAlive(httpServer, connectionsPerCore*max(cores, 4))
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

// httpLog takes net/http's own messages.
type httpLog struct{ *slog.Logger }

func (l httpLog) Write(line []byte) (int, error) {
	message, level := strings.TrimSpace(string(line)), slog.LevelWarn
	if strings.HasPrefix(message, "http: TLS handshake error") { // which every port scanner causes
		level = slog.LevelDebug
	}
	l.Log(context.Background(), level, message)
	return len(line), nil
}
