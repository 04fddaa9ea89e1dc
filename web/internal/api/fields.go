package api

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// Parameters that operations share. The library sees into an embedded struct only if its type is exported.
type (
	// Keyed is a post that may be repeated.
	Keyed struct {
		Key string `header:"Idempotency-Key" maxLength:"200" doc:"Any text that is new for this request. A repeat with the same key acts only once."`
	}
	// Paged is a request for a part of a list.
	Paged struct {
		Cursor string `query:"cursor" doc:"The next of the page before."`
		Limit  int    `query:"limit" default:"20" minimum:"1" maximum:"100"`
	}
	// Played is a position, and how it came about.
	Played struct {
		Variant  string `query:"variant" doc:"Ultimate by default." example:"ultimate"`
		Position string `query:"position" doc:"Where the moves start, if not at the usual start."`
		Moves    string `query:"moves" doc:"With spaces between them." example:"5-5 5-3"`
	}
)

func (p Played) history() (game.History, error) {
	v, err := play.ReadVariant(p.Variant)
	if err != nil {
		return game.History{}, err
	}
	return game.Replay(v, strings.TrimSpace(p.Position), p.Moves)
}

func (p Paged) bookmark() (store.Bookmark, error) {
	b, ok := store.ReadBookmark(p.Cursor)
	if !ok && p.Cursor != "" {
		return b, refusal.New("bad-cursor")
	}
	return b, nil
}

// A field is a form's text, which JSON may also give as a whole number.
type field string

func (field) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeInteger}}}
}

func (f *field) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, (*string)(f)); err != nil {
		n, _ := strconv.ParseFloat(string(data), 64) // the schema has let through nothing but a whole number, perhaps as 4.0
		*f = field(strconv.FormatFloat(n, 'f', -1, 64))
	}
	return nil
}

// A moveList is moves as a form has them, or as a game does.
type moveList string

func (moveList) Schema(huma.Registry) *huma.Schema {
	text := &huma.Schema{Type: huma.TypeString}
	return &huma.Schema{AnyOf: []*huma.Schema{text, {Type: huma.TypeArray, Items: text}}}
}

func (l *moveList) UnmarshalJSON(data []byte) error {
	var moves []string
	if json.Unmarshal(data, &moves) != nil {
		return json.Unmarshal(data, (*string)(l))
	}
	*l = moveList(strings.Join(moves, " "))
	return nil
}

// each shapes a list, which is never nil: JSON would have null for that.
func each[From, To any](from []From, shape func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = shape(item)
	}
	return to
}

func movesOf(h game.History) []string {
	moves := make([]string, h.Len())
	for ply := range moves {
		moves[ply] = h.Notation(ply)
	}
	return moves
}

var sides = [...]string{engine.First: "x", engine.Second: "o"}
