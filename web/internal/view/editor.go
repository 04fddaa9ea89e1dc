package view

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/refusal"
)

const (
	editorPath = "/analysis/setup"
	// automatic takes the first required board that makes the position possible.
	automatic = "auto"
)

var noMarks = strings.Repeat(".", 81)

// A Draft is a position of Ultimate that is being set up, and so may be impossible.
type Draft struct {
	variant variant.Variant
	// squares holds 81 of "x", "o" and ".", and required a board's number, "-"
	// for a free move or [automatic].
	squares, required string
}

func emptyDraft(v variant.Variant) Draft { return Draft{v, noMarks, automatic} }

func (d Draft) empty() bool { return d.squares == noMarks && d.required == automatic }

// NewDraft returns a draft that starts from a position of a variant with small boards.
func NewDraft(v variant.Variant, p engine.Position) Draft {
	parts := strings.Fields(p.String())
	d := Draft{v, strings.ReplaceAll(parts[0], "/", ""), automatic}
	if guess, err := d.history(); err != nil || guess.Last() != p {
		d.required = parts[2]
	}
	return d
}

var validDraft = regexp.MustCompile(`^[xo.]{81} ([1-9-]|` + automatic + `)$`)

// ReadDraft reads the query of [Draft.Path]. Without one it returns the empty board.
// A variant that has no small boards stands for Ultimate.
func ReadDraft(query url.Values) (Draft, error) {
	v, err := variant.Lookup(query.Get("variant"))
	if err != nil || !present(v, nil).nested() {
		v = variant.Default()
	}
	d := emptyDraft(v)
	if query.Has("squares") {
		d.squares = query.Get("squares")
	}
	if query.Has("required") {
		d.required = query.Get("required")
	}
	if !validDraft.MatchString(d.squares + " " + d.required) {
		return emptyDraft(v), refusal.New("bad-draft")
	}
	return d, nil
}

// Change turns the square that a move names from empty to X, to O and back.
func (d Draft) Change(move string) (Draft, error) {
	m, err := ultimate.Start().ParseMove(move)
	if err == nil {
		next := map[byte]string{'.': "x", 'x': "o", 'o': "."}[d.squares[m.To]]
		d.squares = d.squares[:m.To] + next + d.squares[m.To+1:]
	}
	return d, err
}

// history starts at the position drafted. The error says why that is impossible.
func (d Draft) history() (game.History, error) {
	if d.required == automatic {
		for _, required := range "-123456789" {
			if h, err := (Draft{d.variant, d.squares, string(required)}).history(); err == nil {
				return h, nil
			}
		}
		d.required = "-"
	}
	var boards []string
	for board := range 9 {
		boards = append(boards, d.squares[9*board:9*board+9])
	}
	side := " x "
	if strings.Count(d.squares, "x") > strings.Count(d.squares, "o") {
		side = " o "
	}
	return game.Replay(d.variant, strings.Join(boards, "/")+side+d.required, "")
}

func (d Draft) query() url.Values {
	query := variantQuery(d.variant)
	query.Set("squares", d.squares)
	query.Set("required", d.required)
	return query
}

// Path returns the address of the editor with this draft in it.
func (d Draft) Path() string {
	if d.empty() {
		return withQuery(editorPath, variantQuery(d.variant))
	}
	return withQuery(editorPath, d.query())
}

// links clear the board, and undo that. cleared is the query of the draft that was just cleared.
func (d Draft) links(w *words.Language, cleared string) []templates.Link {
	query := variantQuery(d.variant)
	query.Set("cleared", d.query().Encode())
	clearing := templates.Link{ID: "clear", Label: w.Say("editor.clear"), Href: withQuery(editorPath, query)}
	if d.empty() {
		clearing.Href, clearing.Why = d.Path(), w.Say("editor.empty")
	}
	query, _ = url.ParseQuery(cleared) // what is wrong with it leaves the draft empty
	if earlier, _ := ReadDraft(query); d.empty() && !earlier.empty() {
		return []templates.Link{{ID: "undo-clear", Label: w.Say("editor.undo"), Keys: "U", Href: earlier.Path()}, clearing}
	}
	return []templates.Link{clearing}
}

// Page returns the editor. asked is the request's query, which may name the square that was
// just changed or the draft that was just cleared.
func (d Draft) Page(w *words.Language, asked url.Values, refused error) templates.EditorView {
	p, kept := present(d.variant, w), d.query()
	kept.Del("required")
	page := templates.EditorView{
		Frame:   templates.Frame{Title: w.Say("editor.title"), Section: analysisPath, Description: w.Say("editor.description")},
		Study:   templates.Study{Action: editorPath, Fields: hiddenFields(d.query()), Board: d.board(p)},
		Squares: hiddenFields(kept), Required: d.requiredMenu(p),
	}
	analyse := templates.Link{ID: "analyse", Label: w.Say("study.analyse"), Href: d.Path(), Leaves: true}
	if h, err := d.history(); err != nil {
		analyse.Why = w.Explain(err)
		page.Status = p.status("notice", "editor.impossible", "reason", analyse.Why)
	} else {
		analyse.Href, analyse.Primary = AnalysisPath(h, 0), true
		page.Status = p.positionStatus(h)
	}
	page.Links = append(d.links(w, asked.Get("cleared")), analyse)
	if m, err := ultimate.Start().ParseMove(asked.Get("change")); err == nil {
		page.Status.Spoken = w.Say("editor.changed", "square", d.label(p, m.To))
	}
	if refused != nil {
		page.Status.Notice, page.Status.NoticeIcon = w.Explain(refused), "notice"
	}
	return page
}

func (d Draft) requiredMenu(p *presenter) templates.Menu {
	menu := templates.Menu{Name: "required", Label: p.Say("editor.required"), Chosen: d.required, Options: []templates.Option{
		{Value: automatic, Label: p.Say("editor.automatic")}, {Value: "-", Label: p.Say("editor.free")},
	}}
	for board := range 9 {
		menu.Options = append(menu.Options, templates.Option{Value: strconv.Itoa(board + 1), Label: p.Say("editor.one-board", "board", p.boardName(board))})
	}
	return menu
}

func (d Draft) mark(s engine.Square) engine.Mark {
	return engine.Mark(strings.IndexByte(".xo", d.squares[s]))
}

func (d Draft) label(p *presenter, s engine.Square) string {
	return p.label(squareFacts{square: s, holds: d.mark(s)}, templates.Note{})
}

// board paints no small board as won, so that its marks can still be seen and changed.
func (d Draft) board(p *presenter) templates.Board {
	board := templates.Board{Label: p.Say("editor.board"), Rows: emptyRows(9), Smalls: make([]templates.Small, 9)}
	if required, err := strconv.Atoi(d.required); err == nil {
		board.Smalls[required-1].State = "required"
	} else if h, err := d.history(); err == nil {
		for _, small := range p.playableBoards(h.Last()) {
			board.Smalls[small].State = "required"
		}
	}
	for row, cells := range board.Rows {
		for column := range cells {
			s := ultimate.Square(row/3*3+column/3, row%3*3+column%3)
			cells[column].Mark = markName(d.mark(s))
			cells[column].Buttons[0] = templates.Square{Name: "change", Value: nestedNotation[s], Label: d.label(p, s)}
		}
	}
	return board
}
