package site

import (
	"net/http"

	"github.com/a-h/templ"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/view"
)

// What the pages share that keep their state in the address: analysis, reviews, puzzles and lessons.

// moveOn answers a request that changed a page's state. A plain one is sent to
// the state's own address, and moveOn reports that nothing is left to do.
func moveOn(w http.ResponseWriter, r *http.Request, path string) (done bool) {
	if !partial(r) {
		http.Redirect(w, r, path, http.StatusSeeOther)
	}
	return !partial(r)
}

// renderAt has the browser show the address of the state that htmx has swapped in.
// A form that may clear the board sends "leaving", so that Back returns to it.
func (s *Site) renderAt(w http.ResponseWriter, r *http.Request, status int, path string, page templ.Component) {
	if partial(r) {
		showAddress(w, path, r.Form.Has("leaving"))
	}
	s.render(w, r, status, page)
}

// keepForBack has [Site.renderAt] treat a request as one that sent "leaving".
func keepForBack(r *http.Request) {
	_ = r.ParseForm() // what it cannot read has been ignored already
	r.Form.Set("leaving", "1")
}

// refused returns the status and the page's account of a request, which failed unless err is nil.
func (s *Site) refused(r *http.Request, err error) (status int, input view.Input) {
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
	return err
}
