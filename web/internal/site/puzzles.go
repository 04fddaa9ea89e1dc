package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/view"
)

func (s *Site) openPuzzle(r *http.Request) (coach.Sitting, error) {
	return s.Puzzles.Open(r.Context(), identity.Of(r).Player, chi.URLParam(r, "puzzle"), r.FormValue("after"), r.FormValue("moves"))
}

// showPuzzle shows the puzzle in the address with the solver's "moves", or else one
// to suit the visitor that is not the query's "after".
func (s *Site) showPuzzle(w http.ResponseWriter, r *http.Request) error {
	sitting, err := s.openPuzzle(r)
	if err != nil {
		return err
	}
	sitting.Hinted = r.FormValue("hint") != ""
	s.renderPuzzle(w, r, s.puzzlePage(r, sitting), nil)
	return nil
}

// tryPuzzle takes a "move" or a "hint".
func (s *Site) tryPuzzle(w http.ResponseWriter, r *http.Request) error {
	before, err := s.openPuzzle(r)
	if err != nil {
		return err
	}
	var after coach.Sitting
	if r.Form.Has("hint") {
		after, err = s.Puzzles.Hint(r.Context(), before)
	} else {
		after, err = s.Puzzles.Play(r.Context(), before, r.Form.Get("move"))
	}
	if err == nil {
		err = identity.Remember(w, r)
	}
	if err != nil {
		s.renderPuzzle(w, r, s.puzzlePage(r, before), err)
	} else if page := s.puzzlePage(r, after); !moveOn(w, r, page.Path()) {
		s.renderPuzzle(w, r, page, nil)
	}
	return nil
}

func (s *Site) puzzlePage(r *http.Request, at coach.Sitting) view.PuzzlePage {
	return view.PuzzlePage{Words: s.Language, Puzzle: at.Puzzle, Attempt: at.Attempt, Hinted: at.Hinted, Solver: at.Solver, Daily: at.Daily, Origin: s.origin(r)}
}

func (s *Site) renderPuzzle(w http.ResponseWriter, r *http.Request, page view.PuzzlePage, err error) {
	var status int
	status, page.Input = s.refused(r, err)
	s.renderAt(w, r, status, page.Path(), templates.Puzzle(page.Page()))
}
