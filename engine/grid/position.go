package grid

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
)

// A Position is a state of one of the games. The zero value is the empty board
// of Classic. Positions of a game that have the same notation are equal under
// ==, except in Morris, where a position also holds the way it was reached.
type Position struct {
	marks   [2]squareSet // X, then O
	game    Game
	turn    engine.Side
	outcome engine.Outcome
	earlier *history
}

func (p Position) rules() *rules { return &rulebook[p.game] }

// Size returns the number of squares along a side of the board.
func (p Position) Size() int { return p.rules().size }

func (p Position) area() int { return p.Size() * p.Size() }

func (p Position) onBoard(s engine.Square) bool { return 0 <= s && int(s) < p.area() }

func (p Position) filled() int { return p.marks[0].count() + p.marks[1].count() }

// moving reports whether the side to move has placed all its pieces.
func (p Position) moving() bool {
	pieces := p.rules().pieces
	return pieces > 0 && p.marks[p.turn].count() == pieces
}

// Turn returns the side to move.
func (p Position) Turn() engine.Side { return p.turn }

// Outcome returns the result of the game.
func (p Position) Outcome() engine.Outcome { return p.outcome }

// At returns what a square holds.
func (p Position) At(s engine.Square) engine.Mark {
	switch {
	case !p.onBoard(s):
		return engine.Empty
	case p.marks[0].has(s):
		return engine.X
	case p.marks[1].has(s):
		return engine.O
	}
	return engine.Empty
}

// Moves returns the legal moves ordered by origin, then square, then mark.
func (p Position) Moves() []engine.Move {
	if p.outcome != engine.Ongoing {
		return nil
	}
	origins, marks := []engine.Square{engine.NoSquare}, []engine.Mark{p.turn.Mark()}
	if p.moving() {
		origins = origins[:0]
		for from := range p.marks[p.turn].all() {
			origins = append(origins, from)
		}
	}
	if p.rules().eitherMark {
		marks = []engine.Mark{engine.X, engine.O}
	}
	moves := make([]engine.Move, 0, len(origins)*len(marks)*(p.area()-p.filled()))
	for _, from := range origins {
		for to := range engine.Square(p.area()) {
			if p.At(to) != engine.Empty {
				continue
			}
			for _, mark := range marks {
				moves = append(moves, engine.Move{From: from, To: to, Mark: mark})
			}
		}
	}
	return moves
}

// Play returns the [Position] after a move, or an error worded for the player
// who tried it.
func (p Position) Play(m engine.Move) (engine.Position, error) {
	if err := p.check(m); err != nil {
		return nil, err
	}
	return p.after(m), nil
}

func (p Position) check(m engine.Move) error {
	own, places := p.turn.Mark(), m.From == engine.NoSquare
	switch {
	case p.outcome != engine.Ongoing:
		return engine.ErrGameOver
	case !p.onBoard(m.To), !places && !p.onBoard(m.From):
		return phrase.OffBoard
	case m.Mark != engine.X && m.Mark != engine.O:
		return engine.NewMessage("not-a-mark", "the mark must be X or O")
	case m.Mark != own && !p.rules().eitherMark:
		return phrase.TurnOf(own)
	case !places && p.rules().pieces == 0:
		return phrase.MarksStay
	case !places && !p.moving():
		return engine.NewMessage("place-first", "place all three of your pieces before you move one")
	case places && p.moving():
		return engine.NewMessage("all-placed", "all three of your pieces are placed, so move one to an empty square")
	case !places && p.At(m.From) == engine.Empty:
		return engine.NewMessage("no-piece", "there is no piece to move on that square")
	case !places && p.At(m.From) != own:
		return engine.NewMessage("not-your-piece", "that piece is %v's: move one of your own", "mark", p.At(m.From))
	case m.From == m.To:
		return engine.NewMessage("piece-stays", "the piece must move to another square")
	case p.At(m.To) != engine.Empty:
		return phrase.Taken
	}
	return nil
}

// after returns the position after a legal move.
func (p Position) after(m engine.Move) Position {
	marks := &p.marks[m.Mark-engine.X]
	if m.From != engine.NoSquare {
		p.earlier = &history{p.key(), p.earlier}
		marks.toggle(m.From)
	}
	marks.toggle(m.To)
	p.turn = p.turn.Other()
	p.outcome = p.judge(p.lineThrough(m.To) != nil)
	return p
}

// judge returns the outcome, given whether the last move completed a line.
func (p Position) judge(line bool) engine.Outcome {
	switch {
	case line && p.rules().lineLoses:
		return p.turn.Wins()
	case line:
		return p.turn.Other().Wins()
	case p.filled() == p.area(), p.earlier.count(p.key()) == 2:
		return engine.Draw
	}
	return engine.Ongoing
}
