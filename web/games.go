package web

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/view"
)

const gamesPerPage = 20

func pageNumber(r *http.Request) int {
	number, err := strconv.ParseUint(r.FormValue("page"), 10, 20)
	if err != nil || number == 0 {
		return 1
	}
	return int(number)
}

func (s *server) listGames(w http.ResponseWriter, r *http.Request) error {
	v, number := s.visitor(r), pageNumber(r)
	games, err := s.store.List(r.Context(), v.player, (number-1)*gamesPerPage, gamesPerPage+1)
	if err == nil && len(games) == 0 && number > 1 { // as when that page's last game was deleted
		number = 1
		games, err = s.store.List(r.Context(), v.player, 0, gamesPerPage+1)
	}
	if err != nil {
		return err
	}
	page := templates.GamesView{
		Frame: templates.Frame{Title: "My games", Section: "/games", Private: true},
		Page:  number, Deleted: r.FormValue("deleted") != "",
	}
	if number > 1 {
		page.Newer = fmt.Sprintf("/games?page=%d", number-1)
	}
	if len(games) > gamesPerPage {
		games, page.Older = games[:gamesPerPage], fmt.Sprintf("/games?page=%d", number+1)
	}
	page.Groups = view.Games(games, v.player, time.Now())
	s.render(w, r, http.StatusOK, templates.Games(page))
	return nil
}

func (s *server) deleteGame(w http.ResponseWriter, r *http.Request) error {
	id, v := chi.URLParam(r, "id"), s.visitor(r)
	if err := s.play.Delete(r.Context(), id, v.player); err != nil {
		return err
	}
	if v.current == id {
		v.current = ""
		if err := s.remember(w, r, v); err != nil {
			return err
		}
	}
	http.Redirect(w, r, fmt.Sprintf("/games?page=%d&deleted=1", pageNumber(r)), http.StatusSeeOther)
	return nil
}

func (s *server) record(w http.ResponseWriter, r *http.Request) error {
	g, err := s.play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, g.Record().String()) // a failure here has nobody left to tell
	return nil
}
