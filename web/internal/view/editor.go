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
	"example.com/uttt/web/internal/refusal"
)

const (
	editorPath = "/analysis/setup"
	// automatic takes the first required board that makes the position possible.
	automatic = "auto"
)

var emptyDraft = Draft{strings.Repeat(".", 81), automatic}

// A Draft is a position of Ultimate that is being set up, and so may be impossible.
type Draft struct {
	// squares holds 81 of "x", "o" and ".", and required a board's number, "-"
	// for a free move or [automatic].
	squares, required string
}

// NewDraft returns a draft that starts from a position.
func NewDraft(p ultimate.Position) Draft {
	parts := strings.Fields(p.String())
	d := Draft{strings.ReplaceAll(parts[0], "/", ""), automatic}
	if guess, _ := d.Position(); guess != p {
		d.required = parts[2]
	}
	return d
}

var validDraft = regexp.MustCompile(`^[xo.]{81} ([1-9-]|` + automatic + `)$`)

// ReadDraft reads the query of [Draft.Path]. Without one it returns the empty board.
func ReadDraft(query url.Values) (Draft, error) {
	d := emptyDraft
	if query.Has("squares") {
		d.squares = query.Get("squares")
	}
	if query.Has("required") {
		d.required = query.Get("required")
	}
	if !validDraft.MatchString(d.squares + " " + d.required) {
		return emptyDraft, refusal.New("bad-draft")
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

// Position returns the position drafted, or the reason that it is impossible.
func (d Draft) Position() (ultimate.Position, error) {
	if d.required == automatic {
		for _, required := range "-123456789" {
			if p, err := (Draft{d.squares, string(required)}).Position(); err == nil {
				return p, nil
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
	return ultimate.ParsePosition(strings.Join(boards, "/") + side + d.required)
}

func (d Draft) query() url.Values {
	return url.Values{"squares": {d.squares}, "required": {d.required}}
}

// Path returns the address of the editor with this draft in it.
func (d Draft) Path() string {
	if d == emptyDraft {
		return editorPath
	}
	return address(editorPath, d.query())
}

// Page returns the editor. changed is the square that was just changed, if any.
func (d Draft) Page(changed string, refusal error) templates.EditorView {
	page := templates.EditorView{
		Frame:   templates.Frame{Title: "Set up a position", Section: "/analysis", Description: "Set up a position of Ultimate to analyse or play."},
		Study:   templates.Study{Action: editorPath, Fields: hiddenFields(d.query()), Board: d.board()},
		Squares: []templates.Field{{Name: "squares", Value: d.squares}},
		Required: templates.Menu{Name: "required", Label: "Required board", Chosen: d.required, Options: []templates.Option{
			{Value: automatic, Label: "Any board that fits"}, {Value: "-", Label: "Free move"},
		}},
	}
	for board := range 9 {
		option := templates.Option{Value: strconv.Itoa(board + 1), Label: capital(ultimate.PlaceName(board)) + " board"}
		page.Required.Options = append(page.Required.Options, option)
	}
	analyse := templates.Link{ID: "analyse", Label: "Analyse", Href: d.Path(), Primary: true}
	if p, err := d.Position(); err != nil {
		analyse.Why, analyse.Primary = Sentence(err), false
		page.Status = templates.Status{Icon: "notice", Headline: "Not possible yet.", Detail: " " + Sentence(err)}
	} else {
		analyse.Href = address("/analysis", url.Values{"position": {p.String()}})
		h, _ := game.Replay(variant.Default(), p.String(), "") // a position reads back
		page.Status = positionStatus(h)
	}
	page.Links = []templates.Link{{ID: "clear", Label: "Clear", Href: editorPath}, analyse}
	if m, err := ultimate.Start().ParseMove(changed); err == nil {
		page.Status.Spoken = d.label(m.To) + "."
	}
	if refusal != nil {
		page.Status.Notice, page.Status.NoticeIcon = Sentence(refusal), "notice"
	}
	return page
}

func (d Draft) mark(s engine.Square) engine.Mark {
	return engine.Mark(strings.IndexByte(".xo", d.squares[s]))
}

func (d Draft) label(s engine.Square) string {
	return capital(squareName(ultimate.Start(), s)) + ", " + d.mark(s).String()
}

// board paints no small board as won, so that its marks can still be seen and changed.
func (d Draft) board() templates.Board {
	board := templates.Board{Label: "Position being set up", Rows: make([][]templates.Cell, 9), Smalls: make([]templates.Small, 9)}
	if required, err := strconv.Atoi(d.required); err == nil {
		board.Smalls[required-1].State = "required"
	} else if p, err := d.Position(); err == nil {
		for _, small := range playableBoards(p) {
			board.Smalls[small].State = "required"
		}
	}
	for row := range 9 {
		for column := range 9 {
			s := ultimate.Square(row/3*3+column/3, row%3*3+column%3)
			button := templates.Square{Name: "change", Value: ultimate.Start().FormatMove(engine.Place(s, engine.X)), Label: d.label(s)}
			board.Rows[row] = append(board.Rows[row], templates.Cell{Mark: markName(d.mark(s)), Buttons: []templates.Square{button}})
		}
	}
	return board
}
