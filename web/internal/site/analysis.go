package site

import (
	"cmp"
	"io"
	"net/http"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/view"
)

// analysis takes the state that [view.Exploration.Path] writes, and one change to
// it: "move" or "line" plays a move, "go" goes to a ply and "from" picks up a piece.
func (s *Site) analysis(w http.ResponseWriter, r *http.Request) error {
	e, err := explorationFromQuery(r)
	if err != nil {
		return err
	}
	switch move := cmp.Or(r.FormValue("move"), r.FormValue("line")); {
	case move != "":
		err = playTyped(e.Board().Last(), move, func(m engine.Move) (err error) {
			e, err = e.Play(m)
			return err
		})
	default:
		e.Ply, err = plyField(r, "go", e.Line.Len(), e.Ply)
	}
	changed := r.Form.Has("move") || r.Form.Has("line") || r.Form.Has("go")
	if err == nil && changed && moveOn(w, r, e.Path()) {
		return nil
	}

	page := view.AnalysisPage{Exploration: e, Words: s.Language, Picked: r.FormValue("from"), Level: identity.Of(r).Settings.Level}
	page.Origin = s.origin(r)
	lines := view.BestLines
	if e.Values {
		lines = len(e.Board().Last().Moves())
	}
	var searchErr error
	page.Lines, searchErr = coach.Analyse(r.Context(), s.Pool, e.Board(), lines)
	var status int
	status, page.Input = s.refused(r, cmp.Or(err, searchErr))
	s.renderAt(w, r, status, e.Path(), templates.Analysis(page.Page()))
	return nil
}

func explorationFromQuery(r *http.Request) (e view.Exploration, err error) {
	if e.Line, err = historyFromQuery(r); err != nil {
		return e, err
	}
	e.Main, e.Values = e.Line, r.FormValue("values") == "1"
	if main := r.FormValue("game"); main != "" {
		if e.Main, err = game.Replay(e.Line.Variant(), e.Line.Setup(), main); err != nil {
			return e, err
		}
	}
	e.Ply, err = plyField(r, "ply", e.Line.Len(), e.Line.Len())
	return e, err
}

func (s *Site) downloadRecord(w http.ResponseWriter, r *http.Request) error {
	h, err := historyFromQuery(r)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+h.Variant().ID+`-game.txt"`)
	_, _ = io.WriteString(w, game.Record{History: h, Result: h.Last().Outcome()}.String()) // a failure here has nobody left to tell
	return nil
}
