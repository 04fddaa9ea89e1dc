package view

import (
	"math"
	"net/url"
	"slices"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
)

// BestLines is how many lines the analysis page lists.
const BestLines = 3

// An Exploration is the whole state of the analysis page.
type Exploration struct {
	// Line is the run of moves to step through, and Ply how many are on the board.
	Line game.History
	Ply  int
	// Main is the game's line: the same as Line until a move branches off it.
	Main game.History
	// Values asks for a value on every playable square.
	Values bool
}

// Board returns the moves that are on the board.
func (e Exploration) Board() game.History { return e.Line.Until(e.Ply) }

// shared counts the moves that Line and Main begin with in common.
func (e Exploration) shared() int {
	n := 0
	for n < min(e.Line.Len(), e.Main.Len()) && e.Line.Move(n) == e.Main.Move(n) {
		n++
	}
	return n
}

func (e Exploration) branched() bool { return e.shared() < max(e.Line.Len(), e.Main.Len()) }

// Play makes a move on the board. It keeps the moves ahead if it follows either
// line, and lengthens the game's line from its end.
func (e Exploration) Play(m engine.Move) (Exploration, error) {
	next, err := e.Board().Play(m)
	if err != nil {
		return e, err
	}
	onMain := e.Ply <= e.shared()
	switch {
	case e.Ply < e.Line.Len() && e.Line.Move(e.Ply) == m:
	case onMain && e.Ply == e.Main.Len():
		e.Line, e.Main = next, next
	case onMain && e.Main.Move(e.Ply) == m:
		e.Line = e.Main
	default:
		e.Line = next
	}
	e.Ply++
	return e, nil
}

func (e Exploration) query() url.Values {
	query := Query(e.Line)
	if e.Ply < e.Line.Len() {
		query.Set("ply", strconv.Itoa(e.Ply))
	}
	if e.branched() {
		query.Set("game", e.Main.String())
	}
	if e.Values {
		query.Set("values", "1")
	}
	return query
}

// Path returns the address of the state.
func (e Exploration) Path() string { return withQuery("/analysis", e.query()) }

// AnalysisPath returns the address of a game's analysis, after some of its moves.
func AnalysisPath(h game.History, ply int) string {
	return Exploration{Line: h, Main: h, Ply: ply}.Path()
}

// An AnalysisPage is an exploration as one visitor sees it.
type AnalysisPage struct {
	Exploration
	Input
	Words *words.Language
	// Lines are the engine's, best first, unless the game is over or the search was refused.
	Lines []engine.Line
	// Picked is the piece in hand: see [BoardOptions].
	Picked string
	// Level is the visitor's choice of opponent.
	Level  engine.Level
	Origin string
}

// Page returns the analysis page.
func (a AnalysisPage) Page() templates.AnalysisView {
	h, v := a.Board(), a.Line.Variant()
	p := present(v, a.Words)
	status := p.positionStatus(h)
	page := templates.AnalysisView{
		Frame: templates.Frame{
			Title: p.Say("analysis.title", "game", p.name), Section: "/analysis", Picture: a.Origin + PicturePath(h),
			Description: p.Say("analysis.description", "game", p.name, "count", h.Len(), "status", status.Lead+status.Headline+status.Detail),
		},
		Study:    templates.Study{Action: "/analysis", Fields: hiddenFields(a.query()), Links: a.links(), Status: status, Board: a.board(p)},
		Variants: p.variantMenu(), Import: withQuery("/import", variantQuery(v)),
		Evaluation: a.evaluation(p), PlayOn: playOnFields(h, a.Level),
		Record:   game.Record{History: a.Line, Result: a.Line.Last().Outcome()}.String(),
		Position: h.Last().String(), Download: withQuery("/analysis/record", Query(a.Line)),
	}
	shared := a.shared()
	page.Steps = p.stepList(a.Line, a.Ply, func(ply int, s *templates.Step) {
		if ply >= shared {
			s.Class, s.Label = "branch", p.Say("analysis.branch", "move", s.Label)
		}
	})
	if a.branched() {
		back := Exploration{Line: a.Main, Main: a.Main, Ply: shared, Values: a.Values}
		page.Return = &templates.Link{ID: "return", Label: p.Say("analysis.return"), Href: back.Path()}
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
	a.finish(&page.Study, p)
	return page
}

func (a AnalysisPage) links() []templates.Link {
	links := stepLinks(a.Words, a.Ply, a.Line.Len(), func(ply int) string {
		e := a.Exploration
		e.Ply = ply
		return e.Path()
	})
	toggled := a.Exploration
	toggled.Values = !a.Values
	values := templates.Link{ID: "values", Label: a.Words.Say("analysis.show-values"), Keys: "V", Href: toggled.Path()}
	if a.Values {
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
	at, best := a.Board().Last(), a.Lines[0].Value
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
	for _, line := range a.Lines[:min(len(a.Lines), BestLines)] {
		e.Lines = append(e.Lines, templates.EngineLine{
			Move: at.FormatMove(line.Moves[0]), Rest: lineText(at, line.Moves[1:], 5), Value: p.worth(line.Value), Proven: line.Value.Proven,
		})
	}
	return e
}

// ImportPage returns the import form, holding a text and the reason it was refused, if it was.
func ImportPage(w *words.Language, chosen variant.Variant, text string, refusal error) templates.ImportView {
	page := templates.ImportView{
		Frame:    templates.Frame{Title: w.Say("import.title"), Section: "/analysis", Description: w.Say("import.description")},
		Variants: present(chosen, w).variantMenu(), Text: text,
	}
	page.Variants.Label = w.Say("import.game")
	if refusal != nil {
		page.Title, page.Problem = w.Say("import.refused"), w.Explain(refusal)
	}
	return page
}
