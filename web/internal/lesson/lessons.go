package lesson

import (
	"cmp"

	"example.com/uttt/engine/ultimate"
)

func wrongSquare(t try) string {
	return "That is a " + ultimate.PlaceName(t.square) + " square, so it " + t.sends() + "."
}

var lessons = []Lesson{
	{
		Slug:    "sending",
		Title:   "Your square sends them",
		Idea:    "The game is nine small boards. The square you take tells your opponent which board to play in: take a top-left square, and they must play in the top-left board.",
		Task:    "Send O to the top-right board.",
		Moral:   "A top-right square sends O to the top-right board, whichever board it is in.",
		answers: []string{"5-3", "1-3", "2-3", "3-3", "4-3", "6-3", "7-3", "8-3", "9-3"},
		explain: func(t try) string { return wrongSquare(t) + " Look for a top-right square." },
	},
	{
		Slug:    "being-sent",
		Title:   "Play where you are sent",
		Idea:    "The rule binds you too. O has just taken a top-right square, marked with a dot, so you must play in the top-right board. Its free squares are yellow.",
		Task:    "Play there, and send O to the bottom-left board.",
		Moral:   "Every move does two things: it takes a square, and it picks your opponent's board.",
		moves:   "5-5 5-3",
		answers: []string{"3-7"},
		explain: func(t try) string { return wrongSquare(t) + " Look for the bottom-left square." },
	},
	{
		Slug:    "winning-a-board",
		Title:   "Win a board",
		Idea:    "Three of your marks in a row win a small board, across, down or diagonally. It is then yours for good, and nobody can play in it again.",
		Task:    "Win the centre board.",
		Moral:   "The board is yours. Your square still sends O on, here to the bottom-right board.",
		moves:   "5-1 1-5 5-5 5-3 3-2 2-5",
		answers: []string{"5-9"},
		explain: func(try) string {
			return "That does not make three in a row. Your two marks in this board lie on a diagonal."
		},
	},
	{
		Slug:    "free-moves",
		Title:   "Free moves",
		Idea:    "A board that is won or full is closed. If you are sent to one, you may play in any open board instead. O has just sent you to the bottom-left board, which is closed.",
		Task:    "Use your free move to win a board.",
		Moral:   "A free move lets you cash in any two in a row, anywhere.",
		moves:   "3-7 7-5 5-7 7-3 3-9 9-9 9-7 7-7",
		answers: []string{"3-8"},
		explain: func(try) string {
			return "That is allowed, but it wins no board. Look for the board where you have two in a row."
		},
	},
	{
		Slug:    "drawn-boards",
		Title:   "Drawn boards",
		Idea:    "A board that fills up with no line is drawn. It belongs to nobody and blocks both players. O has two boards of the top row, and is one square from the third.",
		Task:    "Spoil O's top row for good.",
		Moral:   "The top-right board is drawn, so no line can ever pass through it.",
		setup:   "ooox...x./x.o.o.o.x/oxoxxoxo./........./....x..../........./x..xo.x../........./......... o 5",
		moves:   "5-1",
		answers: []string{"3-9"},
		explain: func(t try) string {
			return cmp.Or(t.gift(), "The top-right board is still open, and its last square would win O the game.")
		},
	},
	{
		Slug:    "winning-the-game",
		Title:   "Win the game",
		Idea:    "Three small boards in a row win the game. Only a line counts: if nobody has one when the moves run out, it is a draw, whoever has more boards.",
		Task:    "You have a free move. Win the game.",
		Moral:   "Three boards on a diagonal. You now know all the rules.",
		setup:   "ooo.x..../xx..o..../x.o.x...x/..o...o../.x.ox..xo/o..o..o.x/x.....x.o/....x..../.......x. o 8",
		moves:   "8-1",
		answers: []string{"7-4"},
		explain: func(t try) string {
			if t.wonBoard() {
				return "That wins a board, but not one in line with your other two."
			}
			return "That wins no board. Which board is in line with the two that you have?"
		},
	},
	{
		Slug:     "where-not-to-send",
		Title:    "Where not to send them",
		Strategy: true,
		Idea:     "Before you take a square, look at the board it points to. If O has two in a row there with the third square free, you are handing that board over.",
		Task:     "Find the one square that gives O no board.",
		Moral:    "O has nothing in the top-left board. Check where a square leads before you ask what it builds.",
		moves:    "7-3 3-2 2-7 7-7 7-4 4-7 7-9 9-5 5-7 7-5 5-6 6-7 7-6 6-1 1-5 5-8 8-5 5-5 5-9 9-8 8-3 3-7 6-2 2-3 3-6 6-3 3-8 8-7 4-3 3-4 4-5 5-3",
		answers:  []string{"3-1"},
		explain:  try.gift,
	},
	{
		Slug:     "no-free-moves",
		Title:    "Give no free moves",
		Strategy: true,
		Idea:     "A square that points at a closed board lets O choose from the whole game. The more boards are closed, the more of your squares do that.",
		Task:     "Keep O to one board.",
		Moral:    "O must play in the top-right board, which is empty and does O no good.",
		moves:    "9-2 2-6 6-9 9-8 8-2 2-9 9-6 6-8 8-8 8-7 7-1 1-1 1-7 7-6 6-2 2-8 8-5 5-8 7-7 7-2 2-7 7-9 9-7 7-4 4-9 9-1 1-8 5-9 9-5 5-7",
		answers:  []string{"7-3"},
		explain:  try.gift,
	},
	{
		Slug:     "the-centre",
		Title:    "The centre board",
		Strategy: true,
		Idea:     "Boards are not equal. The centre lies on four lines, a corner on three, and a side board on only two. You have a free move, and two boards that you could win.",
		Task:     "Win the board that is worth more.",
		Moral:    "The centre gives you two boards of the middle row, and cuts four of O's lines.",
		moves:    "5-2 2-4 4-8 8-4 4-5 5-4 4-2 2-6 6-3 3-2 2-2 2-5 5-5 5-6 6-7 7-4",
		answers:  []string{"5-8"},
		explain: func(t try) string {
			if t.wonBoard() {
				return "That wins a side board, which lies on two lines. You can win one that lies on four."
			}
			return "That wins no board. Look for two of your marks in a row, with the third square free."
		},
	},
	{
		Slug:     "tempo",
		Title:    "Give up a board for tempo",
		Strategy: true,
		Idea:     "Late in the game, where you play next can matter more than any board. You need only the top-left board, but that takes two more moves there.",
		Task:     "Make two in a row, and force O to send you straight back.",
		Moral:    "O wins the centre with its last square, a top-left one. That sends you back to win the game.",
		moves:    "7-5 5-6 6-6 6-5 5-9 9-8 8-9 9-5 5-3 3-5 5-5 5-7 7-9 9-4 4-3 3-9 9-9 9-7 7-3 3-8 8-3 3-7 7-7 5-2 2-5 5-8 8-5 5-4 4-9 9-3 4-8 8-7 4-6 6-7 1-4 6-1",
		answers:  []string{"1-5"},
		explain:  try.escape,
	},
	{
		Slug:     "no-safe-square",
		Title:    "Leave no safe square",
		Strategy: true,
		Idea:     "You win as soon as you get to play in the bottom-right board. So O must never send you there, nor give you a free move.",
		Task:     "Send O to a board where every square does one or the other.",
		Moral:    "O's three squares point at two closed boards and the bottom-right one. Most games are won this way.",
		moves:    "8-5 5-8 8-2 2-2 2-5 5-3 3-5 5-9 9-5 5-7 7-3 3-6 6-5 1-3 3-2 2-3 3-8 8-6 6-3 1-7 7-5 7-2 2-7 7-7 7-4 4-5 6-1 1-5 9-2 2-1 7-8 8-8 8-3 4-1 6-2 9-4",
		answers:  []string{"4-7"},
		explain:  try.escape,
	},
}
