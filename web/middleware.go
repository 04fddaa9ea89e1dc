package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzip"

	"example.com/uttt/web/internal/play"
)

const maxFormBytes = 16 << 10

func securityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		// With no-referrer, browsers send a null Origin and plain-HTTP posts fail.
		header.Set("Referrer-Policy", "same-origin")
		// Back must never show an old position. What can be cached says so itself.
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// compressPages replaces the standard library's gzip with a faster one.
func compressPages() func(http.Handler) http.Handler {
	compressor := middleware.NewCompressor(2, "text/html")
	compressor.SetEncoder("gzip", func(w io.Writer, level int) io.Writer {
		encoder, _ := gzip.NewWriterLevel(w, level) // the level is valid
		return encoder
	})
	return compressor.Handler
}

func (s *server) sameOrigin() func(http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(s.handle(func(http.ResponseWriter, *http.Request) error { return errCrossOrigin }))
	return protection.Handler
}

func (s *server) recoverPanic(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if cause := recover(); cause != nil {
				s.log.Error("a handler panicked", "cause", cause, "stack", string(debug.Stack()))
				http.Error(w, "Something went wrong on the server.", http.StatusInternalServerError)
			}
		}()
		next.ServeHTTP(w, r)
	})
}

// readForm parses a posted form of at most limit bytes, in either encoding.
func (s *server) readForm(limit int64) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return s.handle(func(w http.ResponseWriter, r *http.Request) error {
			if r.ContentLength > limit {
				return errTooLarge
			}
			r.Body = http.MaxBytesReader(w, r.Body, limit)
			err := r.ParseForm()
			if err == nil {
				err = r.ParseMultipartForm(limit)
			}
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
				return errTooLarge
			}
			if err != nil && !errors.Is(err, http.ErrNotMultipart) {
				return play.Illegal(fmt.Errorf("the form could not be read: %.80s", err.Error()))
			}
			next.ServeHTTP(w, r)
			return nil
		})
	}
}

// clientAddress finds who sent a request. It reads X-Forwarded-For only from a
// trusted proxy, and takes the proxy itself for the client if that names nobody.
func (s *server) clientAddress(next http.Handler) http.Handler {
	if len(s.config.TrustedProxies) > 0 {
		var networks []string
		for _, network := range s.config.TrustedProxies {
			networks = append(networks, network.String())
		}
		next = middleware.ClientIPFromXFF(networks...)(next)
	}
	return middleware.ClientIPFromRemoteAddr(next)
}
