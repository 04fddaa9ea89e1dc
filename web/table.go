package web

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

func (s *server) home(w http.ResponseWriter, r *http.Request) error {
	v := s.visitor(r)
	g, err := s.play.Look(r.Context(), v.current)
	if errors.Is(err, store.ErrNotFound) {
		g, err = s.freshGame(r.Context(), v)
	}
	if err != nil {
		return err
	}
	s.renderTable(w, r, http.StatusOK, s.table(r, v, g))
	return nil
}

// showGame takes the queries "from", a piece in hand, and "hint", the version
// that a hint was asked for.
func (s *server) showGame(w http.ResponseWriter, r *http.Request) error {
	g, err := s.play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	v := s.visitor(r)
	side, seated := g.SideOf(v.player)
	// An invited visitor gets an ID now, so that a join whose answer is lost can be sent again.
	if seated && v.sitAt(g) || !seated && g.Waiting() {
		if err := s.remember(w, r, v); err != nil {
			return err
		}
	}
	table := s.table(r, v, g)
	table.Picked = r.FormValue("from")
	if seated && r.FormValue("hint") == strconv.Itoa(g.Version) && play.CanHint(&g.Game, side) == nil {
		s.renderHint(w, r, table)
	} else {
		s.renderTable(w, r, http.StatusOK, table)
	}
	return nil
}

// table gathers what the visitor sees of a game.
func (s *server) table(r *http.Request, v *visitor, g store.Game) *view.Table {
	table := &view.Table{Game: g, Player: v.player, Name: v.name, Settings: v.settings, Present: s.presence(g)}
	table.Origin, table.Local = s.origin(r)
	if _, seated := g.SideOf(v.player); seated && !g.Waiting() {
		// The board is worth showing without its score.
		score, err := s.store.Score(r.Context(), g)
		if err != nil && r.Context().Err() == nil {
			s.log.Error("the score is missing", "error", err)
		}
		table.Score = score
	}
	return table
}

// presence marks the seats of a game by link whose holders have it open.
func (s *server) presence(g store.Game) (present [2]bool) {
	for side, seat := range g.Seats {
		present[side] = g.Opponent() == game.Link && s.play.Present(g.ID, seat.Player)
	}
	return present
}

// tableActedOn returns the board that a post was meant for, if there is one.
func (s *server) tableActedOn(r *http.Request) (table *view.Table, ok bool) {
	id, creating := chi.URLParam(r, "id"), r.URL.Path == "/games"
	if r.Method != http.MethodPost || id == "" && !creating {
		return nil, false
	}
	v := s.visitor(r)
	if creating {
		if settings, err := v.settings.With(r.PostForm.Get); err == nil {
			v.settings = settings
		}
		id = v.current
	}
	g, err := s.play.Look(r.Context(), id)
	if creating && errors.Is(err, store.ErrNotFound) {
		g, err = postedFreshGame(v, r.PostForm.Get("moves"))
	}
	if err != nil {
		return nil, false
	}
	return s.table(r, v, g), true
}

func (s *server) renderTable(w http.ResponseWriter, r *http.Request, status int, table *view.Table) {
	page := table.Page()
	if page.Partial = partial(r); page.Partial && table.ID != "" {
		path := view.Path(table.ID)
		shown := r.Header.Get("HX-Current-URL")
		anotherGame := strings.Contains(shown, view.Path("")) && !strings.Contains(shown, path)
		showAddress(w, path, anotherGame)
	}
	s.render(w, r, status, templates.Play(page))
}
