package puzzle

import (
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/forced"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

// A Verdict is how an attempt stands.
type Verdict uint8

// The verdicts. The last three follow a wrong move and the answer to it, and
// say what is proven of the position.
const (
	Open Verdict = iota
	Solved
	// Drawn means that the win is gone, and best play draws.
	Drawn
	// Lost means that the opponent has won or can force a win.
	Lost
	// TooSlow means that no win can be forced in the moves that are left.
	TooSlow
)

// An Attempt is a puzzle part of the way through. It is immutable.
type Attempt struct {
	// History starts at the puzzle's position, and holds the opponent's answers too.
	History game.History
	Verdict Verdict

	puzzle Puzzle
}

// Begin returns an attempt with no move made.
func (p Puzzle) Begin() Attempt {
	h, _ := game.Replay(variant.Default(), p.Position.String(), "") // a position reads back
	return Attempt{History: h, puzzle: p}
}

// Left returns how many moves the solver may still make.
func (a Attempt) Left() int { return max(a.puzzle.WinIn, 1) - (a.History.Len()+1)/2 }

func (a Attempt) board() bitboard.Board { return bitboard.Of(a.History.Last().(ultimate.Position)) }

// Play makes the solver's move and the opponent's answer: the stiffest defence
// to a right move, or the refutation of a wrong one. Any move that still wins in
// time is right. The error says why a move is illegal.
func (a Attempt) Play(m engine.Move) (Attempt, error) {
	if a.Verdict != Open {
		return a, engine.NewMessage("attempt-over", "this attempt is over")
	}
	h, err := a.History.Play(m)
	if err != nil {
		return a, err
	}
	a.History = h
	if h.Len() == 1 && a.puzzle.solution != "" && h.Notation(0) != a.puzzle.solution {
		return a.refuteFirstMove()
	}
	b := a.board()
	var answer bitboard.Move
	switch {
	case b.Lost() || a.puzzle.WinIn == 0:
		a.Verdict = Solved
		return a, nil
	case b.Over():
		a.Verdict = Drawn
		return a, nil
	default:
		answer, a.Verdict = defend(&b, a.Left())
	}
	a.History, err = h.Play(answer.Public(h.Last().Turn()))
	return a, err
}

func (a Attempt) refuteFirstMove() (Attempt, error) {
	_, rest, _ := strings.Cut(" "+a.puzzle.refutations, " "+a.History.Notation(0))
	refutation, _, _ := strings.Cut(rest, " ")
	answer, drawn := strings.CutPrefix(refutation, "=")
	if a.Verdict = Lost; drawn {
		a.Verdict = Drawn
	}
	var err error
	a.History, err = game.Replay(variant.Default(), a.History.Setup(), a.History.String()+" "+strings.TrimPrefix(answer, "<"))
	return a, err
}

// counterattack is how many moves ahead the defender looks for a win of its own.
const counterattack = 3

// defend returns the defender's own quickest win, or else the answer that puts
// off the solver's for longest.
func defend(b *bitboard.Board, left int) (bitboard.Move, Verdict) {
	var s forced.Search
	if moves := s.Shortest(b, counterattack); moves > 0 {
		return winningMove(b, moves), Lost
	}
	best, longest := bitboard.NoMove, 0
	for _, m := range b.AppendMoves(nil) {
		next := b.After(m)
		// An escape is looked at a little further, so as not to show a mere delay.
		length := s.Shortest(&next, left)
		if length == 0 {
			further := forced.Search{Limit: 3000}
			for length = left + 1; length < left+4 && !further.Wins(&next, length); {
				length++
			}
		}
		if length > longest {
			best, longest = m, length
		}
	}
	if longest > left {
		return best, TooSlow
	}
	return best, Open
}

// winningMove returns a move that forces a win in so many moves, if there is one.
func winningMove(b *bitboard.Board, moves int) bitboard.Move {
	for _, m := range b.AppendMoves(nil) {
		if next := b.After(m); new(forced.Search).Loses(&next, moves-1) {
			return m
		}
	}
	return bitboard.NoMove
}

// Hint returns a right move in an attempt that is open.
func (a Attempt) Hint() engine.Move {
	p := a.History.Last()
	if a.History.Len() == 0 && a.puzzle.solution != "" {
		m, _ := p.ParseMove(a.puzzle.solution) // the tests play every solution
		return m
	}
	b := a.board()
	return winningMove(&b, new(forced.Search).Shortest(&b, a.Left())).Public(p.Turn())
}
