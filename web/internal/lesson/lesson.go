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
	// Slug names the lesson in its address, and in the catalogue.
	Slug string
	// Strategy is set for lessons that go beyond the rules.
	Strategy bool

	setup, moves string
	// answers are the right moves.
	answers []string
	// explain says what is wrong with any other legal move.
	explain func(try) *engine.Message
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

// Try plays a move. fault explains a wrong one and is nil for a right one. The
// error says why a move is illegal.
func (l Lesson) Try(m engine.Move) (after game.History, fault *engine.Message, err error) {
	start := l.Start()
	if after, err = start.Play(m); err != nil || slices.Contains(l.answers, start.Last().FormatMove(m)) {
		return after, nil, err
	}
	t := try{after: after.Last().(ultimate.Position)}
	t.board, t.square = ultimate.Split(m.To)
	return after, l.explain(t), nil
}

// Find returns the place in [All] of the lesson with a slug. Without a slug it is the
// first that is not solved, or the very first once all are.
func Find(slug string, solved []string) (index int, found bool) {
	if slug == "" {
		return max(0, slices.IndexFunc(lessons, func(l Lesson) bool { return !slices.Contains(solved, l.Slug) })), true
	}
	index = slices.IndexFunc(lessons, func(l Lesson) bool { return l.Slug == slug })
	return index, index >= 0
}
