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
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/crypto/acme"
	"golang.org/x/net/idna"

	"example.com/uttt/web/internal/limit"
)

// A Config says how to run the server. Start from [DefaultConfig].
type Config struct {
	// Addr is the HOST:PORT to listen on.
	Addr string
	// Domain, unless empty, makes Addr serve HTTPS for that name, with a certificate
	// from the ACME directory at ACMEURL. HTTPAddr then redirects to it.
	Domain, ACMEURL, HTTPAddr string
	// AddrFile, unless empty, is where the server notes its address for [CheckHealth].
	AddrFile string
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
	// SiteName, unless empty, stands in the header and in titles in place of the game's name.
	SiteName string
	// Contact is how players reach the host: an email address, a web address or plain words.
	Contact string
	// SignUpClosed refuses new accounts. Guests, and the accounts that there are, play on.
	SignUpClosed bool
	// OpenBrowser shows the site in this machine's browser once the server listens.
	// Links that are shared from there give the machine's address on its network.
	OpenBrowser bool
	// Output receives the addresses to open, once the server listens, and what a
	// command has done.
	Output io.Writer
	Log    *slog.Logger
}

// DefaultConfig returns the settings for playing on one's own machine.
func DefaultConfig() Config {
	return Config{
		Addr: "127.0.0.1:8080", ACMEURL: acme.LetsEncryptURL, HTTPAddr: ":80",
		RateLimit: 100 * limit.RequestsPerMinute, Output: io.Discard, Log: slog.Default(),
	}
}

const (
	maxWorkers    = 256
	maxRateLimit  = 1_000_000_000
	maxExpireDays = 36500
	maxSiteName   = 40
	maxContact    = 200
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
	if !isLine(c.SiteName, maxSiteName) {
		return fmt.Errorf("--site-name must be one line of at most %d characters", maxSiteName)
	}
	if !isLine(c.Contact, maxContact) {
		return fmt.Errorf("--contact must be one line of at most %d characters", maxContact)
	}
	if c.Domain != "" {
		return c.validateHTTPS()
	}
	return nil
}

func (c Config) validateHTTPS() error {
	name, err := idna.Lookup.ToASCII(c.Domain)
	switch labels := strings.Split(name, "."); {
	case err != nil || len(labels) < 2 || slices.Contains(labels, "") || net.ParseIP(name) != nil:
		return fmt.Errorf("--domain %q is not a public host name, as in uttt.example.com", c.Domain)
	case !strings.HasPrefix(c.ACMEURL, "https://"):
		return fmt.Errorf("--acme-url %q is not the https:// address of an ACME directory", c.ACMEURL)
	case !isHostPort(c.HTTPAddr):
		return fmt.Errorf("--http-addr %q is not HOST:PORT, as in :80", c.HTTPAddr)
	}
	return nil
}

func isLine(text string, most int) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= most && !strings.ContainsFunc(text, unicode.IsControl)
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
