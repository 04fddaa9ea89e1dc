package site

import (
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

func (s *Site) reportForm(w http.ResponseWriter, r *http.Request) error {
	accused, err := s.accountInPath(r)
	if err != nil {
		return err
	}
	if err := identity.Remember(w, r); err != nil { // so that a repeat of the post is known
		return err
	}
	s.render(w, r, http.StatusOK, templates.Report(view.ReportPage(spoken(r), accused.Username, store.Report{}, nil)))
	return nil
}

// report takes the fields "reason" and "details".
func (s *Site) report(w http.ResponseWriter, r *http.Request) error {
	accused, err := s.accountInPath(r)
	if err != nil {
		return err
	}
	report := store.Report{Accused: accused.Player, Reporter: identity.Of(r).Player, Reason: r.FormValue("reason"), Details: r.FormValue("details")}
	if err := s.Standing.Report(r.Context(), report); err != nil {
		status, reason := s.explain(r, err)
		s.render(w, r, status, templates.Report(view.ReportPage(spoken(r), accused.Username, report, reason)))
		return nil
	}
	http.Redirect(w, r, view.ProfilePath(accused.Username)+"?reported=1", http.StatusSeeOther)
	return nil
}
