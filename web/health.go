package web

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"time"
)

func healthz(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") }

// readyz tells a load balancer whether this node can serve games.
func (s *server) readyz(w http.ResponseWriter, r *http.Request) {
	select {
	case <-s.site.Closing:
		http.Error(w, "shutting down", http.StatusServiceUnavailable)
		return
	default:
	}
	err := s.store.Ping(r.Context())
	if wasUnready := s.unready.Swap(err != nil); err != nil && !wasUnready {
		s.log.Error("this node is not ready", "error", err)
	}
	if err != nil {
		http.Error(w, "the database cannot save a move", http.StatusServiceUnavailable)
		return
	}
	healthz(w, r)
}

// noteAddress leaves a listener's address for CheckHealth, which in a container is not
// given the server's flags.
func (s *server) noteAddress(plain net.Listener) {
	if s.config.AddrFile == "" {
		return
	}
	if err := os.WriteFile(s.config.AddrFile, fmt.Appendln(nil, plain.Addr()), 0o600); err != nil {
		s.log.Warn("the address could not be noted, so a health check needs --addr", "error", err)
	}
}

// plainAddr is where the server answers without TLS.
func (c Config) plainAddr() string {
	if noted, err := os.ReadFile(c.AddrFile); err == nil && len(noted) > 0 {
		return strings.TrimSpace(string(noted))
	}
	if c.Domain != "" {
		return c.HTTPAddr
	}
	return c.Addr
}

// CheckHealth asks the server that runs on this machine with the same config
// whether it is alive. It is for containers that have no other HTTP client.
func CheckHealth(ctx context.Context, config Config) error {
	listening, err := net.ResolveTCPAddr("tcp", config.plainAddr())
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("http://%s/healthz", reachable(listening)), nil)
	if err != nil {
		return err
	}
	direct := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 3 * time.Second}
	response, err := direct.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return nil
}
