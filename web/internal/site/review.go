package site

import (
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/view"
)

// A request waits briefly for a review, which is enough for the small games. The
// button that stands in for polling without JavaScript waits for longer.
const (
	reviewGlance = 100 * time.Millisecond
	reviewWait   = 10 * time.Second
)

// review takes the queries "ply" or "go", the moves to show, and "wait".
func (s *Site) review(w http.ResponseWriter, r *http.Request) error {
	g, err := s.Play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	page := view.ReviewPage{Table: s.table(r, g)}
	if page.Ply, err = plyField(r, "ply", g.Cursor, -1); err != nil {
		return err
	}
	if page.Ply, err = plyField(r, "go", g.Cursor, page.Ply); err != nil {
		return err
	}
	patience := reviewGlance
	if r.Form.Has("wait") {
		patience = reviewWait
	}
	if page.Progress, err = s.Reviews.Get(r.Context(), g, patience); err != nil {
		return err
	}
	path := view.ReviewPath(g.ID, page.Ply)
	if (r.Form.Has("go") || r.Form.Has("wait")) && moveOn(w, r, path) {
		return nil
	}
	s.renderAt(w, r, http.StatusOK, path, templates.Review(page.Page()))
	return nil
}
