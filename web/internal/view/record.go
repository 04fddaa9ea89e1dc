package view

import (
	"net/url"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
)

// RecordQuery is [Query] with what else a record holds. It leaves out a result that the board shows.
func RecordQuery(r game.Record) url.Values {
	query := Query(r.History)
	facts := map[string]string{"x": r.Names[engine.First], "o": r.Names[engine.Second], "termination": string(r.Termination), "timecontrol": r.TimeControl}
	if r.Result != r.History.Last().Outcome() && r.Result != engine.Ongoing {
		facts["result"] = r.Result.String()
	}
	for name, value := range facts {
		if value != "" {
			query.Set(name, value)
		}
	}
	return query
}
