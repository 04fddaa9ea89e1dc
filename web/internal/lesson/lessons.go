package lesson

import (
	"cmp"

	"example.com/uttt/engine"
)

// The catalogue has each lesson's title, idea, task and moral under its slug.
var lessons = []Lesson{
	{
		Slug:    "sending",
		answers: []string{"5-3", "1-3", "2-3", "3-3", "4-3", "6-3", "7-3", "8-3", "9-3"},
		explain: func(t try) *engine.Message {
			return fault("not-top-right", "square", anySquare(t.square), "board", theBoard(t.square))
		},
	},
	{
		Slug:    "being-sent",
		moves:   "5-5 5-3",
		answers: []string{"3-7"},
		explain: func(t try) *engine.Message {
			return fault("not-bottom-left", "square", anySquare(t.square), "board", theBoard(t.square))
		},
	},
	{
		Slug:    "winning-a-board",
		moves:   "5-1 1-5 5-5 5-3 3-2 2-5",
		answers: []string{"5-9"},
		explain: func(try) *engine.Message {
			return fault("no-three-in-a-row")
		},
	},
	{
		Slug:    "free-moves",
		moves:   "3-7 7-5 5-7 7-3 3-9 9-9 9-7 7-7",
		answers: []string{"3-8"},
		explain: func(try) *engine.Message {
			return fault("allowed-but-no-board")
		},
	},
	{
		Slug:    "drawn-boards",
		setup:   "ooox...x./x.o.o.o.x/oxoxxoxo./........./....x..../........./x..xo.x../........./......... o 5",
		moves:   "5-1",
		answers: []string{"3-9"},
		explain: func(t try) *engine.Message {
			return cmp.Or(t.gift(), fault("row-still-open"))
		},
	},
	{
		Slug:    "winning-the-game",
		setup:   "ooo.x..../xx..o..../x.o.x...x/..o...o../.x.ox..xo/o..o..o.x/x.....x.o/....x..../.......x. o 8",
		moves:   "8-1",
		answers: []string{"7-4"},
		explain: func(t try) *engine.Message {
			if t.wonBoard() {
				return fault("board-out-of-line")
			}
			return fault("no-board-in-line")
		},
	},
	{
		Slug:     "where-not-to-send",
		Strategy: true,
		moves:    "7-3 3-2 2-7 7-7 7-4 4-7 7-9 9-5 5-7 7-5 5-6 6-7 7-6 6-1 1-5 5-8 8-5 5-5 5-9 9-8 8-3 3-7 6-2 2-3 3-6 6-3 3-8 8-7 4-3 3-4 4-5 5-3",
		answers:  []string{"3-1"},
		explain:  try.gift,
	},
	{
		Slug:     "no-free-moves",
		Strategy: true,
		moves:    "9-2 2-6 6-9 9-8 8-2 2-9 9-6 6-8 8-8 8-7 7-1 1-1 1-7 7-6 6-2 2-8 8-5 5-8 7-7 7-2 2-7 7-9 9-7 7-4 4-9 9-1 1-8 5-9 9-5 5-7",
		answers:  []string{"7-3"},
		explain:  try.gift,
	},
	{
		Slug:     "the-centre",
		Strategy: true,
		moves:    "5-2 2-4 4-8 8-4 4-5 5-4 4-2 2-6 6-3 3-2 2-2 2-5 5-5 5-6 6-7 7-4",
		answers:  []string{"5-8"},
		explain: func(t try) *engine.Message {
			if t.wonBoard() {
				return fault("only-a-side-board")
			}
			return fault("no-board-won")
		},
	},
	{
		Slug:     "tempo",
		Strategy: true,
		moves:    "7-5 5-6 6-6 6-5 5-9 9-8 8-9 9-5 5-3 3-5 5-5 5-7 7-9 9-4 4-3 3-9 9-9 9-7 7-3 3-8 8-3 3-7 7-7 5-2 2-5 5-8 8-5 5-4 4-9 9-3 4-8 8-7 4-6 6-7 1-4 6-1",
		answers:  []string{"1-5"},
		explain:  try.escape,
	},
	{
		Slug:     "no-safe-square",
		Strategy: true,
		moves:    "8-5 5-8 8-2 2-2 2-5 5-3 3-5 5-9 9-5 5-7 7-3 3-6 6-5 1-3 3-2 2-3 3-8 8-6 6-3 1-7 7-5 7-2 2-7 7-7 7-4 4-5 6-1 1-5 9-2 2-1 7-8 8-8 8-3 4-1 6-2 9-4",
		answers:  []string{"4-7"},
		explain:  try.escape,
	},
}
