package site

import (
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"

	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/refusal"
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

func (s *Site) sameOrigin() func(http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(s.handle(func(http.ResponseWriter, *http.Request) error { return refusal.CrossOrigin }))
	return protection.Handler
}

func (s *Site) recoverPanic(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer s.survivePanic(func() { http.Error(w, words.From(r.Context()).Explain(refusal.Fault), http.StatusInternalServerError) })
		next.ServeHTTP(w, r)
	})
}

// survivePanic must be deferred. It logs a panic, and then calls apologise.
func (s *Site) survivePanic(apologise func()) {
	if cause := recover(); cause != nil {
		s.Log.Error("a handler panicked", "cause", cause, "stack", string(debug.Stack()))
		apologise()
	}
}

// readForm parses a posted form of at most so many bytes, in either encoding.
func (s *Site) readForm(most int64) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return s.handle(func(w http.ResponseWriter, r *http.Request) error {
			if r.ContentLength > most {
				return refusal.TooLarge
			}
			r.Body = http.MaxBytesReader(w, r.Body, most)
			err := r.ParseForm()
			if err == nil {
				err = r.ParseMultipartForm(most)
			}
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
				return refusal.TooLarge
			}
			if err != nil && !errors.Is(err, http.ErrNotMultipart) {
				return refusal.New("bad-form", "detail", fmt.Sprintf("%.80s", err.Error()))
			}
			s.Cookies.Recognise(r, r.PostForm.Get("key"))
			next.ServeHTTP(w, r)
			return nil
		})
	}
}

// limitRate limits requests, and those among them that turn out to need a search. It
// goes by the player, so this is where a cookie opens an account: behind the gate.
func (s *Site) limitRate(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if err := identity.Verify(r); err != nil {
			return err
		}
		v := identity.Of(r)
		r, err := s.Limits.Request(limit.Asking(r, v.Proven()), v.Player)
		if err == nil {
			next.ServeHTTP(w, r)
		}
		return err
	})
}

func (s *Site) limitGames(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		err := s.Limits.Game(r, identity.Of(r).Player)
		if err == nil {
			next.ServeHTTP(w, r)
		}
		return err
	})
}
