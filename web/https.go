package web

import (
	"context"
	"crypto/tls"
	"net/http"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"example.com/uttt/web/internal/store"
)

// certificateCheck is also as often as Let's Encrypt puts up with failures.
const certificateCheck = time.Hour

func (s *server) newCertificates() *autocert.Manager {
	ours := autocert.HostWhitelist(s.config.Domain)
	return &autocert.Manager{
		Prompt: autocert.AcceptTOS,
		HostPolicy: func(ctx context.Context, host string) error {
			name, _, _ := strings.Cut(host, ":") // a challenge over HTTP may name a port
			return ours(ctx, name)
		},
		Client: &acme.Client{DirectoryURL: s.config.ACMEURL},
		Cache:  certificateCache{s.store, "acme " + s.config.ACMEURL + " "},
	}
}

// plainRoutes answers the authority's challenges and health checks, and sends everyone else to HTTPS.
func (s *server) plainRoutes(certificates *autocert.Manager) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", healthz)
	mux.HandleFunc("GET /readyz", s.readyz)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, s.site.PublicOrigin+r.URL.RequestURI(), http.StatusPermanentRedirect)
	})
	return certificates.HTTPHandler(mux)
}

// watchCertificate gets the certificate before the first visitor has to wait for it,
// and until ctx ends, logs the failures that the manager keeps to itself.
func (s *server) watchCertificate(ctx context.Context, certificates *autocert.Manager) {
	browser := &tls.ClientHelloInfo{ServerName: s.config.Domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
	var expiry time.Time
	for {
		certificate, err := certificates.GetCertificate(browser)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			s.log.Error("no certificate could be had: the domain must lead to this machine, on port 443 or 80",
				"domain", s.config.Domain, "error", err)
		case time.Until(certificate.Leaf.NotAfter) < certificate.Leaf.NotAfter.Sub(certificate.Leaf.NotBefore)/6:
			s.log.Error("the certificate should have been renewed by now", "domain", s.config.Domain, "expires", certificate.Leaf.NotAfter)
		case !certificate.Leaf.NotAfter.Equal(expiry):
			expiry = certificate.Leaf.NotAfter
			s.log.Info("the certificate is ready", "domain", s.config.Domain, "expires", expiry)
		}
		select {
		case <-time.After(certificateCheck):
		case <-ctx.Done():
			return
		}
	}
}

// A certificateCache is in the database, so that it is in backups and any node can
// answer a challenge. The prefix keeps a trial authority's certificate from being served later.
type certificateCache struct {
	store  *store.Store
	prefix string
}

func (c certificateCache) Get(ctx context.Context, name string) ([]byte, error) {
	value, err := c.store.Secret(ctx, c.prefix+name)
	if err == nil && value == "" {
		return nil, autocert.ErrCacheMiss
	}
	return []byte(value), err
}

func (c certificateCache) Put(ctx context.Context, name string, text []byte) error {
	return c.store.SetSecret(ctx, c.prefix+name, string(text))
}

func (c certificateCache) Delete(ctx context.Context, name string) error {
	return c.store.DeleteSecret(ctx, c.prefix+name)
}
