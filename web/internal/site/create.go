package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/play"
)

func (s *Site) createGame(w http.ResponseWriter, r *http.Request) error {
	v := identity.Of(r)
	spec, err := s.specFromForm(r)
	if err != nil {
		return err
	}
	g, err := s.Play.Create(r.Context(), spec)
	if err != nil {
		return err
	}
	v.Current, v.Name, v.Settings = g.ID, spec.Name, v.Settings.After(spec, r.Form.Has)
	if err := identity.Remember(w, r); err != nil {
		return err
	}
	if r.Form.Has("hint") && !r.Form.Has("move") {
		s.showHint(w, r, g)
	} else {
		s.showChange(w, r, g)
	}
	return nil
}

func (s *Site) specFromForm(r *http.Request) (spec play.Spec, err error) {
	spec = play.Spec{Player: identity.Of(r).Player, Position: r.Form.Get("position"), Moves: r.Form.Get("moves"), Key: r.Form.Get("key")}
	spec.Tentative = r.Form.Has("leaving") // as the play page's New game says
	switch {
	case r.Form.Has("move"):
		spec.First = play.Move(r.Form.Get("move"))
	case r.Form.Has("hint"):
		spec.First = play.CanHint
	}
	if spec.Settings, err = play.DefaultSettings().With(r.Form.Get); err == nil {
		spec.Name, err = s.nameFor(r, spec.Opponent)
	}
	return spec, err
}

// nameFor returns the visitor's name for a new game. Checking it costs a query, which is
// spared if it is not new and nobody else will play.
func (s *Site) nameFor(r *http.Request, opponent game.Opponent) (string, error) {
	if name := identity.Of(r).Name; opponent != game.Link && (!r.Form.Has("name") || r.Form.Get("name") == name) {
		return name, nil
	}
	return s.naming(r)()
}

// setUp remembers a change of the menus, and applies it at once if the game is untouched.
// With the field "new" it starts another game otherwise.
func (s *Site) setUp(w http.ResponseWriter, r *http.Request) error {
	v := identity.Of(r)
	settings, err := v.Settings.With(r.Form.Get)
	if err != nil {
		return err
	}
	spec := v.Spec()
	spec.Settings, spec.Key, spec.Tentative = settings, r.Form.Get("key"), r.Form.Has("leaving")
	if spec.Name, err = s.nameFor(r, spec.Opponent); err != nil {
		return err
	}
	apply := s.Play.SetUp
	if r.Form.Has("new") {
		if err := s.Limits.Game(r, v.Player); err != nil {
			return err
		}
		apply = s.Play.StartOver
	}
	g, err := apply(r.Context(), chi.URLParam(r, "id"), spec)
	if err != nil {
		return err
	}
	v.Current, v.Settings = g.ID, settings
	if err := identity.Remember(w, r); err != nil {
		return err
	}
	if g.Untouched() || !partial(r) {
		s.showChange(w, r, g)
		return nil
	}
	table := s.table(r, g)
	table.MenusChanged = true
	s.renderTable(w, r, http.StatusOK, table)
	return nil
}
