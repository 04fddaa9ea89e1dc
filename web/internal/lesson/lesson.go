// Package lesson holds the lessons of Ultimate, each learned by making one move.
package lesson

import (
	"fmt"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

// A Lesson is an idea, and a position in which X must use it.
type Lesson struct {
	// Slug names the lesson in its address.
	Slug, Title string
	// Strategy is set for lessons that go beyond the rules.
	Strategy bool
	// Idea is taught before the Task is set, and Moral after it is done.
	Idea, Task, Moral string

	setup, moves string
	// answers are the right moves.
	answers []string
	// explain says what is wrong with any other legal move.
	explain func(try) string
}

// All returns the lessons in order.
func All() []Lesson { return slices.Clone(lessons) }

// Start returns the moves that lead to the lesson's position.
func (l Lesson) Start() game.History {
	h, err := game.Replay(variant.Default(), l.setup, l.moves)
	if err != nil {
		panic(fmt.Sprintf("lesson %s: %v", l.Slug, err))
	}
	return h
}

// Answer returns a right move.
func (l Lesson) Answer() engine.Move {
	m, _ := l.Start().Last().ParseMove(l.answers[0]) // the tests play every answer
	return m
}

// Try plays a move. fault explains a wrong one and is empty for a right one. The
// error says why a move is illegal.
func (l Lesson) Try(m engine.Move) (after game.History, fault string, err error) {
	start := l.Start()
	if after, err = start.Play(m); err != nil || slices.Contains(l.answers, start.Last().FormatMove(m)) {
		return after, "", err
	}
	t := try{after: after.Last().(ultimate.Position)}
	t.board, t.square = ultimate.Split(m.To)
	return after, l.explain(t), nil
}

// A try is a move by X, and the position that it leaves to O.
type try struct {
	board, square int
	after         ultimate.Position
}

func (t try) wonBoard() bool { return t.after.Board(t.board) == engine.FirstWins }

// sends says where the move sends O.
func (t try) sends() string {
	if board, ok := t.after.Required(); ok {
		return "sends O to the " + ultimate.PlaceName(board) + " board"
	}
	return "points at a closed board and gives O a free move"
}

// gift says what O can win at once after the move, and is empty if nothing.
func (t try) gift() string {
	gift := ""
	for _, m := range t.after.Moves() {
		next, _ := t.after.Play(m)
		board, _ := ultimate.Split(m.To)
		_, required := t.after.Required()
		switch {
		case next.Outcome() == engine.SecondWins:
			return "That " + t.sends() + ", and O wins the game."
		case next.(ultimate.Position).Board(board) != engine.SecondWins:
		case required:
			gift = "That " + t.sends() + ", where O has two in a row and can win it."
		default:
			gift = "That " + t.sends() + ", so O can win the " + ultimate.PlaceName(board) + " board."
		}
	}
	return gift
}

// escape names an answer by O after which X cannot win at once.
func (t try) escape() string {
	for _, m := range t.after.Moves() {
		if next, _ := t.after.Play(m); next.Outcome() == engine.SecondWins {
			return t.gift()
		}
	}
	for _, m := range t.after.Moves() {
		next, _ := t.after.Play(m)
		if !slices.ContainsFunc(next.Moves(), func(m engine.Move) bool {
			last, _ := next.Play(m)
			return last.Outcome() == engine.FirstWins
		}) {
			return "That " + t.sends() + ". O answers " + t.after.FormatMove(m) + ", and you have no winning move."
		}
	}
	return ""
}
