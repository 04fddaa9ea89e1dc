package site

import (
	"net/http"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/lobby"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

func (s *Site) people(w http.ResponseWriter, r *http.Request) error {
	// With an ID, a newcomer counts as one person online, and not as a stranger to themselves.
	if !partial(r) {
		if err := identity.Remember(w, r); err != nil {
			return err
		}
	}
	return s.renderPeople(w, r, http.StatusOK, nil)
}

func (s *Site) renderPeople(w http.ResponseWriter, r *http.Request, status int, reason error) (err error) {
	ctx, v := r.Context(), identity.Of(r)
	page := view.PeoplePage{Words: spoken(r), Visitor: v.Seat(), Variant: v.Settings.Variant, Now: s.Play.Now(), Refusal: reason}
	if page.ByLink, err = s.Play.List(ctx, v.Player, store.Filter{Opponent: game.Link}, 1); err != nil {
		return err
	}
	if page.Beside, err = s.Play.List(ctx, v.Player, store.Filter{Opponent: game.Friend}, 1); err != nil {
		return err
	}
	if page.Lobby, err = s.Lobby.Overview(ctx, v.Player); err != nil {
		return err
	}
	address := "/people"
	if r.URL.Query().Get("rated") == "1" { // they signed in for it
		page.Lobby.Rated, address = true, "/people?rated=1"
	}
	s.renderLive(w, r, status, templates.People(page.Page()), templates.Live{Address: address, Topics: []string{lobby.Topic, live.Online, live.Bots}})
	return nil
}

// fromPeople adapts a handler of a post, whose refusal is shown on the People page as it stands.
func (s *Site) fromPeople(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		err := handler(w, r)
		if refusal.Code(err) == "" || refusal.Passing(err) {
			return err
		}
		return s.renderPeople(w, r, refusal.Status(err), err)
	})
}
