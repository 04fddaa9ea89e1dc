package web

import (
	"errors"
	"io"
	"net/http"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

var (
	errTooLarge    = errors.New("that is more than the server accepts at once")
	errTooFast     = errors.New("too many requests have come from you: wait a minute, then try again")
	errNoPage      = errors.New("there is no page at this address")
	errCrossOrigin = errors.New("that form came from another site, so it was refused")
	errUnavailable = errors.New("the server could not save or load that, and nothing was changed: try again")
	errUncertain   = errors.New("the server cannot tell whether that was saved: reload to see how things stand")
)

var statuses = []struct {
	reason error
	status int
}{
	{errTooLarge, http.StatusRequestEntityTooLarge},
	{errTooFast, http.StatusTooManyRequests},
	{errTooManyStreams, http.StatusTooManyRequests},
	{errNoPage, http.StatusNotFound},
	{store.ErrNotFound, http.StatusNotFound},
	{errCrossOrigin, http.StatusForbidden},
	{play.ErrNotSeated, http.StatusForbidden},
	{play.ErrSeatTaken, http.StatusForbidden},
	{play.ErrStale, http.StatusConflict},
	{play.ErrBusy, http.StatusServiceUnavailable},
}

// explain returns the status for an error and what to tell the player. It logs
// a fault of the server rather than show it.
func (s *server) explain(r *http.Request, err error) (status int, reason error) {
	if _, illegal := errors.AsType[play.IllegalError](err); illegal {
		return http.StatusUnprocessableEntity, err
	}
	for _, known := range statuses {
		if errors.Is(err, known.reason) {
			return known.status, err
		}
	}
	if r.Context().Err() == nil {
		// The pattern, because a game's own address lets anyone watch it.
		s.log.Error("a request failed", "route", chi.RouteContext(r.Context()).RoutePattern(), "error", err)
	}
	if errors.Is(err, store.ErrUncertain) {
		return http.StatusServiceUnavailable, errUncertain
	}
	return http.StatusServiceUnavailable, errUnavailable
}

// handle adapts a handler that returns an error before it has written anything.
// A refused action on a game shows the board as it stands, with the reason.
func (s *server) handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handler(w, r)
		if err == nil {
			return
		}
		status, reason := s.explain(r, err)
		if status == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "60")
		}
		if table, ok := s.tableActedOn(r); ok {
			table.Refusal = reason
			if status == http.StatusUnprocessableEntity && r.PostForm.Has("typed") {
				table.Typed = r.PostForm.Get("move")
			}
			s.renderTable(w, r, status, table)
			return
		}
		frame := templates.Frame{Title: problemTitle(status), Partial: partial(r), Private: true}
		s.render(w, r, status, templates.Problem(templates.ProblemView{Frame: frame, Reason: view.Sentence(reason)}))
	}
}

func problemTitle(status int) string {
	switch status {
	case http.StatusNotFound:
		return "Not found"
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return "Not just now"
	}
	return "That did not work"
}

// partial reports whether htmx asks for the main element alone.
func partial(r *http.Request) bool {
	return r.Header.Get("HX-Request") == "true" && r.Header.Get("HX-Request-Type") != "full"
}

// showAddress has htmx show the address of what it swaps in. With keepOld, Back
// returns to what was there before.
func showAddress(w http.ResponseWriter, path string, keepOld bool) {
	if keepOld {
		w.Header().Set("HX-Push-Url", path)
	} else {
		w.Header().Set("HX-Replace-Url", path)
	}
}

func (s *server) render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	// Hiding Flush saves a packet and a block of gzip: templ would call it at the end.
	if err := page.Render(r.Context(), struct{ io.Writer }{w}); err != nil && r.Context().Err() == nil {
		s.log.Debug("a page was not delivered", "error", err)
	}
}
