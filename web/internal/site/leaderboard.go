package site

import (
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/view"
)

// leaderboard takes the queries "variant", "speed" and "bots".
func (s *Site) leaderboard(w http.ResponseWriter, r *http.Request) (err error) {
	page := view.LeaderboardPage{Words: spoken(r), Visitor: identity.Of(r).Player}
	if page.Variant, err = chosenVariant(r); err != nil {
		return err
	}
	page.League.Variant, page.League.Bots = page.Variant.ID, r.FormValue("bots") == "1"
	if page.League.Speed, err = standing.ParseSpeed(r.FormValue("speed")); err != nil {
		return err
	}
	if page.Leaderboard, err = s.Standing.Leaderboard(r.Context(), page.League); err != nil {
		return err
	}
	s.render(w, r, http.StatusOK, templates.Leaderboard(page.Page()))
	return nil
}
