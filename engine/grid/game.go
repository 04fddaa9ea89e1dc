// Package grid is the games played on one flat board, from Classic to Gomoku:
// their rules, their notation and the engines that play them.
package grid

// A Game is one set of rules. Only the constants below are valid.
type Game uint8

// The games. X, or the first player, starts, and a full board without a line is
// a draw.
const (
	// Classic is three in a row on 3×3.
	Classic Game = iota
	// Misere is Classic in which completing a line loses.
	Misere
	// Wild is Classic in which either side places either mark, and whoever
	// completes a line wins.
	Wild
	// Morris is Classic with three pieces each. Once they are placed, a move
	// takes one to any empty square. The same position a third time is a draw.
	Morris
	// Grid4 is four in a row on 4×4.
	Grid4
	// Grid5 is four in a row on 5×5.
	Grid5
	// Gomoku is five or more in a row on 15×15.
	Gomoku
)

type rules struct {
	size       int  // squares a side
	run        int  // marks in a row that make a line
	lineLoses  bool // completing a line loses
	eitherMark bool // a side may place X or O
	pieces     int  // marks a side places before it moves them, or 0 for no limit
}

var rulebook = [...]rules{
	Classic: {size: 3, run: 3},
	Misere:  {size: 3, run: 3, lineLoses: true},
	Wild:    {size: 3, run: 3, eitherMark: true},
	Morris:  {size: 3, run: 3, pieces: 3},
	Grid4:   {size: 4, run: 4},
	Grid5:   {size: 5, run: 4},
	Gomoku:  {size: 15, run: 5},
}

// Start returns the empty board.
func (g Game) Start() Position { return Position{game: g} }
