package site

import (
	"encoding/json"
	"fmt"
	"mime"
	"net/http"

	"example.com/uttt/web/internal/identity"
)

// exportAccount sends one JSON object, with the games as they are loaded.
func (s *Site) exportAccount(w http.ResponseWriter, r *http.Request) error {
	v := identity.Of(r)
	if err := s.Limits.Export(r, v.Player); err != nil {
		return err
	}
	export, err := s.Accounts.Export(r.Context(), v.Player)
	if err != nil {
		return err
	}
	tables, err := json.MarshalIndent(export.Tables, "", " ")
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": "uttt-" + v.Username + ".json"}))
	fmt.Fprintf(w, "%s,\n \"games\": [\n", tables[:len(tables)-len("\n}")])
	games, separator := json.NewEncoder(w), "  "
	for g, err := range export.Games {
		if fmt.Fprint(w, separator); err == nil {
			err = games.Encode(g)
		}
		if err != nil {
			_, _ = s.explain(r, err) // to log it. The file is left unclosed, and so cannot pass for whole
			return nil
		}
		separator = " ,"
	}
	fmt.Fprint(w, " ]\n}\n")
	return nil
}
