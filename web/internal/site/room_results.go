package site

import (
	"fmt"
	"io"
	"math"
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/view"
)

// recall returns a room with the tournament that the query "t" numbers, or else its latest.
func (s *Site) recall(r *http.Request, in *room.Room) (view.RoomPage, error) {
	var number int
	if text := r.FormValue("t"); text != "" {
		var err error
		if number, err = room.ReadNumber("t", text, 1, math.MaxInt16); err != nil {
			return view.RoomPage{}, err
		}
	}
	then, err := s.Rooms.Recall(r.Context(), *in, number)
	return s.roomPage(r, &then), err
}

func (s *Site) results(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	page, err := s.recall(r, in)
	if err == nil {
		s.renderLive(w, r, http.StatusOK, templates.RoomResults(page.Results()), templates.Live{Topics: []string{room.Topic(in.ID)}})
	}
	return err
}

func attachResults(w http.ResponseWriter, page view.RoomPage, kind, ending string) {
	t := page.Tournament
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%s-%d-%s"`, t.Starts.UTC().Format("2006-01-02"), t.Format, t.Number, ending))
}

func (s *Site) standingsCSV(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	page, err := s.recall(r, in)
	if err != nil {
		return err
	}
	attachResults(w, page, "text/csv", "standings.csv")
	_, _ = w.Write(page.Spreadsheet()) // a failure here has nobody left to tell
	return nil
}

// roomRecords sends the record of every game that has ended, with a blank line between them.
func (s *Site) roomRecords(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	page, err := s.recall(r, in)
	if err != nil {
		return err
	}
	if page.Games, err = s.Rooms.Games(r.Context(), page.Tournament.Bouts); err != nil {
		return err
	}
	attachResults(w, page, "text/plain", "records.txt")
	_, _ = io.WriteString(w, page.Records()) // a failure here has nobody left to tell
	return nil
}
