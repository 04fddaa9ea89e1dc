package bitboard

import "example.com/uttt/engine"

// A Source is a position of Ultimate as the outside sees it.
type Source interface {
	engine.Position
	Required() (board int, ok bool)
}

// Of returns the board of a position.
func Of(p Source) Board {
	b := Board{Side: uint8(p.Turn())}
	for s := range MaxMoves {
		if mark := p.At(engine.Square(s)); mark != engine.Empty {
			b.Marks[s/9][mark-engine.X] |= Bit(s % 9)
		}
	}
	if board, ok := p.Required(); ok {
		b.Required = Bit(board)
	}
	b.Recount()
	return b
}

// Public returns m as a move of the given side.
func (m Move) Public(side engine.Side) engine.Move {
	return engine.Place(engine.Square(m.Board()*9+m.Square()), side.Mark())
}
