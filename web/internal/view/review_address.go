package view

import (
	"net/url"
	"strconv"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/store"
)

// RecordReviewPath returns the address of the review of a game that is not stored.
func RecordReviewPath(record game.Record) string {
	return ReviewPage{Imported: &record, Ply: -1}.Path()
}

// RecordReview returns the review page of a game that is not stored, for the visitor at an empty table.
func RecordReview(record game.Record, visitor Table) ReviewPage {
	g := game.New(record.History, [2]game.Seat{{Name: record.Names[0]}, {Name: record.Names[1]}})
	if g.Terms.Source = game.FromMenu; !g.Over() {
		g.Ending, g.EndedBy = record.Result, record.Termination
	}
	visitor.Game = store.Game{Game: g}
	return ReviewPage{Table: &visitor, Imported: &record}
}

// address returns the path of the review, and the query that names its game.
func (r ReviewPage) address() (path string, query url.Values) {
	if r.Imported != nil {
		return "/analysis/review", RecordQuery(*r.Imported)
	}
	return Path(r.ID) + "/review", url.Values{}
}

// state adds to that query what is shown of the game.
func (r ReviewPage) state() (path string, query url.Values) {
	path, query = r.address()
	switch {
	case r.Finding:
		query.Set("find", strconv.Itoa(r.Ply))
	case r.Ply >= 0:
		query.Set("ply", strconv.Itoa(r.Ply))
	}
	if r.Line != "" {
		query.Set(string(r.Line), strconv.Itoa(r.Step))
	}
	return path, query
}

// Path returns the address of the review as it stands.
func (r ReviewPage) Path() string { return withQuery(r.state()) }

// at returns the review with so many of the game's moves on the board, and no line.
func (r ReviewPage) at(ply int) ReviewPage {
	r.Ply, r.Line, r.Finding = ply, "", false
	return r
}

// along returns the review with so many moves of a line on the board.
func (r ReviewPage) along(line ReviewLine, step int) ReviewPage {
	r.Line, r.Step, r.Finding = line, step, false
	return r
}

// finding returns the exercise of bettering the move that a ply ends with.
func (r ReviewPage) finding(ply int) ReviewPage {
	r.Ply, r.Line, r.Finding = ply, "", true
	return r
}
