package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/lesson"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/view"
)

// lesson shows the lesson in the address, or else the first that the visitor has
// not solved. It takes the queries "move" and "hint".
func (s *Site) lesson(w http.ResponseWriter, r *http.Request) (err error) {
	all, v := lesson.All(), identity.Of(r)
	page := view.LessonPage{Words: s.Language, Hinted: r.FormValue("hint") != ""}
	var found bool
	if page.Index, found = lesson.Find(chi.URLParam(r, "lesson"), v.Lessons); !found {
		return refusal.NoPage
	}
	page.Origin = s.origin(r)
	if l := all[page.Index]; r.Form.Has("move") {
		err = playTyped(l.Start().Last(), r.Form.Get("move"), func(m engine.Move) error {
			after, fault, err := l.Try(m)
			if err == nil {
				page.Tried, page.Fault = &after, fault
			}
			return err
		})
	}
	if page.Solved() {
		v.Solve(all[page.Index].Slug)
		err = identity.Remember(w, r)
	}
	page.Done = v.Lessons
	var status int
	status, page.Input = s.refused(r, err)
	s.renderAt(w, r, status, page.Path(), templates.Lesson(page.Page()))
	return nil
}
