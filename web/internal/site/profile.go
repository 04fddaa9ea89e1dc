package site

import (
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

// accountInPath returns the account that a route's {username} names.
func (s *Site) accountInPath(r *http.Request) (store.Account, error) {
	username, err := url.PathUnescape(chi.URLParam(r, "username"))
	if err != nil {
		return store.Account{}, store.ErrNoAccount
	}
	return s.Accounts.Named(r.Context(), username)
}

// profile takes the queries "variant" and "speed" for the graph, "before" for older games, and "reported".
func (s *Site) profile(w http.ResponseWriter, r *http.Request) error {
	account, err := s.accountInPath(r)
	if err != nil {
		return err
	}
	chosen, err := chosenVariant(r)
	if err != nil {
		return err
	}
	speed, err := standing.ParseSpeed(r.FormValue("speed"))
	if err != nil {
		return err
	}
	v, before := identity.Of(r), r.FormValue("before")
	page := view.ProfilePage{Words: spoken(r), Visitor: v.Player, Moderator: v.Moderator, Paged: before != "", Reported: r.FormValue("reported") != ""}
	if page.Profile, err = s.Standing.Profile(r.Context(), account, store.Category{Variant: chosen.ID, Speed: speed}, before); err != nil {
		return err
	}
	if page.Relation, err = s.relation(r, account); err != nil {
		return err
	}
	s.renderLive(w, r, http.StatusOK, templates.Profile(page.Page()), templates.Live{Topics: page.Playing.Topics()})
	return nil
}
