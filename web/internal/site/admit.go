package site

import (
	"bytes"
	"context"
	"net/http"
	"sync"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/view"
)

// admit gives a request its places at the gate, by the size of the form that it may
// bring. A refusal costs next to nothing, or a flood of them would be the overload.
func (s *Site) admit(formBytes int) func(http.Handler) http.Handler {
	type kind struct {
		language *words.Language
		partial  bool
	}
	busy := map[kind]func() ([]byte, []byte){}
	for _, l := range s.Languages.All {
		busy[kind{l, false}], busy[kind{l, true}] = busyPage(l, false), busyPage(l, true)
	}
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			leave, err := s.Gate.Enter(r, identity.Of(r).Proven(), max(1, formBytes/maxFormBytes))
			if err != nil {
				html, compressed := busy[kind{spoken(r), partial(r)}]()
				markProblem(w, r, err)
				sendHTML(w, r, refusal.Status(err), html, func([]byte) []byte { return compressed })
				return
			}
			defer leave()
			next.ServeHTTP(w, r)
		})
	}
}

// busyPage is drawn once, for everyone who reads a language.
func busyPage(l *words.Language, partial bool) func() (html, compressed []byte) {
	return sync.OnceValues(func() ([]byte, []byte) {
		page := view.Problem(l, refusal.Busy)
		page.Partial = partial
		var html bytes.Buffer
		_ = templates.Problem(page).Render(words.With(context.Background(), l), &html) // a buffer takes everything
		return html.Bytes(), gzipped(html.Bytes())
	})
}
