package view

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/study"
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

const downloadPath = "/analysis/record"

// RecordPage returns the page from which a game's record is copied or downloaded.
func RecordPage(w *words.Language, g store.Game) templates.RecordView {
	r := g.Record()
	p := present(r.History.Variant(), w)
	page := templates.RecordView{
		Frame:   templates.Frame{Title: w.Say("record.title"), Section: "/", Private: true},
		Summary: then(p.Say("import.length", "game", p.name, "count", r.History.Len()), p.ending(r)),
		Text:    r.Portable(), Download: withQuery(downloadPath, RecordQuery(r)), Game: Path(g.ID),
	}
	if g.Policy().Help {
		page.Analyse = explore(study.New(r)).Path()
	}
	return page
}

// players is as in "Ann against Bo". A side stands in for a name that is missing.
func (p *presenter) players(r game.Record) string {
	return p.Say("record.players", "first", cmp.Or(r.Names[0], p.sides[0]), "second", cmp.Or(r.Names[1], p.sides[1]))
}

// ending says what result a record has, if any.
func (p *presenter) ending(r game.Record) string {
	how := "somehow"
	if slices.Contains([]game.Termination{game.Resignation, game.OutOfTime, game.Absence, game.Ruling}, r.Termination) {
		how = string(r.Termination)
	}
	switch winner, won := r.Result.Winner(); {
	case won:
		return p.Say("record.won."+how, "side", p.sides[winner])
	case r.Result == engine.Draw:
		return p.Say("record.drawn")
	case r.Termination == game.Aborted:
		return p.Say("record.aborted")
	}
	return ""
}

// timeControl names a record's clock, if it is written as ours are.
func (p *presenter) timeControl(r game.Record) string {
	var seconds, increment time.Duration
	if _, err := fmt.Sscanf(r.TimeControl, "1/%d", &seconds); err == nil && seconds >= 24*3600 {
		return clockName(p.Language, game.Clock{Days: int(seconds / (24 * 3600))})
	}
	if _, err := fmt.Sscanf(r.TimeControl, "%d+%d", &seconds, &increment); err == nil && seconds > 0 {
		return clockName(p.Language, game.Clock{Initial: seconds * time.Second, Increment: increment * time.Second})
	}
	return ""
}
