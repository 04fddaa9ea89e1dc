package site

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/view"
)

func pageNumber(r *http.Request) int {
	number, err := strconv.ParseUint(r.FormValue("page"), 10, 20)
	if err != nil || number == 0 {
		return 1
	}
	return int(number)
}

// listGames takes the queries "page", "deleted" and those of [play.ReadFilter].
func (s *Site) listGames(w http.ResponseWriter, r *http.Request) (err error) {
	v := identity.Of(r)
	page := view.GamesPage{Words: spoken(r), Player: v.Player, Now: s.Play.Now(), Lessons: v.Lessons, Deleted: r.FormValue("deleted") != ""}
	if page.Filter, err = play.ReadFilter(r.FormValue); err != nil {
		return err
	}
	if page.List, err = s.Play.List(r.Context(), v.Player, page.Filter, pageNumber(r)); err != nil {
		return err
	}
	if page.Ladder, err = s.Play.Beaten(r.Context(), v.Player); err != nil {
		return err
	}
	if page.Solver, err = s.Puzzles.Solver(r.Context(), v.Player); err != nil {
		return err
	}
	if page.ResultsIn, err = variant.Lookup(cmp.Or(page.Filter.Variant, variant.Default().ID)); err != nil {
		return err
	}
	if page.Results, err = s.Play.CountResults(r.Context(), v.Player, page.ResultsIn.ID); err != nil {
		return err
	}
	trend, err := s.Reviews.Trend(r.Context(), v.Player)
	if err != nil {
		return err
	}
	me := page.Page()
	me.Languages = s.languageChoices()
	me.Account, me.Trend = s.accountCard(r), view.Trend(spoken(r), trend)
	s.render(w, r, http.StatusOK, templates.Games(me))
	return nil
}

func (s *Site) downloadGames(w http.ResponseWriter, r *http.Request) error {
	player := identity.Of(r).Player
	if err := s.Limits.Export(r, player); err != nil {
		return err
	}
	records, err := s.Play.Records(r.Context(), player)
	if err != nil {
		return err
	}
	sendText(w, "plain", "my-games.txt", records)
	return nil
}

// deleteGame leads back to the list that the form's filter and "page" name.
func (s *Site) deleteGame(w http.ResponseWriter, r *http.Request) error {
	id, v := chi.URLParam(r, "id"), identity.Of(r)
	filter, err := play.ReadFilter(r.FormValue)
	if err != nil {
		return err
	}
	if err := s.Play.Delete(r.Context(), request(r)); err != nil {
		return err
	}
	if v.Current == id {
		v.Current = ""
		if err := identity.Remember(w, r); err != nil {
			return err
		}
	}
	http.Redirect(w, r, view.GamesPath(filter, pageNumber(r))+"&deleted=1", http.StatusSeeOther)
	return nil
}
