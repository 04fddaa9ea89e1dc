package web

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/engine/puzzle"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

// showPuzzle shows the puzzle in the address, or else one to suit the visitor
// that is not the query's "after".
func (s *server) showPuzzle(w http.ResponseWriter, r *http.Request) error {
	page, err := s.puzzlePage(r, s.visitor(r))
	if err != nil {
		return err
	}
	page.Hinted = r.FormValue("hint") != ""
	s.renderPuzzle(w, r, page, nil)
	return nil
}

// tryPuzzle takes a "move" or a "hint", and keeps the result of a first try.
func (s *server) tryPuzzle(w http.ResponseWriter, r *http.Request) error {
	v := s.visitor(r)
	page, err := s.puzzlePage(r, v)
	if err != nil {
		return err
	}
	before := page
	if page.Hinted = r.Form.Has("hint"); !page.Hinted {
		err = playInPuzzle(&page.Attempt, r.Form.Get("move"))
	}
	if _, tried := page.Solver.Result(page.Puzzle.ID); err == nil && !tried && (page.Hinted || page.Attempt.Verdict != puzzle.Open) {
		result := store.PuzzleResult{Puzzle: page.Puzzle.ID, Rating: page.Puzzle.Rating, Solved: !page.Hinted && page.Attempt.Verdict == puzzle.Solved}
		if err = s.store.AddPuzzleResult(r.Context(), v.player, result); err == nil {
			page.Solver = coach.NewSolver(append(page.Solver.Results, result))
			err = s.remember(w, r, v)
		}
	}
	if err != nil {
		s.renderPuzzle(w, r, before, err)
	} else if !moveOn(w, r, page.Path()) {
		s.renderPuzzle(w, r, page, nil)
	}
	return nil
}

func playInPuzzle(a *puzzle.Attempt, move string) error {
	return playTyped(a.History.Last(), move, func(m engine.Move) (err error) {
		*a, err = a.Play(m)
		return err
	})
}

// puzzlePage finds the puzzle, and plays the solver's "moves" in it.
func (s *server) puzzlePage(r *http.Request, v *visitor) (page view.PuzzlePage, err error) {
	results, err := s.store.PuzzleResults(r.Context(), v.player)
	if err != nil {
		return page, err
	}
	daily := coach.Daily(time.Now())
	page.Solver, page.Daily = coach.NewSolver(results), daily.ID
	page.Origin, _ = s.origin(r)
	switch id := chi.URLParam(r, "puzzle"); id {
	case "":
		page.Puzzle = page.Solver.Next(r.FormValue("after"))
	case "daily":
		page.Puzzle = daily
	default:
		var found bool
		if page.Puzzle, found = puzzle.Lookup(id); !found {
			return page, errNoPage
		}
	}
	page.Attempt = page.Puzzle.Begin()
	for move := range strings.FieldsSeq(r.FormValue("moves")) {
		if err := playInPuzzle(&page.Attempt, move); err != nil {
			return page, fmt.Errorf("%.20q cannot be played in this puzzle: %w", move, err)
		}
	}
	return page, nil
}

func (s *server) renderPuzzle(w http.ResponseWriter, r *http.Request, page view.PuzzlePage, err error) {
	var status int
	status, page.Input = s.refused(r, err)
	v := page.Page()
	v.Partial = partial(r)
	s.renderAt(w, r, status, page.Path(), templates.Puzzle(v))
}
