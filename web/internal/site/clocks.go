package site

import (
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

func (s *Site) abort(r *http.Request) (store.Game, error) {
	return s.Play.Abort(r.Context(), request(r))
}

func (s *Site) claim(r *http.Request) (store.Game, error) {
	win, err := play.ReadClaim(r.Form.Get)
	if err != nil {
		return store.Game{}, err
	}
	return s.Play.Claim(r.Context(), request(r), win)
}

// stillHereEvery is how often a page without JavaScript says that it is open.
const stillHereEvery = 10 * time.Second

// stillHere answers the unseen frame of such a page, which keeps its player from being
// taken for gone while they think.
func (s *Site) stillHere(w http.ResponseWriter, r *http.Request) error {
	g, err := s.Play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	s.Play.Seen(&g, identity.Of(r).Player, stillHereEvery)
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'self'")
	header.Set("Content-Type", "text/html; charset=utf-8")
	if !g.Over() {
		header.Set("Refresh", strconv.Itoa(int(stillHereEvery/time.Second)))
	}
	_, _ = io.WriteString(w, "<!DOCTYPE html>") // a failure here has nobody left to tell
	return nil
}
