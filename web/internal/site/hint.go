package site

import (
	"fmt"
	"net/http"
	"strconv"

	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

func (s *Site) hint(w http.ResponseWriter, r *http.Request) error {
	g, err := s.Play.CheckHint(r.Context(), request(r))
	if err != nil {
		return err
	}
	s.showHint(w, r, g)
	return nil
}

// showHint sends a plain post to an address that asks for the hint for as long as
// the version stands, since a hint is not stored.
func (s *Site) showHint(w http.ResponseWriter, r *http.Request, g store.Game) {
	if !partial(r) {
		http.Redirect(w, r, fmt.Sprintf("%s?hint=%d", view.Path(g.ID), g.Version), http.StatusSeeOther)
		return
	}
	table := s.table(r, g)
	s.renderTable(w, r, s.addHint(r, table, strconv.Itoa(g.Version)), table)
}

// addHint puts a hint on a table, or the reason that the search failed, and returns
// the status. An address whose hint is no longer allowed just shows the game.
func (s *Site) addHint(r *http.Request, table *view.Table, version string) int {
	g, hint, err := s.Play.Hint(r.Context(), play.Request{ID: table.ID, Player: table.Player, Version: version})
	if err == nil {
		table.Game, table.Hint = g, &hint
	} else if status, reason := s.explain(r, err); refusal.Passing(reason) {
		table.Refusal = reason
		return status
	}
	return http.StatusOK
}
