package site

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"example.com/uttt/static"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

// refusalFor returns what to tell the player of an error. It logs a fault of the
// server rather than show it.
func (s *Site) refusalFor(ctx context.Context, route string, err error) error {
	if refusal.Code(err) == "" && ctx.Err() == nil {
		s.Log.Error("a request failed", "route", route, "error", err)
	}
	return store.Refusal(err)
}

// explain returns the status for a request's error, and what to tell the player.
func (s *Site) explain(r *http.Request, err error) (status int, reason error) {
	// The pattern, because a game's own address lets anyone watch it.
	reason = s.refusalFor(r.Context(), chi.RouteContext(r.Context()).RoutePattern(), err)
	return refusal.Status(reason), reason
}

// handle adapts a handler that returns an error before it has written anything.
// A refused action on a game shows the board as it stands, with the reason.
func (s *Site) handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handler(w, r)
		if err == nil {
			return
		}
		status, reason := s.explain(r, err)
		if status == http.StatusTooManyRequests {
			time.Sleep(refusal.TooFastPause)
		}
		if table, ok := s.tableActedOn(r); ok {
			table.Refusal = reason
			if status == http.StatusUnprocessableEntity && r.PostForm.Has("typed") {
				table.Typed = r.PostForm.Get("move")
			}
			s.renderTable(w, r, status, table)
			return
		}
		markProblem(w, r, reason)
		s.render(w, r, status, templates.Problem(view.Problem(spoken(r), reason)))
	}
}

// markProblem has the script keep the page that it has, and show a reason on it.
func markProblem(w http.ResponseWriter, r *http.Request, reason error) {
	w.Header().Set("Uttt-Problem", url.PathEscape(spoken(r).Explain(reason)))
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

func (s *Site) render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	s.renderAs(w, r, status, page, templates.Request{})
}

// renderAs completes what a page knows of its request, and sends it.
func (s *Site) renderAs(w http.ResponseWriter, r *http.Request, status int, page templ.Component, asked templates.Request) {
	asked.Partial, asked.FormKey = partial(r), rand.Text()
	if r.Method != http.MethodPost && status == http.StatusOK {
		asked.URL = s.origin(r) + r.URL.RequestURI()
	}
	if !asked.Partial && status < http.StatusTooManyRequests {
		asked.Waiting = s.greet(r, asked.Live)
	}
	ctx := templates.WithRequest(r.Context(), asked)
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	if err := errors.Join(identity.Renew(w, r), page.Render(ctx, html)); err != nil && r.Context().Err() == nil {
		s.Log.Error("a page could not be made", "error", err)
	}
	sendHTML(w, r, status, html.Bytes(), gzipped)
}

func sendHTML(w http.ResponseWriter, r *http.Request, status int, body []byte, compress func([]byte) []byte) {
	header := w.Header()
	if static.AcceptsGzip(r) {
		body = compress(body)
		header.Set("Content-Encoding", "gzip")
	}
	if status == http.StatusTooManyRequests && header.Get("Retry-After") == "" {
		header.Set("Retry-After", "60")
	}
	header.Set("Uttt-Page", "1") // which a proxy's error page lacks
	header.Add("Vary", "Accept-Encoding")
	header.Add("Vary", variesByLanguage)
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // a failure here has nobody left to tell
}

// sendText answers with text of a kind, such as "plain". With a filename it is a download.
func sendText(w http.ResponseWriter, kind, filename, text string) {
	w.Header().Set("Content-Type", "text/"+kind+"; charset=utf-8")
	if filename != "" {
		w.Header().Set("Content-Disposition", `attachment; filename="`+filename+`"`)
	}
	_, _ = io.WriteString(w, text) // a failure here has nobody left to tell
}
