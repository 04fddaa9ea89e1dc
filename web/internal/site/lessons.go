package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/lesson"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
	"example.com/uttt/web/internal/view"
)

// lesson shows the lesson in the address, or else the first that the visitor has
// not solved, or else the end of the course. It takes the queries "step", "move", "hint" and "room".
func (s *Site) lesson(w http.ResponseWriter, r *http.Request) (err error) {
	slug, v := chi.URLParam(r, "lesson"), identity.Of(r)
	index, found := lesson.Find(slug, v.Lessons)
	if !found && slug == "" {
		s.render(w, r, http.StatusOK, templates.Lesson(view.CourseEnd(spoken(r), v.Lessons)))
		return nil
	}
	if !found {
		return refusal.NoPage
	}
	page := view.LessonPage{Words: spoken(r), Index: index, Hinted: r.FormValue("hint") != "", Room: r.FormValue("room"), Origin: s.origin(r)}
	if page.Step, err = study.ReadPly(r.FormValue("step"), page.Lesson().Steps()-1, 0); err != nil {
		return err
	}
	if l := page.Lesson(); r.Form.Has("move") {
		err = playTyped(l.Start().Last(), r.Form.Get("move"), func(m engine.Move) error {
			after, fault, err := l.Try(m)
			switch {
			case err == nil && fault == nil && l.Steps() > 1:
				page.Step++
			case err == nil:
				page.Tried, page.Fault = &after, fault
			}
			return err
		})
	}
	if page.Solved() {
		v.Solve(page.Lesson().Slug)
		err = identity.Remember(w, r)
	}
	page.Done = v.Lessons
	var status int
	status, page.Input = s.refused(r, err)
	s.renderAt(w, r, status, page.Path(), templates.Lesson(page.Page()))
	return nil
}
