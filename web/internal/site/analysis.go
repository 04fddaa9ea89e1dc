package site

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
	"example.com/uttt/web/internal/view"
)

// analysis takes the state that [view.Exploration.Path] writes, and one change to it.
// "move", "line" or "book" plays a move, "go" goes to a ply and "node" to any move of
// the tree, "from" picks up a piece, and "do" promotes or deletes.
func (s *Site) analysis(w http.ResponseWriter, r *http.Request) error {
	e, err := s.explorationFromQuery(r)
	if err != nil {
		return err
	}
	page := view.AnalysisPage{Picked: r.FormValue("from")}
	var refused error
	switch move := cmp.Or(r.FormValue("move"), r.FormValue("line"), r.FormValue("book")); {
	case move != "":
		refused = playTyped(e.At().Position, move, e.Play)
	case r.Form.Has("node"):
		index, err := strconv.Atoi(r.FormValue("node"))
		if err != nil || !e.GoToNode(index) {
			refused = refusal.New("bad-node", "text", engine.Quote(r.FormValue("node"), 20))
		}
	case r.Form.Has("do"):
		page.Edit, refused = e.Do(r.FormValue("do"))
	default:
		e.Ply, refused = study.ReadPly(r.FormValue("go"), e.End.Ply, e.Ply)
	}
	if err := s.shelve(r, e); err != nil {
		return err
	}
	// An edit is answered in place, since only this request knows how to undo it.
	changed := r.Form.Has("move") || r.Form.Has("line") || r.Form.Has("book") || r.Form.Has("go") || r.Form.Has("node")
	if refused != nil || !changed || !moveOn(w, r, e.Path()) {
		page.Exploration = e
		s.renderAnalysis(w, r, page, refused)
	}
	return nil
}

// comment sets what is said of the move on the board to the field "comment".
func (s *Site) comment(w http.ResponseWriter, r *http.Request) error {
	e, err := s.explorationFromQuery(r)
	if err != nil {
		return err
	}
	page, text := view.AnalysisPage{Exploration: e}, r.FormValue("comment")
	refused := e.Study.SetComment(e.At(), text)
	if err := s.shelve(r, e); err != nil {
		return err
	}
	if refused != nil {
		page.Unsaved = text
	} else if page.Edit.Kind = view.Commented; moveOn(w, r, e.Path()) {
		return nil
	}
	s.renderAnalysis(w, r, page, refused)
	return nil
}

func (s *Site) shareStudy(w http.ResponseWriter, r *http.Request) error {
	e, err := s.explorationFromQuery(r)
	if err != nil {
		return err
	}
	page := view.AnalysisPage{Exploration: e}
	if page.Shared, err = s.Studies.Save(r.Context(), e.SharedQuery(), e.Tree()); err != nil {
		return err
	}
	if e.Long() {
		e.StoredAs(page.Shared)
	}
	if !moveOn(w, r, page.Address()+"#sharing") {
		s.renderAnalysis(w, r, page, nil)
	}
	return nil
}

func (s *Site) sharedStudy(w http.ResponseWriter, r *http.Request) error {
	stored, err := s.Studies.Load(r.Context(), chi.URLParam(r, "study"))
	if err != nil {
		return err
	}
	if stored.Query == "" {
		return refusal.NoPage // a draft is only a tree
	}
	if r.Form, err = url.ParseQuery(stored.Query); err != nil {
		return err
	}
	e, err := exploration(r, stored.Tree)
	if err != nil {
		return err
	}
	if e.Long() {
		e.StoredAs(stored.ID)
	}
	s.renderAnalysis(w, r, view.AnalysisPage{Exploration: e, Shared: stored.ID}, nil)
	return nil
}

// renderAnalysis adds the engine's view and the explorer to a page, unless the visitor is playing that position.
func (s *Site) renderAnalysis(w http.ResponseWriter, r *http.Request, page view.AnalysisPage, refused error) {
	visitor, board := identity.Of(r), page.Board()
	page.Words, page.Level, page.Origin = spoken(r), visitor.Settings.Level, s.origin(r)
	lines := view.BestLines
	if page.Values {
		lines = len(board.Last().Moves())
	}
	err := s.Play.AllowAnalysis(r.Context(), visitor.Proven(), board)
	if err == nil {
		page.Explorer = s.explore(r, board)
		page.Lines, page.FromBook, err = coach.Analyse(r.Context(), s.Pool, board, lines)
	}
	var status int
	status, page.Input = s.refused(r, cmp.Or(refused, err))
	if page.Edit.Undo != "" {
		keepForBack(r)
	}
	s.renderAt(w, r, status, page.Address(), templates.Analysis(page.Page()))
}
