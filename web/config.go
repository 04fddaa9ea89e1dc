// Package web is the server: its routes, cookies and handlers.
package web

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"strconv"
)

// A Config says how to run the server. Start from [DefaultConfig].
type Config struct {
	// Addr is the HOST:PORT to listen on.
	Addr string
	// DataDir holds the SQLite database. If empty, the user's data directory does.
	DataDir string
	// PublicURL is the address that players use, for links that they share. If
	// empty, each request's own is used.
	PublicURL string
	// RateLimit is how many requests one address may make in a minute. 0 turns
	// limiting off.
	RateLimit int
	// Workers is how many searches may run at once. 0 leaves one core for pages.
	Workers int
	// Output receives the addresses to open, once the server listens.
	Output io.Writer
	Log    *slog.Logger
}

// DefaultConfig returns the settings for playing on one's own machine.
func DefaultConfig() Config {
	return Config{Addr: "127.0.0.1:8080", RateLimit: 12000, Output: io.Discard, Log: slog.Default()}
}

const maxWorkers = 256

func (c Config) validate() error {
	_, port, err := net.SplitHostPort(c.Addr)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return fmt.Errorf("--addr %q is not HOST:PORT, as in 127.0.0.1:8080 or :8080", c.Addr)
	}
	if c.RateLimit < 0 {
		return errors.New("--rate-limit must be 0, for no limit, or more")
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

// originOf returns the scheme and host of an HTTP address that has nothing more.
func originOf(address string) (origin string, ok bool) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return "", false
	}
	return u.Scheme + "://" + u.Host, u.User == nil && (u.Path == "" || u.Path == "/") && u.RawQuery == "" && u.Fragment == ""
}
