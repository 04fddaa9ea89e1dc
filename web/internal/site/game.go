package site

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

func (s *Site) home(w http.ResponseWriter, r *http.Request) error {
	v := identity.Of(r)
	g, err := s.Play.Resume(r.Context(), v.Current, v.Spec())
	if err != nil {
		return err
	}
	s.renderTable(w, r, http.StatusOK, s.table(r, g))
	return nil
}

// showGame takes the queries "from", a piece in hand, and "hint", the version
// that a hint was asked for.
func (s *Site) showGame(w http.ResponseWriter, r *http.Request) error {
	g, err := s.Play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	v := identity.Of(r)
	_, seated := g.SideOf(v.Player)
	if seated {
		v.SitAt(&g)
		s.Play.Seen(&g, v.Player, 0)
	}
	// An invited visitor gets an ID now, so that a join whose answer is lost can be sent again.
	if seated || g.Waiting() {
		if err := identity.Remember(w, r); err != nil {
			return err
		}
	}
	table, status := s.table(r, g), http.StatusOK
	table.Picked = r.FormValue("from")
	if ply, err := strconv.Atoi(r.FormValue("ply")); err == nil {
		table.Ply = &ply
	}
	if version := r.FormValue("hint"); version != "" {
		status = s.addHint(r, table, version)
	}
	s.renderTable(w, r, status, table)
	return nil
}

func (s *Site) record(w http.ResponseWriter, r *http.Request) error {
	g, err := s.Play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	sendText(w, "plain", "", g.Record().String())
	return nil
}

// table gathers what a request's visitor sees of a game.
func (s *Site) table(r *http.Request, g store.Game) *view.Table {
	v, origin := identity.Of(r), s.origin(r)
	table := &view.Table{
		Game: g, Words: spoken(r), Player: v.Player, Name: v.Name, Settings: v.Settings, Origin: origin, Local: isLocal(origin),
		Present: s.Play.Presence(&g), Claimable: s.Play.Claimable(&g, v.Player), Now: s.Play.Now(),
	}
	table.Score, table.Ladder = s.Play.Standing(r.Context(), &g, v.Player)
	if g.ID == "" {
		table.Settings = v.Settings.Following(&g.Game, v.Player)
	}
	return table
}

// tableActedOn returns the board that a post was meant for, if there is one.
func (s *Site) tableActedOn(r *http.Request) (table *view.Table, ok bool) {
	var g store.Game
	var err error
	switch route := chi.RouteContext(r.Context()).RoutePattern(); {
	case r.Method == http.MethodPost && route == "/games":
		v := identity.Of(r)
		if settings, err := v.Settings.With(r.PostForm.Get); err == nil {
			v.Settings = settings
		}
		g, err = s.Play.ResumeAfterRefusal(r.Context(), v.Current, v.Spec(), r.PostForm.Get("moves"))
	case r.Method == http.MethodPost && strings.HasPrefix(route, "/g/{id}/"):
		g, err = s.Play.Look(r.Context(), chi.URLParam(r, "id"))
	default:
		return nil, false
	}
	if err != nil {
		return nil, false
	}
	return s.table(r, g), true
}

func (s *Site) renderTable(w http.ResponseWriter, r *http.Request, status int, table *view.Table) {
	table.Partial = partial(r)
	if table.Partial && table.ID != "" {
		// A form of /games names the game that it is on, and any other has it in its address.
		left := cmp.Or(chi.URLParam(r, "id"), strings.TrimPrefix(r.PostForm.Get("leaving"), view.Path("")))
		showAddress(w, view.Path(table.ID), left != "" && left != table.ID)
	}
	s.render(w, r, status, templates.Play(table.Page()))
}
