package site

import (
	"net/http"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/view"
)

// explore returns the explorer for the end of a history. It is nil after a failure too,
// since the analysis is worth showing without it.
func (s *Site) explore(r *http.Request, h game.History) *templates.Explorer {
	found, err := s.Explorer.Look(r.Context(), identity.Of(r).Proven(), h)
	if err != nil {
		if r.Context().Err() == nil {
			s.Log.Error("the explorer is missing", "error", err)
		}
		return nil
	}
	return view.Explorer(spoken(r), h, found)
}
