package web

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/view"
)

// studyRoutes adds the pages for getting better at the game.
func (s *server) studyRoutes(pages, forms, imports chi.Router) {
	pages.Get("/analysis", s.handle(s.analysis))
	pages.Get("/analysis/setup", s.handle(s.editor))
	pages.Get("/analysis/record", s.handle(s.downloadRecord))
	pages.Get("/import", s.handle(s.importForm))
	imports.Post("/import", s.handle(s.importGame))
	pages.Get("/g/{id}/review", s.handle(s.review))
	pages.Get("/puzzles", s.handle(s.showPuzzle))
	pages.Get("/puzzles/{puzzle}", s.handle(s.showPuzzle))
	forms.Post("/puzzles/{puzzle}", s.handle(s.tryPuzzle))
	pages.Get("/learn", s.handle(s.lesson))
	pages.Get("/learn/{lesson}", s.handle(s.lesson))
}

// moveOn answers a request that changed a page's state. A plain one is sent to
// the state's own address, and moveOn reports that nothing is left to do.
func moveOn(w http.ResponseWriter, r *http.Request, path string) (done bool) {
	if !partial(r) {
		http.Redirect(w, r, path, http.StatusSeeOther)
	}
	return !partial(r)
}

// renderAt has the browser show the address of the state that htmx has swapped in.
func (s *server) renderAt(w http.ResponseWriter, r *http.Request, status int, path string, page templ.Component) {
	if partial(r) {
		fromMenu := r.Header.Get("HX-Source") == "form#setup" // which may clear the board
		showAddress(w, path, fromMenu)
	}
	s.render(w, r, status, page)
}

// refused returns the status and the page's account of a request, which failed unless err is nil.
func (s *server) refused(r *http.Request, err error) (status int, input view.Input) {
	if err == nil {
		return http.StatusOK, input
	}
	if status, input.Refusal = s.explain(r, err); r.Form.Has("typed") {
		input.Typed = r.Form.Get("move")
	}
	return status, input
}

// playTyped reads a move as a person types it, and hands it to apply.
func playTyped(p engine.Position, text string, apply func(engine.Move) error) error {
	m, err := game.ParseMove(p, text)
	if err == nil {
		err = apply(m)
	}
	return play.Illegal(err)
}

// plyField reads a count of moves, or returns otherwise if the form has none.
func plyField(r *http.Request, name string, most, otherwise int) (int, error) {
	text := r.FormValue(name)
	if text == "" {
		return otherwise, nil
	}
	ply, err := strconv.Atoi(text)
	if err != nil || ply < 0 || ply > most {
		return otherwise, play.Illegal(fmt.Errorf("there is no position %.20q: they go from 0 to %d", text, most))
	}
	return ply, nil
}
