package site

import (
	"cmp"
	"net/http"
	"strings"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
)

func chosenVariant(r *http.Request) (variant.Variant, error) {
	return variant.Lookup(cmp.Or(r.FormValue("variant"), variant.Default().ID))
}

// historyFromQuery reads what [view.Query] writes.
func historyFromQuery(r *http.Request) (game.History, error) {
	v, err := chosenVariant(r)
	if err != nil {
		return game.History{}, err
	}
	return game.Replay(v, strings.TrimSpace(r.FormValue("position")), r.FormValue("moves"))
}
