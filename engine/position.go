// Package engine is the vocabulary that every variant shares: positions and
// moves, and the players and analysers that choose between them.
package engine

// ErrGameOver reports a move, or a search for one, in a finished game.
var ErrGameOver error = NewMessage("game-over", "the game is over")

// A Side is one of the two players. It is not a [Mark]: in some variants either
// side may place either mark.
type Side uint8

// The sides, in the order they move.
const (
	First Side = iota
	Second
)

// Other returns the opponent of s.
func (s Side) Other() Side { return s ^ 1 }

// Mark returns the mark that s places in variants where each side has its own.
func (s Side) Mark() Mark { return X + Mark(s) }

// Wins returns the outcome in which s has won.
func (s Side) Wins() Outcome { return FirstWins + Outcome(s) }

// A Mark is what a square holds.
type Mark uint8

// The marks.
const (
	Empty Mark = iota
	X
	O
)

// String returns "X", "O" or "empty".
func (m Mark) String() string { return [...]string{"empty", "X", "O"}[m] }

// An Outcome is how a game, or one small board of Ultimate, stands.
type Outcome uint8

// The outcomes.
const (
	Ongoing Outcome = iota
	FirstWins
	SecondWins
	Draw
)

// Winner returns the side that has won, if one has.
func (o Outcome) Winner() (Side, bool) {
	if o == SecondWins {
		return Second, true
	}
	return First, o == FirstWins
}

// String returns the outcome as records write it: "*", "1-0", "0-1" or "½-½".
func (o Outcome) String() string { return [...]string{"*", "1-0", "0-1", "½-½"}[o] }

// A Square is a place on the board, counted from 0. Flat boards count in
// reading order. Ultimate counts board*9 + square, both in reading order.
type Square int16

// NoSquare is the origin of a move that places a new mark.
const NoSquare Square = -1

// A Move puts Mark on To, taking it off From unless that is [NoSquare].
type Move struct {
	From, To Square
	Mark     Mark
}

// Place returns the move that puts a new mark on a square.
func Place(to Square, mark Mark) Move { return Move{From: NoSquare, To: to, Mark: mark} }

// A Position is an immutable state of a game, safe for concurrent use.
type Position interface {
	// Turn returns the side to move. It keeps alternating after the last move.
	Turn() Side
	// Outcome returns the result by the rules of the board.
	Outcome() Outcome
	// At returns what a square of the board holds.
	At(Square) Mark
	// Moves returns the legal moves in a fixed order: none once the game is over.
	Moves() []Move
	// Play returns the position after any move, or an error that tells a player
	// why the move is illegal: [ErrGameOver] once the game has ended.
	Play(Move) (Position, error)
	// ParseMove reads a move for the side to move. Legality is for Play to judge.
	ParseMove(string) (Move, error)
	// FormatMove writes a move, legal or not, in the variant's notation.
	FormatMove(Move) string
	// String writes the position in the variant's notation.
	String() string
}
