package ultimate

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/bitboard"
)

// A Rule says how a game ends in which every board is closed and nobody has three
// in a row. The notation does not show it.
type Rule uint8

const (
	// Standard calls the game a draw.
	Standard = Rule(bitboard.Standard)
	// MostBoards gives it to the side that has won more boards, if one has.
	MostBoards = Rule(bitboard.MostBoards)
)

// Start returns the empty board under r.
func (r Rule) Start() Position { return Position{bitboard.Board{Rule: bitboard.Rule(r)}} }

// ParsePosition is [ParsePosition] for a game under r.
func (r Rule) ParsePosition(text string) (Position, error) {
	p, err := ParsePosition(text)
	p.board.Rule = bitboard.Rule(r)
	return p, err
}

// NewEngine is [NewEngine] for positions under r. Each rule has shared tables of its own.
func (r Rule) NewEngine() engine.Engine { return &player{rule: r} }

// Rule returns the rule that p is played under.
func (p Position) Rule() Rule { return Rule(p.board.Rule) }

// BoardsWon returns how many small boards a side has won.
func (p Position) BoardsWon(side engine.Side) int { return p.board.Won[side].Count() }
