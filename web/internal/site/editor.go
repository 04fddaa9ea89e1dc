package site

import (
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/view"
)

// editor takes the state that [view.Draft.Path] writes, and "change", a square to change,
// or "cleared", the state that Clear has replaced.
func (s *Site) editor(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	draft, err := view.ReadDraft(query)
	if err == nil && query.Has("change") {
		if draft, err = draft.Change(query.Get("change")); err == nil && moveOn(w, r, draft.Path()) {
			return nil
		}
	}
	status, input := s.refused(r, err)
	if query.Has("cleared") {
		keepForBack(r)
	}
	s.renderAt(w, r, status, draft.Path(), templates.Editor(draft.Page(spoken(r), query, input.Refusal)))
	return nil
}
