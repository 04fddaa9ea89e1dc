package site

import (
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/view"
)

func (s *Site) watch(w http.ResponseWriter, r *http.Request) error {
	programme, err := s.Standing.Programme(r.Context())
	if err != nil {
		return err
	}
	topics := append(programme.Playing.Topics(), standing.WatchTopic)
	s.renderLive(w, r, http.StatusOK, templates.Watch(view.WatchPage(spoken(r), programme)), templates.Live{Topics: topics})
	return nil
}
