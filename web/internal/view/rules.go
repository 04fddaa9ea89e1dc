package view

import (
	"fmt"
	"sync"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
)

// A figure is a diagram of the rules page. It comes from legal moves, so it
// cannot show a position that the rules forbid.
type figure struct {
	variant, moves string
	// marked is a move to show with a diamond, and with where it sends the opponent.
	marked string
	// mistake shows it with a question mark instead.
	mistake bool
}

// The catalogue has a caption for each.
var figures = map[string]figure{
	"send": {variant: "ultimate", moves: "5-3"},
	"free": {variant: "ultimate", moves: "5-1 1-5 5-9 9-5 5-5"},
	"win": {variant: "ultimate", moves: `5-9 9-1 1-1 1-9 9-7 7-5 5-2 2-4 4-1 1-5 5-8 8-9 9-5 5-1 1-2 2-9 9-2 2-1 1-7 7-8 8-7 7-1 1-3 3-6 6-3 3-8
			8-5 5-5 5-7 7-9 9-8`},
	"careless": {variant: "ultimate", moves: "5-1 1-2 2-1 1-3", marked: "3-1", mistake: true},
	"gift":     {variant: "ultimate", moves: "5-1 1-5 5-9 9-5 5-5 3-7", marked: "7-5", mistake: true},
	"centre":   {variant: "ultimate", moves: "5-1 1-9", marked: "9-5", mistake: true},
	"tempo": {variant: "ultimate", moves: `5-6 6-4 4-7 7-7 7-1 1-4 4-9 9-9 9-7 7-4 4-8 8-5 5-3 3-8 8-6 6-6 6-7 7-3 3-5 5-8 8-7 7-5 5-5 5-4 3-9 9-6
			6-3 3-3 3-2 2-6 6-8 8-4 8-2 2-2 2-7 1-7 6-5 5-7 2-9 9-3 3-7 1-1 5-2 2-8`, marked: "8-3"},
	"wall": {variant: "ultimate", moves: `8-6 6-8 8-5 5-4 4-7 7-5 5-7 7-4 4-9 9-2 2-3 3-2 2-1 1-8 8-3 3-7 7-9 9-5 5-2 2-5 5-6 6-7 7-2 2-2 2-8 8-8
			8-1 1-3 3-3 3-4 4-5 5-5 5-1 1-5 5-8 8-4 4-1 1-6 6-1 1-1 1-2 2-6 6-9 9-4 6-2 2-4 6-5 5-9 9-7 7-1 1-4 5-3`},
	"count": {variant: "ultimate-count", moves: `5-7 7-7 7-6 6-1 1-9 9-3 3-4 4-1 1-6 6-5 5-5 5-6 6-9 9-6 6-8 8-6 6-7 7-5 5-8 8-4 4-6 4-3 3-7 7-3 3-8 8-7 8-9 9-7 1-8
			8-8 8-1 1-3 3-2 2-6 4-7 2-5 5-3 3-3 3-9 9-8 8-5 2-4 4-4 4-5 1-7 9-9 4-8 4-2`},
	"corner": {variant: "classic", moves: "1 5"},
	"fork":   {variant: "classic", moves: "1 2 5 9", marked: "7"},
	"block":  {variant: "classic", moves: "5 1 3", marked: "7"},
	"misere": {variant: "misere", moves: "5 1 9 2 8"},
	"wild":   {variant: "wild", moves: "5x 1o", marked: "9o"},
	"morris": {variant: "morris", moves: "5 1 3 7 4 6"},
	"grid4":  {variant: "grid4", moves: "a1 b1 b2 c2 c3 a3 d4"},
	"grid5":  {variant: "grid5", moves: "c3 c2 b3 b2 d3"},
	"gomoku": {variant: "gomoku", moves: "h8 g7 i8 h7 j9 i6 j10 g10", marked: "j8"},
}

// rulesPages holds a [templates.RulesView] for each language that has been asked for.
var rulesPages sync.Map

// Rules returns the rules page, whose figures callers must not change.
func Rules(w *words.Language) (templates.RulesView, error) {
	if page, drawn := rulesPages.Load(w); drawn {
		return page.(templates.RulesView), nil
	}
	page := templates.RulesView{Figures: map[string]templates.Board{}, Frame: templates.Frame{
		Title: w.Say("rules.title"), Section: "/rules", Description: w.Say("rules.description"),
	}}
	for _, v := range variant.All() {
		page.Variants = append(page.Variants, templates.Option{Value: v.ID, Label: present(v, w).name})
	}
	for name, f := range figures {
		board, err := f.draw(w, w.Say("rules.caption."+name))
		if err != nil {
			return templates.RulesView{}, fmt.Errorf("figure %s: %w", name, err)
		}
		page.Figures[name] = board
	}
	rulesPages.Store(w, page)
	return page, nil
}

func (f figure) history() (game.History, error) {
	v, err := variant.Lookup(f.variant)
	if err != nil {
		return game.History{}, err
	}
	return game.Replay(v, "", f.moves)
}

func (f figure) draw(w *words.Language, caption string) (templates.Board, error) {
	h, err := f.history()
	if err != nil {
		return templates.Board{}, err
	}
	p := present(h.Variant(), w)
	options := BoardOptions{Plain: !p.nested()} // yellow would only say that empty squares are empty
	if f.marked == "" {
		return p.diagram(h, caption, options), nil
	}
	m, err := h.Last().ParseMove(f.marked)
	if err != nil {
		return templates.Board{}, err
	}
	next, err := h.Play(m)
	if err != nil {
		return templates.Board{}, err
	}
	if f.mistake {
		options = marking(m, "?")
	} else {
		options.Hint = &m
	}
	board := p.diagram(h, caption, options)
	p.outline(&board, next.Last())
	return board, nil
}
