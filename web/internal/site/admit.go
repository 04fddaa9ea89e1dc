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
	busy := map[bool]func() ([]byte, []byte){false: s.busyPage(false), true: s.busyPage(true)}
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			leave, err := s.Gate.Enter(r, identity.Of(r).Proven(), max(1, formBytes/maxFormBytes))
			if err != nil {
				html, compressed := busy[partial(r)]()
				s.markProblem(w, err)
				sendHTML(w, r, refusal.Status(err), html, func([]byte) []byte { return compressed })
				return
			}
			defer leave()
			next.ServeHTTP(w, r)
		})
	}
}

// busyPage is drawn once, for everyone.
func (s *Site) busyPage(partial bool) func() (html, compressed []byte) {
	return sync.OnceValues(func() ([]byte, []byte) {
		page := view.Problem(s.Language, refusal.Busy)
		page.Partial = partial
		var html bytes.Buffer
		_ = templates.Problem(page).Render(words.With(context.Background(), s.Language), &html) // a buffer takes everything
		return html.Bytes(), gzipped(html.Bytes())
	})
}
