package site

import (
	"net/http"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

func (s *Site) people(w http.ResponseWriter, r *http.Request) (err error) {
	v := identity.Of(r)
	page := view.PeoplePage{Words: s.Language, Player: v.Player, Name: v.Name, Variant: v.Settings.Variant, Now: s.Play.Now()}
	if page.ByLink, err = s.Play.List(r.Context(), v.Player, store.Filter{Opponent: game.Link}, 1); err != nil {
		return err
	}
	if page.Beside, err = s.Play.List(r.Context(), v.Player, store.Filter{Opponent: game.Friend}, 1); err != nil {
		return err
	}
	s.render(w, r, http.StatusOK, templates.People(page.Page()))
	return nil
}
