package view

import (
	"fmt"
	"sync"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
)

// A figure is a diagram of the rules page. It comes from legal moves, so it
// cannot show a position that the rules forbid.
type figure struct {
	variant, moves string
	// marked is a move to show with a diamond, and with where it sends the opponent.
	marked string
	// mistake shows it with a question mark instead.
	mistake bool
	caption string
}

var figures = map[string]figure{
	"send": {
		variant: "ultimate", moves: "5-3",
		caption: "X took a top-right square, so O must play in the top-right board.",
	},
	"free": {
		variant: "ultimate", moves: "5-1 1-5 5-9 9-5 5-5",
		caption: "X won the centre board and sent O there, so O may play in any other.",
	},
	"win": {
		variant: "ultimate", moves: `5-9 9-1 1-1 1-9 9-7 7-5 5-2 2-4 4-1 1-5 5-8 8-9 9-5 5-1 1-2 2-9 9-2 2-1 1-7 7-8 8-7 7-1 1-3 3-6 6-3 3-8
			8-5 5-5 5-7 7-9 9-8`,
		caption: "X wins with the top-left, centre and bottom-right boards.",
	},
	"careless": {
		variant: "ultimate", moves: "5-1 1-2 2-1 1-3", marked: "3-1", mistake: true,
		caption: "A mistake: the marked square sends O to the top-left board, where O completes the top row.",
	},
	"gift": {
		variant: "ultimate", moves: "5-1 1-5 5-9 9-5 5-5 3-7", marked: "7-5", mistake: true,
		caption: "The marked square points to the closed centre board, so it lets O play anywhere.",
	},
	"centre": {
		variant: "ultimate", moves: "5-1 1-9", marked: "9-5", mistake: true,
		caption: "Taking the centre square of a corner board lets O into the centre board.",
	},
	"tempo": {
		variant: "ultimate", moves: `5-6 6-4 4-7 7-7 7-1 1-4 4-9 9-9 9-7 7-4 4-8 8-5 5-3 3-8 8-6 6-6 6-7 7-3 3-5 5-8 8-7 7-5 5-5 5-4 3-9 9-6
			6-3 3-3 3-2 2-6 6-8 8-4 8-2 2-2 2-7 1-7 6-5 5-7 2-9 9-3 3-7 1-1 5-2 2-8`, marked: "8-3",
		caption: "X sends O to the top-right board. Each square left there gives X a free move, and the game.",
	},
	"wall": {
		variant: "ultimate", moves: `8-6 6-8 8-5 5-4 4-7 7-5 5-7 7-4 4-9 9-2 2-3 3-2 2-1 1-8 8-3 3-7 7-9 9-5 5-2 2-5 5-6 6-7 7-2 2-2 2-8 8-8
			8-1 1-3 3-3 3-4 4-5 5-5 5-1 1-5 5-8 8-4 4-1 1-6 6-1 1-1 1-2 2-6 6-9 9-4 6-2 2-4 6-5 5-9 9-7 7-1 1-4 5-3`,
		caption: "X holds the left and right boards, but the drawn centre blocks that row for good.",
	},
	"corner": {
		variant: "classic", moves: "1 5",
		caption: "X took a corner, and O gave the only safe answer: the centre.",
	},
	"fork": {
		variant: "classic", moves: "1 2 5 9", marked: "7",
		caption: "At the bottom left, X threatens both the left column and a diagonal.",
	},
	"block": {
		variant: "classic", moves: "5 1 3", marked: "7",
		caption: "X has two on a diagonal, so O must take the bottom-left square.",
	},
	"misere": {
		variant: "misere", moves: "5 1 9 2 8",
		caption: "X took the centre, and answers each O on the opposite square.",
	},
	"wild": {
		variant: "wild", moves: "5x 1o", marked: "9o",
		caption: "After an X in the centre, First wins by mirroring: here, an O at the bottom right.",
	},
	"morris": {
		variant: "morris", moves: "5 1 3 7 4 6",
		caption: "All six pieces are down, so X must now move one.",
	},
	"grid4": {
		variant: "grid4", moves: "a1 b1 b2 c2 c3 a3 d4",
		caption: "X wins on the diagonal from a1 to d4.",
	},
	"grid5": {
		variant: "grid5", moves: "c3 c2 b3 b2 d3",
		caption: "X has three in the middle row with both ends open, and O can block only one.",
	},
	"gomoku": {
		variant: "gomoku", moves: "h8 g7 i8 h7 j9 i6 j10 g10", marked: "j8",
		caption: "At j8, X makes two open threes at once: one across and one up.",
	},
}

// Rules returns the rules page, which callers must not change.
var Rules = sync.OnceValues(func() (templates.RulesView, error) {
	page := templates.RulesView{Figures: map[string]templates.Board{}, Frame: templates.Frame{
		Title: "Rules and strategy", Section: "/rules",
		Description: "How to play Ultimate Tic-Tac-Toe and its variants, and how to play them well.",
	}}
	for _, v := range variant.All() {
		page.Variants = append(page.Variants, templates.Option{Value: v.ID, Label: v.Name})
	}
	for name, f := range figures {
		board, err := f.draw()
		if err != nil {
			return templates.RulesView{}, fmt.Errorf("figure %s: %w", name, err)
		}
		page.Figures[name] = board
	}
	return page, nil
})

func (f figure) history() (game.History, error) {
	v, err := variant.Lookup(f.variant)
	if err != nil {
		return game.History{}, err
	}
	return game.Replay(v, "", f.moves)
}

func (f figure) draw() (templates.Board, error) {
	h, err := f.history()
	if err != nil {
		return templates.Board{}, err
	}
	var options BoardOptions
	if _, nested := h.Last().(ultimate.Position); !nested {
		options.Locked = "-" // yellow would only say that empty squares are empty
	}
	if f.marked == "" {
		return Diagram(h, f.caption, options), nil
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
	board := Diagram(h, f.caption, options)
	outlineTargets(&board, next)
	return board, nil
}
