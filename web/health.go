package web

import (
	"context"
	"fmt"
	"net"
	"net/http"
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
	if s.store.Ping(r.Context()) != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	healthz(w, r)
}

// CheckHealth asks the server that runs on this machine with the same config
// whether it is alive. It is for containers that have no other HTTP client.
func CheckHealth(ctx context.Context, config Config) error {
	listening, err := net.ResolveTCPAddr("tcp", config.Addr)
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
