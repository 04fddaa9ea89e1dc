package site

import (
	"cmp"
	"net/http"
	"strings"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/paste"
	"example.com/uttt/web/internal/view"
	"example.com/uttt/web/internal/workers"
)

// bytesPerSearch is how much text counts as one search against a player's limit.
const bytesPerSearch = 4 << 10

func (s *Site) importPage(r *http.Request) (page view.ImportPage, err error) {
	page = view.ImportPage{Words: spoken(r), Choice: paste.Choice{Notation: paste.Notation(r.FormValue("notation"))}}
	page.Variant, err = chosenVariant(r)
	return page, err
}

func (s *Site) importForm(w http.ResponseWriter, r *http.Request) error {
	page, err := s.importPage(r)
	if err == nil {
		s.render(w, r, http.StatusOK, templates.Import(page.Page()))
	}
	return err
}

// importGame reads the upload "file" if there is one, and otherwise the field "text".
// One game leads to its analysis, and several to a list.
func (s *Site) importGame(w http.ResponseWriter, r *http.Request) error {
	page, err := s.importPage(r)
	if err != nil {
		return err
	}
	data := []byte(r.FormValue("text"))
	if page.Pasted = paste.Decode(data); r.Form.Has("file") {
		data, page.FromFile = []byte(r.FormValue("file")), true
	}
	page.Read = paste.Decode(data)
	games, err := s.readGames(r, data, page.Choice)
	for i := 0; i < len(games) && err == nil; i++ {
		listed := view.ImportedGame{Game: games[i]}
		if listed.Err == nil {
			listed.Path, err = s.importedPath(r, games[i], page.FromFile && strings.TrimSpace(page.Pasted) != "")
		}
		page.Games = append(page.Games, listed)
	}
	if len(games) == 1 {
		err = cmp.Or(err, games[0].Err)
	}
	status := http.StatusOK
	switch {
	case err != nil:
		page.Games = nil
		status, page.Refusal = s.explain(r, err)
	case len(games) == 1:
		http.Redirect(w, r, page.Games[0].Path, http.StatusSeeOther)
		return nil
	case page.Readable() == 0:
		status = http.StatusUnprocessableEntity
	default:
		w.Header().Set("Cache-Control", "private") // so that Back from a game shows the list again
	}
	s.render(w, r, status, templates.Import(page.Page()))
	return nil
}

func (s *Site) readGames(r *http.Request, data []byte, choice paste.Choice) (games []paste.Game, err error) {
	if len(data) > paste.MaxBytes {
		return nil, paste.ErrTooLarge
	}
	if cost := len(data) / bytesPerSearch; cost > 0 {
		if err := workers.Spend(r.Context(), cost); err != nil {
			return nil, err
		}
	}
	err = s.Pool.Chore(r.Context(), func() (err error) {
		games, err = paste.ReadAll(data, choice)
		return err
	})
	return games, err
}

// importedPath returns the address of a game's likeliest reading, which offers the others.
func (s *Site) importedPath(r *http.Request, g paste.Game, textIgnored bool) (string, error) {
	var all []*view.Exploration
	for _, reading := range g.Readings {
		e := view.Imported(reading, textIgnored)
		if err := s.shelve(r, e); err != nil {
			return "", err
		}
		all = append(all, e)
	}
	all[0].Offer(all[1:])
	return all[0].Path(), nil
}
