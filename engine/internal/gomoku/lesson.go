package gomoku

import (
	"context"
	"math"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/meter"
)

func unmetered() *meter.Meter { return meter.New(context.Background(), math.MaxInt) }

// A Lesson names the weights that a position and its moves add up, each as
// often as it counts.
type Lesson struct {
	// The position is worth the sum of Plus less that of Minus. Both are empty if
	// the search would not stop to judge it.
	Plus, Minus []int
	// Moves holds the weights of each move that the search would consider, and
	// Played is the index of the one played. It is empty if that is not among
	// them, or if fours settle the matter.
	Moves  [][]int
	Played int
}

// Lessons returns a lesson for each move of an unfinished or won game from start.
func (s *Searcher) Lessons(start engine.Position, moves []engine.Square) []Lesson {
	s.begin(unmetered(), start, treeFours)
	lessons := make([]Lesson, len(moves))
	for i, move := range moves {
		lessons[i] = s.lesson(pointOf(move))
		s.board.play(pointOf(move))
	}
	return lessons
}

func (s *Searcher) lesson(played point) (l Lesson) {
	b := &s.board
	if b.faces(makesFive) > 0 || s.fours(s.chainLimit, true, noPoint).plies > 0 {
		return l
	}
	if b.faces(makesDouble) == 0 {
		l.Plus = []int{tempoTerm}
		for t := makesThree; t < makesDouble; t++ {
			l.Plus = append(l.Plus, countTerm(0, t, b.can(t)), countTerm(1, t, b.faces(t)))
		}
		for at := range b.empty.all() {
			l.Plus = b.cells[at].of(b.turn).appendTerms(l.Plus, movingTerms)
			l.Minus = b.cells[at].of(b.turn.Other()).appendTerms(l.Minus, waitingTerms)
		}
	}
	moves, plies := s.candidates()
	if !moves.has(played) {
		return l
	}
	for at := range moves.all() {
		if at == played {
			l.Played = len(l.Moves)
		}
		cross, reply, follow, rim := b.moveTerms(at, b.threat(b.turn, at), b.threat(b.turn.Other(), at), plies > 0)
		terms := b.cells[at].of(b.turn).appendTerms(append(make([]int, 0, 20), cross, reply, follow, rim), makingTerms)
		l.Moves = append(l.Moves, b.cells[at].of(b.turn.Other()).appendTerms(terms, blockingTerms))
	}
	return l
}
