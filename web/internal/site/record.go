package site

import (
	"net/http"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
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
