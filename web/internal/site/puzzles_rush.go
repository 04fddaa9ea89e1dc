package site

import (
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/view"
)

func (s *Site) showRush(w http.ResponseWriter, r *http.Request) error {
	rush, err := s.Puzzles.Rush(r.Context(), identity.Of(r).Player)
	if err == nil {
		s.renderRush(w, r, rush, nil)
	}
	return err
}

// playRush takes a "move" with the "step" that it was made at, or else starts a rush.
func (s *Site) playRush(w http.ResponseWriter, r *http.Request) (err error) {
	if err := identity.Remember(w, r); err != nil {
		return err
	}
	var rush coach.Rush
	if player := identity.Of(r).Player; r.Form.Has("move") {
		rush, err = s.Puzzles.PlayRush(r.Context(), player, r.Form.Get("step"), r.Form.Get("move"))
	} else {
		rush, err = s.Puzzles.StartRush(r.Context(), player)
	}
	if err != nil && refusal.Code(err) == "" {
		return err
	}
	if err != nil || !moveOn(w, r, view.RushPath) {
		s.renderRush(w, r, rush, err)
	}
	return nil
}

func (s *Site) renderRush(w http.ResponseWriter, r *http.Request, rush coach.Rush, err error) {
	status, input := s.refused(r, err)
	s.render(w, r, status, templates.Rush(view.RushPage{Input: input, Words: spoken(r), Rush: rush}.Page()))
}
