package lesson

import (
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/review"
)

// The catalogue has each lesson's title, idea, task and moral under its slug, and
// for a lesson of several moves a prompt for each after the first.
var lessons = slices.Concat(chapter(Rules, rules), chapter(Boards, boards), chapter(Endings, endings))

func chapter(c Chapter, lessons []Lesson) []Lesson {
	for i := range lessons {
		lessons[i].Chapter = c
	}
	return lessons
}

// oneMove is the steps of a lesson that has one.
func oneMove(explain func(try) *engine.Message, answers ...string) []step {
	return []step{{answers: answers, explain: explain}}
}

// always explains every wrong move in the same way.
func always(m *engine.Message) func(try) *engine.Message {
	return func(try) *engine.Message { return m }
}

// giftOr explains a wrong move by what it gives away, and failing that by m.
func giftOr(m *engine.Message) func(try) *engine.Message {
	return func(t try) *engine.Message {
		if gift := t.gift(); gift != nil {
			return gift
		}
		return m
	}
}

// byBoardWon has one explanation for a wrong move that wins a board, and one for the rest.
func byBoardWon(won, otherwise func(try) *engine.Message) func(try) *engine.Message {
	return func(t try) *engine.Message {
		if t.wonBoard() {
			return won(t)
		}
		return otherwise(t)
	}
}

var noBoardWon = always(fault("no-board-won"))

var rules = []Lesson{
	{
		Slug: "sending",
		steps: oneMove(func(t try) *engine.Message {
			return fault("not-top-right", "square", anySquare(t.square), "board", theBoard(t.square))
		}, "5-3", "1-3", "2-3", "3-3", "4-3", "6-3", "7-3", "8-3", "9-3"),
	},
	{
		Slug:  "being-sent",
		moves: "5-5 5-3",
		steps: oneMove(func(t try) *engine.Message {
			return fault("not-bottom-left", "square", anySquare(t.square), "board", theBoard(t.square))
		}, "3-7"),
	},
	{
		Slug:  "winning-a-board",
		moves: "5-1 1-5 5-5 5-3 3-2 2-5",
		steps: oneMove(always(fault("no-three-in-a-row")), "5-9"),
	},
	{
		Slug:  "free-moves",
		moves: "3-7 7-5 5-7 7-3 3-9 9-9 9-7 7-7",
		steps: oneMove(always(fault("allowed-but-no-board")), "3-8"),
	},
	{
		Slug:  "drawn-boards",
		setup: "ooox...x./x.o.o.o.x/oxoxxoxo./........./....x..../........./x..xo.x../........./......... o 5",
		moves: "5-1",
		steps: oneMove(giftOr(fault("row-still-open")), "3-9"),
	},
	{
		Slug:    "winning-the-game",
		teaches: []review.Idea{review.MissedWin},
		setup:   "ooo.x..../xx..o..../x.o.x...x/..o...o../.x.ox..xo/o..o..o.x/x.....x.o/....x..../.......x. o 8",
		moves:   "8-1",
		steps:   oneMove(byBoardWon(always(fault("board-out-of-line")), always(fault("no-board-in-line"))), "7-4"),
	},
	{
		Slug: "notation",
		steps: []step{
			{[]string{"5-3"}, try.spelt, "3-7"},
			{[]string{"7-1"}, try.spelt, "1-9"},
			{[]string{"9-2"}, try.spelt, ""},
		},
	},
}

var boards = []Lesson{
	{
		Slug:    "where-not-to-send",
		teaches: []review.Idea{review.GaveBoard},
		moves:   "7-3 3-2 2-7 7-7 7-4 4-7 7-9 9-5 5-7 7-5 5-6 6-7 7-6 6-1 1-5 5-8 8-5 5-5 5-9 9-8 8-3 3-7 6-2 2-3 3-6 6-3 3-8 8-7 4-3 3-4 4-5 5-3",
		steps:   oneMove(try.gift, "3-1"),
	},
	{
		Slug:    "no-free-moves",
		teaches: []review.Idea{review.FreeMove},
		moves:   "9-2 2-6 6-9 9-8 8-2 2-9 9-6 6-8 8-8 8-7 7-1 1-1 1-7 7-6 6-2 2-8 8-5 5-8 7-7 7-2 2-7 7-9 9-7 7-4 4-9 9-1 1-8 5-9 9-5 5-7",
		steps:   oneMove(try.gift, "7-3"),
	},
	{
		Slug:    "the-centre",
		teaches: []review.Idea{review.KeyBoard},
		moves:   "5-2 2-4 4-8 8-4 4-5 5-4 4-2 2-6 6-3 3-2 2-2 2-5 5-5 5-6 6-7 7-4",
		steps:   oneMove(byBoardWon(always(fault("only-a-side-board")), noBoardWon), "5-8"),
	},
	{
		Slug:    "two-in-a-row",
		teaches: []review.Idea{review.TwoInARow},
		moves:   "9-1 1-4 4-1 1-6 6-8 8-3 3-1 1-9 9-3 3-4 4-7 7-6 6-2 2-4 4-4 2-1 1-3 3-9 9-4 2-7 7-7 7-3",
		steps:   oneMove(giftOr(fault("no-two-in-a-row")), "3-3"),
	},
	{
		Slug:    "blocking",
		teaches: []review.Idea{review.Block},
		moves:   "7-5 5-5 5-9 9-2 2-5 5-7 7-8 8-5",
		steps:   oneMove(always(fault("two-not-blocked")), "5-3"),
	},
	{
		Slug:    "forcing-a-board",
		teaches: []review.Idea{review.MissedBoard},
		moves:   "9-1 1-8 8-4 4-8 8-1 1-5 5-2 2-8 8-9 9-9 9-4 4-7 7-4 4-9 9-7 7-6 6-5 5-5 5-3 3-6 6-9 1-2 2-2 2-1 7-7 7-3",
		steps: []step{
			{[]string{"3-5"}, try.safeAnswer, "5-7"},
			{[]string{"7-1"}, noBoardWon, ""},
		},
	},
	{
		Slug:    "looking-ahead",
		teaches: []review.Idea{review.LostBoard},
		moves:   "3-5 5-4 4-3 3-7 7-9 9-2 2-6 6-6 6-4 4-2 2-9 9-3 3-8 8-2 2-8 8-8 8-4 4-8 8-1 1-3 3-2 2-2 2-7 7-7 7-5 5-5 5-3 7-4",
		steps:   oneMove(try.trap, "4-6"),
	},
}

