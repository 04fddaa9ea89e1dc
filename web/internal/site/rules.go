package site

import (
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/view"
)

func (s *Site) rules(w http.ResponseWriter, r *http.Request) error {
	page, err := view.Rules(spoken(r))
	if err != nil {
		return err
	}
	s.render(w, r, http.StatusOK, templates.Rules(page))
	return nil
}
