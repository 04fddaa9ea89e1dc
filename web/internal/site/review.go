package site

import (
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/study"
	"example.com/uttt/web/internal/view"
)

// A request waits briefly for a review, which is enough for the small games. The
// button that stands in for polling without JavaScript waits for longer.
const (
	reviewGlance = 100 * time.Millisecond
	reviewWait   = 10 * time.Second
)

func (s *Site) review(w http.ResponseWriter, r *http.Request) error {
	g, err := s.Play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	return s.showReview(w, r, view.ReviewPage{Table: s.table(r, g)}, func(patience time.Duration) (coach.Progress, error) {
		return s.Reviews.Get(r.Context(), g, patience)
	})
}

// reviewRecord reviews the game in the query that [view.RecordQuery] writes.
func (s *Site) reviewRecord(w http.ResponseWriter, r *http.Request) error {
	record, err := recordFromQuery(r)
	if err != nil {
		return err
	}
	v := identity.Of(r)
	if err := s.Play.AllowAnalysis(r.Context(), v.Player, record.History); err != nil {
		return err
	}
	page := view.RecordReview(record, view.Table{Words: spoken(r), Player: v.Player, Settings: v.Settings, Origin: s.origin(r)})
	return s.showReview(w, r, page, func(patience time.Duration) (coach.Progress, error) {
		return s.Reviews.OfRecord(r.Context(), record, patience)
	})
}

// showReview takes the state that [view.ReviewPage.Path] writes, "go" in place of "ply", and "wait".
func (s *Site) showReview(w http.ResponseWriter, r *http.Request, page view.ReviewPage, get func(time.Duration) (coach.Progress, error)) (err error) {
	if err := readReviewState(r, &page); err != nil {
		return err
	}
	patience := reviewGlance
	if r.Form.Has("wait") {
		patience = reviewWait
	}
	if page.Progress, err = get(patience); err != nil {
		return err
	}
	if (r.Form.Has("go") || r.Form.Has("wait")) && moveOn(w, r, page.Path()) {
		return nil
	}
	// The positions of a finished game of this site are history. Any other may be in play.
	if page.Imported != nil || !page.Over() {
		for _, shown := range page.Shown() {
			if err := s.Play.AllowAnalysis(r.Context(), page.Player, shown); err != nil {
				return err
			}
		}
	}
	if page.Practising() {
		s.findBetter(w, r, page)
	} else {
		s.renderAt(w, r, http.StatusOK, page.Path(), templates.Review(page.Page()))
	}
	return nil
}

func readReviewState(r *http.Request, page *view.ReviewPage) (err error) {
	page.Ply, page.Finding = -1, r.FormValue("find") != ""
	for _, name := range []string{"ply", "go", "find"} {
		if page.Ply, err = study.ReadPly(r.FormValue(name), page.Cursor, page.Ply); err != nil {
			return err
		}
	}
	for _, line := range []view.ReviewLine{view.PlayedLine, view.BestLine} {
		if r.FormValue(string(line)) != "" {
			page.Line = line
			page.Step, err = study.ReadPly(r.FormValue(string(line)), coach.LineLength+1, 0)
		}
	}
	return err
}

// findBetter takes a "move" to try, a piece picked up in "from", and "hint".
func (s *Site) findBetter(w http.ResponseWriter, r *http.Request, review view.ReviewPage) {
	page := view.PracticePage{ReviewPage: review}
	page.Picked = r.FormValue("from")
	var err error
	if page.Hints, err = study.ReadPly(r.FormValue("hint"), view.MostHints, 0); r.Form.Has("move") {
		err = playTyped(page.History.Position(page.Ply-1), r.Form.Get("move"), func(m engine.Move) error {
			tried, err := s.Reviews.Try(r.Context(), page.Played(), page.Review, page.Ply-1, m)
			if err == nil {
				page.Tried = &tried
			}
			return err
		})
	}
	var status int
	status, page.Input = s.refused(r, err)
	s.renderAt(w, r, status, page.Path(), templates.Review(page.Page()))
}
