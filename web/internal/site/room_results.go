package site

import (
	"fmt"
	"math"
	"net/http"
	"time"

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

func resultsFile(t *room.Tournament, ending string) string {
	return fmt.Sprintf("%s-%s-%d-%s", t.Starts.UTC().Format(time.DateOnly), t.Format, t.Number, ending)
}

func (s *Site) standingsCSV(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	page, err := s.recall(r, in)
	if err != nil {
		return err
	}
	sendText(w, "csv", resultsFile(page.Tournament, "standings.csv"), string(page.Spreadsheet()))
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
	sendText(w, "plain", resultsFile(page.Tournament, "records.txt"), page.Records())
	return nil
}
