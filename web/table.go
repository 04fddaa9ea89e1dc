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
	table, err := s.currentTable(r, s.visitor(r))
	if err != nil {
		return err
	}
	s.renderTable(w, r, http.StatusOK, table)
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

// currentTable is the visitor's current game, or else a fresh board.
func (s *server) currentTable(r *http.Request, v *visitor) (*view.Table, error) {
	g, err := s.play.Look(r.Context(), v.current)
	if errors.Is(err, store.ErrNotFound) {
		return s.freshTable(r, v)
	} else if err != nil {
		return nil, err
	}
	return s.table(r, v, g), nil
}

// freshTable is a game that is not stored, with the visitor to move.
func (s *server) freshTable(r *http.Request, v *visitor) (*view.Table, error) {
	if v.settings.Opponent == game.Link {
		v.settings.Opponent = game.Computer // there is no link to a game that is not stored
	}
	h, err := game.Replay(v.settings.Variant, "", "")
	if err != nil {
		return nil, err
	}
	g := game.New(h, v.seats(chosenSide(v.settings.Side)))
	if g.ComputerToMove() {
		m, err := s.play.Choose(r.Context(), h, g.Level(), play.NewID())
		if err != nil {
			return nil, err
		}
		if err := g.Play(h.Last().Turn(), m); err != nil {
			return nil, err
		}
	}
	return s.table(r, v, store.Game{Game: g}), nil
}

// tableActedOn returns the board that a post was meant for, if there is one.
func (s *server) tableActedOn(r *http.Request) (table *view.Table, ok bool) {
	id := chi.URLParam(r, "id")
	switch {
	case r.Method != http.MethodPost:
	case id != "":
		if g, err := s.play.Look(r.Context(), id); err == nil {
			return s.table(r, s.visitor(r), g), true
		}
	case r.URL.Path == "/games":
		v := s.visitor(r)
		if settings, err := v.settings.With(r.PostForm.Get); err == nil {
			v.settings = settings
		}
		table, err := s.currentTable(r, v)
		return table, err == nil
	}
	return nil, false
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
