// Package web runs the server. It wires together the packages under internal.
package web

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"example.com/uttt/web/internal/limit"
)

// A Config says how to run the server. Start from [DefaultConfig].
type Config struct {
	// Addr is the HOST:PORT to listen on.
	Addr string
	// DataDir holds the SQLite database. If empty, the user's data directory does.
	DataDir string
	// DatabaseURL names a PostgreSQL database to use instead.
	DatabaseURL string
	// PublicURL is the address that players use, for links that they share. If
	// empty, each request's own is used.
	PublicURL string
	// RateLimit is how many requests one address may make in a minute. Its other
	// limits grow in proportion. 0 turns all limiting off.
	RateLimit int
	// TrustedProxies are the networks whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// MetricsAddr, unless empty, is the HOST:PORT that serves /metrics.
	MetricsAddr string
	// ExpireDays, unless 0, is how long a game is kept after its last change.
	ExpireDays int
	// Workers is how many searches may run at once. 0 is one for each core.
	Workers int
	// Output receives the addresses to open, once the server listens, and what a
	// command has done.
	Output io.Writer
	Log    *slog.Logger
}

// DefaultConfig returns the settings for playing on one's own machine.
func DefaultConfig() Config {
	return Config{Addr: "127.0.0.1:8080", RateLimit: 100 * limit.RequestsPerMinute, Output: io.Discard, Log: slog.Default()}
}

const (
	maxWorkers    = 256
	maxRateLimit  = 1_000_000_000
	maxExpireDays = 36500
)

func (c Config) validate() error {
	if !isHostPort(c.Addr) {
		return fmt.Errorf("--addr %q is not HOST:PORT, as in 127.0.0.1:8080 or :8080", c.Addr)
	}
	if c.MetricsAddr != "" && !isHostPort(c.MetricsAddr) {
		return fmt.Errorf("--metrics-addr %q is not HOST:PORT, as in 127.0.0.1:9090", c.MetricsAddr)
	}
	if scheme, _, _ := strings.Cut(c.DatabaseURL, "://"); c.DatabaseURL != "" && scheme != "postgres" && scheme != "postgresql" {
		return errors.New("--database-url must start with postgres://; for SQLite, name a directory with --data")
	}
	if c.RateLimit < 0 || c.RateLimit > maxRateLimit {
		return fmt.Errorf("--rate-limit must be from 1 to %d, or 0 for no limits", maxRateLimit)
	}
	if c.ExpireDays < 0 || c.ExpireDays > maxExpireDays {
		return fmt.Errorf("--expire-days must be from 1 to %d, or 0 to keep every game", maxExpireDays)
	}
	for _, network := range c.TrustedProxies {
		if !network.IsValid() {
			return errors.New("--trusted-proxies holds a network that is not valid")
		}
	}
	if c.Workers < 0 || c.Workers > maxWorkers {
		return fmt.Errorf("--workers must be from 1 to %d, or 0 to follow the number of cores", maxWorkers)
	}
	if c.PublicURL != "" {
		if _, ok := originOf(c.PublicURL); !ok {
			return fmt.Errorf("--public-url %q is not an address without a path, as in https://uttt.example.com", c.PublicURL)
		}
	}
	return nil
}

func isHostPort(addr string) bool {
	_, port, err := net.SplitHostPort(addr)
	_, badPort := strconv.ParseUint(port, 10, 16)
	return err == nil && badPort == nil
}

// originOf returns the scheme and host of an HTTP address that has nothing more.
func originOf(address string) (origin string, ok bool) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return "", false
	}
	return u.Scheme + "://" + u.Host, u.User == nil && (u.Path == "" || u.Path == "/") && u.RawQuery == "" && u.Fragment == ""
}
