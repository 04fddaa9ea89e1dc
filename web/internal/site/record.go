package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
	"example.com/uttt/web/internal/view"
)

var results = map[string]engine.Outcome{
	"": engine.Ongoing, "*": engine.Ongoing, "1-0": engine.FirstWins, "0-1": engine.SecondWins, "½-½": engine.Draw, "1/2-1/2": engine.Draw,
}

// recordFromQuery reads what [view.RecordQuery] writes.
func recordFromQuery(r *http.Request) (game.Record, error) {
	h, err := historyFromQuery(r)
	if err != nil {
		return game.Record{}, err
	}
	return taggedByQuery(r, h)
}

func taggedByQuery(r *http.Request, h game.History) (game.Record, error) {
	result, known := results[r.FormValue("result")]
	if !known {
		return game.Record{}, refusal.New("bad-result", "text", engine.Quote(r.FormValue("result"), 20))
	}
	return study.Tagged(h, r.FormValue, result)
}

func (s *Site) recordPage(w http.ResponseWriter, r *http.Request) error {
	g, err := s.Play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	s.render(w, r, http.StatusOK, templates.Record(view.RecordPage(spoken(r), g)))
	return nil
}

func (s *Site) downloadRecord(w http.ResponseWriter, r *http.Request) error {
	e, err := s.explorationFromQuery(r)
	if err != nil {
		return err
	}
	sendText(w, "plain", e.Board().Variant().ID+"-game.txt", e.Study.String())
	return nil
}
