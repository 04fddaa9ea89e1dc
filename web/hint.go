package web

import (
	"fmt"
	"net/http"

	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

func (s *server) hint(w http.ResponseWriter, r *http.Request) error {
	v := s.visitor(r)
	g, err := s.play.CheckHint(r.Context(), request(r, v))
	if err != nil {
		return err
	}
	s.showHint(w, r, v, g)
	return nil
}

// showHint stores nothing: a plain post is sent to an address that asks for the
// hint for as long as the version stands.
func (s *server) showHint(w http.ResponseWriter, r *http.Request, v *visitor, g store.Game) {
	if !partial(r) {
		http.Redirect(w, r, fmt.Sprintf("%s?hint=%d", view.Path(g.ID), g.Version), http.StatusSeeOther)
		return
	}
	s.renderHint(w, r, s.table(r, v, g))
}

// renderHint shows a game with a hint, or with the reason that the search failed.
func (s *server) renderHint(w http.ResponseWriter, r *http.Request, table *view.Table) {
	status := http.StatusOK
	if analysis, err := s.play.Hint(r.Context(), table.Played()); err != nil {
		status, table.Refusal = s.explain(r, err)
	} else {
		table.Hint = &analysis
	}
	s.renderTable(w, r, status, table)
}
