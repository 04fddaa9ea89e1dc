package site

import (
	"errors"
	"io"
	"net/http"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/paste"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/view"
	"example.com/uttt/web/internal/workers"
)

const (
	// maxImportBytes has room for the largest text with every byte percent-encoded.
	maxImportBytes = 3*paste.MaxBytes + maxFormBytes
	// bytesPerSearch is how much text counts as one search against a player's limit.
	bytesPerSearch = 8 << 10
)

func (s *Site) importForm(w http.ResponseWriter, r *http.Request) error {
	v, err := chosenVariant(r)
	if err != nil {
		return err
	}
	s.render(w, r, http.StatusOK, templates.Import(view.ImportPage(s.Language, v, "", nil)))
	return nil
}

// importGame reads the upload "file" if there is one, and otherwise the field "text".
func (s *Site) importGame(w http.ResponseWriter, r *http.Request) error {
	v, err := chosenVariant(r)
	if err != nil {
		return err
	}
	data := []byte(r.FormValue("text"))
	for _, field := range []string{"text", "file"} { // a script may send the text as a file
		if file, _, err := r.FormFile(field); err == nil {
			if data, err = io.ReadAll(file); errors.Join(err, file.Close()) != nil {
				return refusal.New("bad-file")
			}
		}
	}
	if cost := len(data) / bytesPerSearch; cost > 0 && len(data) <= paste.MaxBytes {
		if err := workers.Spend(r.Context(), cost); err != nil {
			return err
		}
	}
	var record game.Record
	err = s.Pool.Chore(r.Context(), func() (err error) {
		record, err = paste.Read(data, v)
		return err
	})
	if err == nil {
		http.Redirect(w, r, view.AnalysisPath(record.History, record.History.Len()), http.StatusSeeOther)
		return nil
	}
	status, reason := s.explain(r, err)
	s.render(w, r, status, templates.Import(view.ImportPage(s.Language, v, paste.Decode(data), reason)))
	return nil
}