var endings = []Lesson{
	{
		Slug:    "lines-of-boards",
		teaches: []review.Idea{review.LineOfBoards},
		moves:   "5-5 5-3 3-8 8-2 2-8 8-1 1-5 5-1 1-9 9-9 9-1 1-3 3-9 9-8 8-5 5-2 2-9 9-7 7-1 1-2 2-7 7-5",
		steps:   oneMove(byBoardWon(always(fault("diagonal-still-open")), noBoardWon), "1-1"),
	},
	{
		Slug:    "boards-to-leave",
		teaches: []review.Idea{review.CostlyBoard},
		moves:   "3-1 1-3 3-5 5-2 2-3 3-9 9-5 5-3 3-3 3-8 8-5 5-7 7-9 9-4 4-6 6-8 8-4 4-2 2-5 5-5 7-7 7-3 3-2 2-2 2-1 1-5 9-1 1-9 9-9 7-1 1-6 6-2 2-7 7-2 4-1 1-1 4-4 4-8",
		steps:   oneMove(byBoardWon(always(fault("idle-board-won")), try.gift), "8-8"),
	},
	{
		Slug:    "the-losing-board",
		teaches: []review.Idea{review.GaveGame},
		moves:   "3-8 8-1 1-3 3-9 9-8 8-7 7-5 5-4 4-8 8-4 4-7 7-9 9-2 2-9 9-5 5-6 6-4 4-3 3-1 1-9 6-6 6-2 2-8 2-6 6-5 5-5 4-9 7-8 1-7 7-1",
		steps:   oneMove(try.gift, "1-1"),
	},
	{
		Slug:    "forks",
		teaches: []review.Idea{review.Fork},
		variant: "classic",
		moves:   "1 9 3 2",
		steps: []step{
			{[]string{"7"}, always(fault("no-fork")), "5"},
			{[]string{"4"}, always(fault("other-threat-stands")), ""},
		},
	},
	{
		Slug:  "tempo",
		moves: "7-5 5-6 6-6 6-5 5-9 9-8 8-9 9-5 5-3 3-5 5-5 5-7 7-9 9-4 4-3 3-9 9-9 9-7 7-3 3-8 8-3 3-7 7-7 5-2 2-5 5-8 8-5 5-4 4-9 9-3 4-8 8-7 4-6 6-7 1-4 6-1",
		steps: oneMove(try.escape, "1-5"),
	},
	{
		Slug:    "no-safe-square",
		teaches: []review.Idea{review.NoSafeSquare},
		moves:   "8-5 5-8 8-2 2-2 2-5 5-3 3-5 5-9 9-5 5-7 7-3 3-6 6-5 1-3 3-2 2-3 3-8 8-6 6-3 1-7 7-5 7-2 2-7 7-7 7-4 4-5 6-1 1-5 9-2 2-1 7-8 8-8 8-3 4-1 6-2 9-4",
		steps:   oneMove(try.escape, "4-7"),
	},
	{
		Slug:    "counting-boards",
		teaches: []review.Idea{review.BoardCount},
		variant: "ultimate-count",
		setup:   ".x.xx..x./o.x.xoxo./..ox.ox.o/.xxoooo../.oo.xo.xx/o.x..xo.x/xxx...oo./ooo..xox./oo..x.x.. o 5",
		moves:   "5-1",
		steps:   oneMove(always(fault("last-board-lost")), "9-3"),
	},
	{
		Slug:  "win-in-three",
		moves: "7-6 6-4 4-2 2-5 5-7 7-7 7-9 9-7 7-5 5-3 3-8 8-6 6-3 3-9 9-9 9-3 3-2 2-6 6-8 8-4 4-8 8-5 5-9 9-5 5-8 2-4 4-5 7-3 3-5 7-1",
		steps: []step{
			{[]string{"1-1"}, giftOr(fault("no-forced-win")), "1-6"},
			{[]string{"6-1"}, try.escape, "1-2"},
			{[]string{"6-2", "7-4"}, always(fault("no-board-in-line")), ""},
		},
	},
}
