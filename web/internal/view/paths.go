package view

import (
	"net/url"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
)

// Path returns the address of a stored game.
func Path(id string) string { return "/g/" + id }

// variantQuery names a variant in a URL, unless it is the default.
func variantQuery(v variant.Variant) url.Values {
	if v.ID == variant.Default().ID {
		return url.Values{}
	}
	return url.Values{"variant": {v.ID}}
}

// Query names a history in a URL, leaving out what is the default.
func Query(h game.History) url.Values {
	query := variantQuery(h.Variant())
	if setup := h.Setup(); setup != "" {
		query.Set("position", setup)
	}
	if h.Len() > 0 {
		query.Set("moves", h.String())
	}
	return query
}

// PicturePath returns the address of a picture of the end of a history.
func PicturePath(h game.History) string { return "/board.png?" + Query(h).Encode() }
