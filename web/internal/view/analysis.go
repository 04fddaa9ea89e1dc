package view

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/grid"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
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
func (e Exploration) Path() string { return address("/analysis", e.query()) }

// AnalysisPath returns the address of a game's analysis, after some of its moves.
func AnalysisPath(h game.History, ply int) string {
	return Exploration{Line: h, Main: h, Ply: ply}.Path()
}

// An AnalysisPage is an exploration as one visitor sees it.
type AnalysisPage struct {
	Exploration
	Input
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
	status := positionStatus(h)
	page := templates.AnalysisView{
		Frame: templates.Frame{
			Title: v.Name + " analysis", Section: "/analysis", Picture: a.Origin + PicturePath(h),
			Description: fmt.Sprintf("%s after %s. %s%s", v.Name, count(h.Len(), "move"), status.Headline, status.Detail),
		},
		Study:    templates.Study{Action: "/analysis", Fields: hiddenFields(a.query()), Links: a.links(), Status: status, Board: a.board()},
		Variants: variantMenu(v), Import: address("/import", Query(a.start())),
		Evaluation: a.evaluation(), PlayOn: playOnFields(h, a.Level),
		Record:   game.Record{History: a.Line, Result: a.Line.Last().Outcome()}.String(),
		Position: h.Last().String(), Download: address("/analysis/record", Query(a.Line)),
	}
	shared := a.shared()
	page.Steps = stepList(a.Line, a.Ply, func(ply int, s *templates.Step) {
		if ply >= shared {
			s.Class, s.Label = "branch", s.Label+", branch"
		}
	})
	if a.branched() {
		back := Exploration{Line: a.Main, Main: a.Main, Ply: shared, Values: a.Values}
		page.Return = &templates.Link{ID: "return", Label: "Return to the game's line", Href: back.Path()}
	}
	if p, ok := h.Last().(ultimate.Position); ok {
		page.SetUp = NewDraft(p).Path()
	}
	if len(a.Lines) > 0 {
		page.Status.Detail += howToPlay(v, h.Last(), a.Picked) + " " + page.Evaluation.Verdict
		if a.Values {
			page.Legend = "Each square shows " + v.Sides[h.Last().Turn()] + "'s chance in per cent after playing there. The best are green. Win, Draw and Loss are proven."
		}
	}
	a.finish(&page.Study, v)
	return page
}

// start is the variant's own empty board.
func (a AnalysisPage) start() game.History {
	h, _ := game.Replay(a.Line.Variant(), "", "") // there is nothing to misread
	return h
}

func (a AnalysisPage) links() []templates.Link {
	links := stepLinks(a.Ply, a.Line.Len(), func(ply int) string {
		e := a.Exploration
		e.Ply = ply
		return e.Path()
	})
	toggled := a.Exploration
	toggled.Values = !a.Values
	values := templates.Link{ID: "values", Label: "Show values", Keys: "V", Href: toggled.Path()}
	if a.Values {
		values.Label = "Hide values"
	}
	return append(links, values)
}

func (a AnalysisPage) board() templates.Board {
	options := BoardOptions{Picked: a.Picked}
	switch {
	case len(a.Lines) == 0:
	case a.Values:
		options.Notes = a.values()
	default:
		options.Hint = &a.Lines[0].Moves[0]
	}
	return Board(a.Board(), options)
}

// poorMove is how much of a chance a move gives up before its value is shown faintly.
const poorMove = 0.05

func (a AnalysisPage) values() map[engine.Move]templates.Note {
	notes, best := map[engine.Move]templates.Note{}, a.Lines[0].Value
	p, flat := a.Board().Last().(grid.Position)
	tinySquares, top := flat && p.Size() > aimAbove, worth(best)
	for _, line := range slices.Backward(a.Lines) { // so that a piece ends with its best move's
		var note templates.Note
		value := worth(line.Value)
		note.Text, _, _ = strings.Cut(value, " ")
		if tinySquares {
			note.Text = strings.TrimSuffix(note.Text, "%")
		}
		switch {
		case value == top:
			note.Tone = "top"
		case best.Chance-line.Value.Chance >= poorMove:
			note.Tone = "poor"
		}
		m := line.Moves[0]
		notes[m], notes[engine.Move{From: m.From, To: engine.NoSquare}] = note, note
	}
	return notes
}

func (a AnalysisPage) evaluation() *templates.Evaluation {
	if len(a.Lines) == 0 {
		return nil
	}
	v, p, best := a.Line.Variant(), a.Board().Last(), a.Lines[0].Value
	e := &templates.Evaluation{Icons: [2]string{sideIcon(v, engine.First), sideIcon(v, engine.Second)}}
	if e.Share = int(math.Round(100 * best.Chance)); p.Turn() != engine.First {
		e.Share = 100 - e.Share
	}
	switch moves := count((best.Plies+1)/2, "move"); {
	case !best.Proven:
		e.Verdict = v.Sides[p.Turn()] + "'s chance is " + percent(best) + "."
	case best.Chance == 1:
		e.Verdict = "Proven: " + v.Sides[p.Turn()] + " wins in " + moves + "."
	case best.Chance == 0:
		e.Verdict = "Proven: " + v.Sides[p.Turn()] + " loses in " + moves + "."
	default:
		e.Verdict = "Proven: a draw with best play."
	}
	for _, line := range a.Lines[:min(len(a.Lines), BestLines)] {
		e.Lines = append(e.Lines, templates.EngineLine{
			Move: p.FormatMove(line.Moves[0]), Rest: lineText(p, line.Moves[1:], 5), Value: worth(line.Value), Proven: line.Value.Proven,
		})
	}
	return e
}

// ImportPage returns the import form, holding a text and the reason it was refused, if it was.
func ImportPage(chosen variant.Variant, text string, refusal error) templates.ImportView {
	page := templates.ImportView{
		Frame:    templates.Frame{Title: "Import a game", Section: "/analysis", Description: "Paste or upload a game to analyse it."},
		Variants: variantMenu(chosen), Text: text,
	}
	page.Variants.Label = "Game, unless the text names one"
	if refusal != nil {
		page.Title, page.Problem = "The game was not imported", Sentence(refusal)
	}
	return page
}
