package web

import (
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/lesson"
	"example.com/uttt/web/internal/view"
)

// lesson shows the lesson in the address, or the first. It takes the queries "move" and "hint".
func (s *server) lesson(w http.ResponseWriter, r *http.Request) (err error) {
	all, slug := lesson.All(), chi.URLParam(r, "lesson")
	page := view.LessonPage{Hinted: r.FormValue("hint") != ""}
	if page.Index = slices.IndexFunc(all, func(l lesson.Lesson) bool { return slug == "" || l.Slug == slug }); page.Index < 0 {
		return errNoPage
	}
	page.Origin, _ = s.origin(r)
	if l := all[page.Index]; r.Form.Has("move") {
		err = playTyped(l.Start().Last(), r.Form.Get("move"), func(m engine.Move) error {
			after, fault, err := l.Try(m)
			if err == nil {
				page.Tried, page.Fault = &after, fault
			}
			return err
		})
	}
	var status int
	status, page.Input = s.refused(r, err)
	v := page.Page()
	v.Partial = partial(r)
	s.renderAt(w, r, status, page.Path(), templates.Lesson(v))
	return nil
}
