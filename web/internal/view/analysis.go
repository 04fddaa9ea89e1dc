package view

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
)

// BestLines is how many lines the analysis page lists.
const BestLines = 3

// An AnalysisPage is an exploration as one visitor sees it.
type AnalysisPage struct {
	*Exploration
	Input
	Words *words.Language
	// Lines are the engine's, best first, unless the game is over or the search was refused.
	Lines    []engine.Line
	FromBook bool
	Explorer *templates.Explorer
	// Picked is the piece in hand: see [BoardOptions].
	Picked string
	// Edit is what this request did to the tree, and Unsaved a comment that it refused.
	Edit    Edit
	Unsaved string
	// Shared is the name of the state's short link, if it has been asked for.
	Shared string
	// Level is the visitor's choice of opponent.
	Level  engine.Level
	Origin string
}

// Address returns the page's own: the short link, if there is one.
func (a AnalysisPage) Address() string {
	if a.Shared != "" {
		return "/s/" + a.Shared
	}
	return a.Path()
}

// Page returns the analysis page.
func (a AnalysisPage) Page() templates.AnalysisView {
	h, record, query := a.Board(), a.Study.Record(), a.query()
	v := h.Variant()
	p := present(v, a.Words)
	status := p.positionStatus(h)
	page := templates.AnalysisView{
		Frame: templates.Frame{
			Title: p.Say("analysis.title", "game", p.name), Section: analysisPath, Picture: a.Origin + PicturePath(h), Private: a.Shared != "",
			Description: p.Say("analysis.description", "game", p.name, "count", h.Len(), "status", status.Lead+status.Headline+status.Detail),
		},
		Study:    templates.Study{Action: analysisPath, Fields: hiddenFields(query), Links: a.links(), Status: status, Board: a.board(p)},
		Variants: p.variantMenu(), Import: withQuery("/import", variantQuery(v)), Reading: a.reading(p),
		Evaluation: a.evaluation(p), Explorer: a.Explorer, Tree: a.tree(p), PlayOn: playOnFields(h, a.Level),
		Record: a.Study.String(), Position: h.Last().String(),
	}
	for _, name := range slices.AppendSeq([]string{"ply", "values"}, maps.Keys(importedFields)) {
		query.Del(name)
	}
	if page.Download = withQuery(downloadPath, query); !a.Study.Plain() {
		page.MainLine = withQuery(downloadPath, RecordQuery(record))
	}
	if record.History.Len() > 0 {
		page.Review = RecordReviewPath(record)
	}
	if a.Shared != "" {
		page.Shared = a.Origin + a.Address()
	}
	if p.nested() {
		page.SetUp = NewDraft(v, h.Last()).Path()
	}
	if len(a.Lines) > 0 {
		page.Status.Detail = then(then(status.Detail, p.howToPlay(h.Last(), a.Picked)), page.Evaluation.Verdict)
		if a.Values {
			page.Legend = p.Say("analysis.legend", "side", p.sides[h.Last().Turn()])
		}
	}
	if comment := a.At().Comment; comment != "" {
		page.Status.Spoken = then(page.Status.Spoken, p.Say("analysis.comment.spoken", "text", strings.TrimRight(comment, ".")))
	}
	if a.Edit.Kind != "" {
		page.Status.Notice, page.Status.NoticeIcon = a.Edit.notice(p), "check"
	}
	a.finish(&page.Study, p)
	return page
}

func (a AnalysisPage) links() []templates.Link {
	links := stepLinks(a.Words, a.Ply, a.End.Ply, func(ply int) string {
		return a.pathWith(func(e *Exploration) { e.Ply = ply })
	})
	values := templates.Link{ID: "values", Label: a.Words.Say("analysis.show-values"), Keys: "V"}
	if values.Href = a.pathWith(func(e *Exploration) { e.Values = !e.Values }); a.Values {
		values.Label = a.Words.Say("analysis.hide-values")
	}
	return append(links, values)
}

func (a AnalysisPage) board(p *presenter) templates.Board {
	options := BoardOptions{Picked: a.Picked}
	switch {
	case len(a.Lines) == 0:
	case a.Values:
		options.Notes = a.values(p)
	default:
		options.Hint = &a.Lines[0].Moves[0]
	}
	return p.board(a.Board(), options)
}

// poorMove is how much of a chance a move gives up before its value is shown faintly.
const poorMove = 0.05

func (a AnalysisPage) values(p *presenter) map[engine.Move]templates.Note {
	notes, best := map[engine.Move]templates.Note{}, a.Lines[0].Value
	top := p.worth(best)
	for _, line := range slices.Backward(a.Lines) { // so that a piece ends with its best move's
		note := templates.Note{Text: p.briefWorth(line.Value)}
		switch {
		case p.worth(line.Value) == top:
			note.Tone = "top"
		case best.Chance-line.Value.Chance >= poorMove:
			note.Tone = "poor"
		}
		m := line.Moves[0]
		notes[m], notes[engine.Move{From: m.From, To: engine.NoSquare}] = note, note
	}
	return notes
}

// worth is "54%" for an estimate, and "Win in 3", "Draw" or "Loss in 2" for a proof.
func (p *presenter) worth(value engine.Value) string {
	if !value.Proven {
		return p.chance(value)
	}
	result, moves := proof(value)
	return p.Say("analysis.worth."+result, "count", moves)
}

// briefWorth is as much of worth as fits on a square.
func (p *presenter) briefWorth(value engine.Value) string {
	switch {
	case value.Proven:
		result, _ := proof(value)
		return p.Say("analysis.brief." + result)
	case p.tinySquares():
		return strconv.Itoa(points(value))
	}
	return p.chance(value)
}

func (a AnalysisPage) evaluation(p *presenter) *templates.Evaluation {
	if len(a.Lines) == 0 {
		return nil
	}
	at, best := a.At().Position, a.Lines[0].Value
	e := &templates.Evaluation{Icons: p.icons, Share: int(math.Round(100 * best.Chance))}
	if at.Turn() != engine.First {
		e.Share = 100 - e.Share
	}
	if side := p.sides[at.Turn()]; best.Proven {
		result, moves := proof(best)
		e.Verdict = p.Say("analysis.proven."+result, "side", side, "count", moves)
	} else {
		e.Verdict = p.Say("analysis.chance", "side", side, "chance", p.chance(best))
	}
	// One move stands for its mirror images.
	class, listed := symmetry.Of(at), map[engine.Move]bool{}
	for _, line := range a.Lines {
		if m := class.To(line.Moves[0]); !listed[m] {
			listed[m], e.Lines = true, append(e.Lines, templates.EngineLine{
				Move: at.FormatMove(line.Moves[0]), Rest: lineText(at, line.Moves[1:], 5), Value: p.worth(line.Value), Proven: line.Value.Proven,
			})
		}
	}
	if a.FromBook {
		e.Book = e.Lines
	}
	e.Lines = e.Lines[:min(len(e.Lines), BestLines)]
	return e
}
