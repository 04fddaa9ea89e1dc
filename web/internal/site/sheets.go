package site

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/puzzle"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/view"
)

func (s *Site) printChoices(w http.ResponseWriter, r *http.Request) error {
	s.render(w, r, http.StatusOK, templates.Print(view.PrintChoices(spoken(r))))
	return nil
}

// printBoards takes the queries "variant" and "boards".
func (s *Site) printBoards(w http.ResponseWriter, r *http.Request) error {
	v, err := chosenVariant(r)
	if err != nil {
		return err
	}
	boards := cmp.Or(r.FormValue("boards"), "4")
	if !slices.Contains(view.BoardsPerPage, boards) {
		return refusal.BadChoice("boards", boards, view.BoardsPerPage...)
	}
	start, err := game.Replay(v, "", "")
	if err == nil {
		s.render(w, r, http.StatusOK, templates.Sheets(view.BlankSheet(spoken(r), start, boards)))
	}
	return err
}

// printPuzzles shows the puzzles of the query "ids". Without it, it draws a "count" of the
// difficulty "puzzles" and leads to their address, so that a sheet can be printed again.
func (s *Site) printPuzzles(w http.ResponseWriter, r *http.Request) error {
	ids := strings.Fields(r.FormValue("ids"))
	if len(ids) == 0 {
		ids, err := room.PickPuzzles(cmp.Or(r.FormValue("puzzles"), room.Difficulties[0]), r.FormValue("count"))
		if err == nil {
			http.Redirect(w, r, view.SheetPath(ids), http.StatusSeeOther)
		}
		return err
	}
	var puzzles []puzzle.Puzzle
	for _, id := range ids {
		p, found := puzzle.Lookup(id)
		if !found || len(ids) > room.MostPuzzles {
			return refusal.New("bad-sheet", "most", room.MostPuzzles)
		}
		puzzles = append(puzzles, p)
	}
	var page templates.SheetsView
	err := s.Pool.Chore(r.Context(), func() (err error) { // the answers take a search
		page, err = view.PuzzleSheets(spoken(r), puzzles)
		return err
	})
	if err == nil {
		s.render(w, r, http.StatusOK, templates.Sheets(page))
	}
	return err
}
