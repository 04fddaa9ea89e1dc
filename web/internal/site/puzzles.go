package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/view"
)

// openPuzzle reads the fields "set", "after", "moves" and "slip".
func (s *Site) openPuzzle(r *http.Request, hinted bool) (coach.Sitting, error) {
	set, err := coach.ParseSet(r.FormValue("set"))
	if err != nil {
		return coach.Sitting{}, err
	}
	return s.Puzzles.Open(r.Context(), coach.Choice{
		Player: identity.Of(r).Player, ID: chi.URLParam(r, "puzzle"), After: r.FormValue("after"), Set: set,
		Moves: r.FormValue("moves"), Hinted: hinted, Slipped: r.FormValue("slip") != "",
	})
}

// showPuzzle shows the puzzle in the address, or else one to suit the visitor.
func (s *Site) showPuzzle(w http.ResponseWriter, r *http.Request) error {
	sitting, err := s.openPuzzle(r, r.FormValue("hint") != "")
	if err != nil {
		return err
	}
	if _, seen := sitting.Solver.Result(sitting.Puzzle.ID); seen {
		// A newcomer who was shown the answer must not be another when they play it.
		if err := identity.Remember(w, r); err != nil {
			return err
		}
	}
	s.renderPuzzle(w, r, s.puzzlePage(r, sitting), nil)
	return nil
}

// tryPuzzle takes a "move" or a "hint".
func (s *Site) tryPuzzle(w http.ResponseWriter, r *http.Request) error {
	before, err := s.openPuzzle(r, false)
	if err != nil {
		return err
	}
	if err := identity.Remember(w, r); err != nil {
		return err
	}
	var after coach.Sitting
	if r.Form.Has("hint") {
		after, err = s.Puzzles.Hint(r.Context(), before)
	} else {
		after, err = s.Puzzles.Play(r.Context(), before, r.Form.Get("move"))
	}
	if err != nil {
		s.renderPuzzle(w, r, s.puzzlePage(r, before), err)
	} else if page := s.puzzlePage(r, after); !moveOn(w, r, page.Path()) {
		s.renderPuzzle(w, r, page, nil)
	}
	return nil
}

func (s *Site) puzzlePage(r *http.Request, at coach.Sitting) view.PuzzlePage {
	return view.PuzzlePage{Words: spoken(r), Sitting: at, Room: r.FormValue("room"), Origin: s.origin(r)}
}

func (s *Site) renderPuzzle(w http.ResponseWriter, r *http.Request, page view.PuzzlePage, err error) {
	var status int
	status, page.Input = s.refused(r, err)
	s.renderAt(w, r, status, page.Path(), templates.Puzzle(page.Page()))
}
