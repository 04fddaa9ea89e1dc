package site

import (
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/view"
)

// leaderboard takes the queries "variant" and "speed".
func (s *Site) leaderboard(w http.ResponseWriter, r *http.Request) (err error) {
	page := view.LeaderboardPage{Words: s.Language, Visitor: identity.Of(r).Player}
	if page.Variant, err = chosenVariant(r); err != nil {
		return err
	}
	if page.Speed, err = standing.ParseSpeed(r.FormValue("speed")); err != nil {
		return err
	}
	if page.Rankings, err = s.Standing.Leaderboard(r.Context(), page.Variant.ID, page.Speed); err != nil {
		return err
	}
	s.render(w, r, http.StatusOK, templates.Leaderboard(page.Page()))
	return nil
}
