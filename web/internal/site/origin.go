package site

import (
	"net"
	"net/http"
	"net/url"
	"strings"

	"example.com/uttt/web/internal/identity"
)

// origin returns the start of links that are meant for other devices.
func (s *Site) origin(r *http.Request) string {
	own := s.ownOrigin(r)
	if s.NetworkOrigins != nil && isLocal(own) {
		if others := s.NetworkOrigins(); len(others) > 0 {
			return others[0]
		}
	}
	return own
}

// ownOrigin returns the origin that the visitor's browser is at.
func (s *Site) ownOrigin(r *http.Request) string {
	switch {
	case s.PublicOrigin != "":
		return s.PublicOrigin
	case identity.OverHTTPS(r):
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// isLocal reports whether links from an origin work only on the server's machine.
func isLocal(origin string) bool {
	u, err := url.Parse(origin)
	if err != nil {
		return false
	}
	host := strings.ToLower(u.Hostname())
	ip := net.ParseIP(host)
	return strings.HasSuffix("."+host, ".localhost") || ip.IsLoopback() || ip.IsUnspecified()
}
