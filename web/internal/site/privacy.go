package site

import (
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/view"
)

func (s *Site) privacy(w http.ResponseWriter, r *http.Request) error {
	s.render(w, r, http.StatusOK, templates.Privacy(view.Privacy(spoken(r), s.Contact, s.ExpireDays)))
	return nil
}
