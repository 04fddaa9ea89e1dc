package view

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
)

// A ReviewPage is the review of a table's game, ready or not.
type ReviewPage struct {
	*Table
	coach.Progress
	// Imported is set for a game that is not stored.
	Imported *game.Record
	// Ply is how many moves are on the board. A negative one asks for the turning point.
	Ply int
	// Line, if set, takes the place of the last of them, as far as its Step.
	Line ReviewLine
	Step int
	// Finding asks the visitor for a better move than the last of them.
	Finding bool
}

var gradeSigns = [...]string{review.Best: "★", review.Good: "✓", review.Inaccuracy: "?!", review.Mistake: "?", review.Blunder: "??"}

// ply is Ply, with the turning point or else the end in place of a negative one.
func (r ReviewPage) ply() int {
	switch {
	case r.Ply >= 0:
		return r.Ply
	case r.Review != nil && r.Review.TurningPoint >= 0:
		return r.Review.TurningPoint + 1
	}
	return r.Cursor
}

// Shown returns the positions for which the page gives the engine's move: before and after the last move.
func (r ReviewPage) Shown() []game.History {
	if r.Review == nil || r.ply() == 0 {
		return nil
	}
	return []game.History{r.History.Until(r.ply() - 1), r.History.Until(r.ply())}
}

func (r ReviewPage) reviewFrame(p *presenter, shown game.History) templates.Frame {
	f := templates.Frame{
		Title: p.Say("review.title"), Private: true, Picture: r.Origin + PicturePath(shown),
		Description: p.Say("review.description", "first", r.publicName(engine.First), "second", r.publicName(engine.Second), "game", p.name),
	}
	if r.Imported != nil {
		f.Section = "/analysis"
	}
	return f
}

// Page returns the review page.
func (r ReviewPage) Page() templates.ReviewView {
	h, p, asked := r.Played(), r.presenter(), r
	r.Ply = r.ply()
	shown := h.Until(r.Ply)
	path, query := r.at(r.Ply).state()
	page := templates.ReviewView{
		Frame: r.reviewFrame(p, shown), Study: templates.Study{Action: path, Fields: hiddenFields(query), Status: p.positionStatus(shown)},
		Heading: r.heading(p), Game: Path(r.ID), Analyse: AnalysisPath(h, max(r.Ply-1, 0)), Imported: r.Imported != nil,
	}
	if page.Imported {
		page.Game = withQuery("/analysis", RecordQuery(*r.Imported))
	}
	page.Links = stepLinks(r.Words, r.Ply, h.Len(), func(ply int) string { return r.at(ply).Path() })
	options := BoardOptions{Locked: p.Say("review.locked")}
	switch page.Empty = h.Len() == 0; {
	case page.Empty:
		page.Links, page.Status, options.Locked = nil, p.status("notice", "review.empty"), p.Say("review.empty-locked")
	case r.Review == nil:
		path, query := asked.state()
		query.Set("wait", "1")
		page.Working = &templates.Working{Done: r.Judged, Of: r.Positions, Poll: asked.Path(), Wait: withQuery(path, query)}
		page.Status = templates.Status{Headline: p.Say("review.working")}
	default:
		r.sumUp(p, &page)
	}
	if r.Review != nil && r.Ply > 0 {
		m := r.judgedMove()
		if m.Grade == review.Best {
			r.Line = ""
		} else {
			options.Hint = new(lockedSquare(shown.Last(), m.Best.Moves[0].To))
			r.Step = min(r.Step, m.line(r.Line).Len()-m.before.Len())
		}
		page.Verdict, page.Status = r.verdict(p, m), r.moveStatus(p, m)
		if page.Supposing = r.Line != ""; page.Supposing {
			r.showLine(p, m, &page.Study)
			return page
		}
	}
	page.Board = p.board(shown, options)
	return page
}

func (r ReviewPage) heading(p *presenter) string {
	winner, _ := r.Outcome().Winner()
	// A record need not say how it came to its result.
	switch resigned := r.Termination() == game.Resignation && (r.Imported == nil || r.Imported.Termination != ""); {
	case r.Outcome() == engine.Ongoing:
		return p.Say("review.title")
	case resigned && r.you(winner.Other()):
		return p.Say("review.you-resigned")
	case resigned:
		return p.Say("review.resigned", "name", r.name(winner.Other()))
	case r.Termination() == game.OutOfTime && r.Outcome() != engine.Draw:
		return p.Say("review.on-time", "result", r.result())
	}
	return p.Say("review.result", "result", r.result())
}
