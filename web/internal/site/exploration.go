package site

import (
	"net/http"

	"example.com/uttt/web/internal/study"
	"example.com/uttt/web/internal/view"
)

// explorationFromQuery reads what [view.Exploration.Path] writes.
func (s *Site) explorationFromQuery(r *http.Request) (*view.Exploration, error) {
	if r.FormValue("study") == "" {
		return exploration(r, r.FormValue("game"))
	}
	stored, err := s.Studies.Load(r.Context(), r.FormValue("study"))
	if err != nil {
		return nil, err
	}
	e, err := exploration(r, stored.Tree)
	if err == nil && e.Tree() == stored.Tree {
		e.StoredAs(stored.ID)
	}
	return e, err
}

// exploration is the line in a query, within a tree. Without a tree, the line is the game.
func exploration(r *http.Request, tree string) (*view.Exploration, error) {
	line, err := historyFromQuery(r)
	if err != nil {
		return nil, err
	}
	main, err := study.Parse(line, tree)
	if err == nil && tree == "" {
		main.At, err = main.Study.Add(line)
	}
	if err != nil {
		return nil, err
	}
	record, err := taggedByQuery(r, main.Study.History(main.At))
	if err != nil {
		return nil, err
	}
	main.Study.Conclude(main.At, record)
	e := &view.Exploration{Study: main.Study, Values: r.FormValue("values") == "1", Imported: view.ReadImported(r.Form)}
	last, err := e.Study.Add(line)
	if err != nil {
		return nil, err
	}
	e.GoTo(last)
	e.Ply, err = study.ReadPly(r.FormValue("ply"), line.Len(), line.Len())
	return e, err
}

// shelve stores a tree that is too long for an address, so that the address can name it.
func (s *Site) shelve(r *http.Request, e *view.Exploration) error {
	if !e.Long() || e.Stored() {
		return nil
	}
	id, err := s.Studies.Save(r.Context(), "", e.Tree())
	if err == nil {
		e.StoredAs(id)
	}
	return err
}
