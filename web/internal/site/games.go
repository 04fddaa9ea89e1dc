package site

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/view"
)

func pageNumber(r *http.Request) int {
	number, err := strconv.ParseUint(r.FormValue("page"), 10, 20)
	if err != nil || number == 0 {
		return 1
	}
	return int(number)
}

func (s *Site) listGames(w http.ResponseWriter, r *http.Request) error {
	player := identity.Of(r).Player
	list, err := s.Play.List(r.Context(), player, pageNumber(r))
	if err != nil {
		return err
	}
	page := templates.GamesView{
		Frame: templates.Frame{Title: s.Language.Say("games.title"), Section: "/games", Private: true},
		Page:  list.Number, Deleted: r.FormValue("deleted") != "",
	}
	if list.Number > 1 {
		page.Newer = fmt.Sprintf("/games?page=%d", list.Number-1)
	}
	if list.More {
		page.Older = fmt.Sprintf("/games?page=%d", list.Number+1)
	}
	page.Groups = view.Games(s.Language, list.Games, player, time.Now())
	s.render(w, r, http.StatusOK, templates.Games(page))
	return nil
}

func (s *Site) deleteGame(w http.ResponseWriter, r *http.Request) error {
	id, v := chi.URLParam(r, "id"), identity.Of(r)
	err := s.Play.Delete(r.Context(), id, v.Player)
	if repeated := errors.Is(err, refusal.NoGame) && r.Form.Has("key"); err != nil && !repeated {
		return err
	}
	if v.Current == id {
		v.Current = ""
		if err := identity.Remember(w, r); err != nil {
			return err
		}
	}
	http.Redirect(w, r, fmt.Sprintf("/games?page=%d&deleted=1", pageNumber(r)), http.StatusSeeOther)
	return nil
}
