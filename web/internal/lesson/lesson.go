// Package lesson holds the course: lessons that are each learned by making a few moves.
package lesson

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/engine/variant"
)

// A Chapter names a run of lessons in the catalogue.
type Chapter string

// The chapters.
const (
	Rules   Chapter = "rules"
	Boards  Chapter = "boards"
	Endings Chapter = "endings"
)

// A Lesson is an idea, and a position in which X must use it.
type Lesson struct {
	// Slug names the lesson in its address, in the catalogue and in lists of those solved.
	Slug    string
	Chapter Chapter

	// teaches holds the kinds of mistake for which a review points here.
	teaches []review.Idea
	// variant is empty for the default.
	variant, setup, moves string
	// steps are those that remain.
	steps []step
}

// A step is one move of the learner's.
type step struct {
	// answers are the right moves. A step with a reply has only one.
	answers []string
	// explain says what is wrong with any other legal move.
	explain func(try) *engine.Message
	// reply is O's answer, which leads to the next step.
	reply string
}

// All returns the lessons in order.
func All() []Lesson { return slices.Clone(lessons) }

// Teaching returns the lesson that fits a kind of mistake, if there is one.
func Teaching(idea review.Idea) (Lesson, bool) {
	for _, l := range lessons {
		if slices.Contains(l.teaches, idea) {
			return l, true
		}
	}
	return Lesson{}, false
}

// Steps returns how many moves the learner has to make.
func (l Lesson) Steps() int { return len(l.steps) }

// After returns what remains of the lesson after so many right moves, fewer than [Lesson.Steps].
func (l Lesson) After(done int) Lesson {
	for _, s := range l.steps[:done] {
		l.moves += " " + s.answers[0] + " " + s.reply
	}
	l.steps = l.steps[done:]
	return l
}

// Start returns the moves that lead to the lesson's position.
func (l Lesson) Start() game.History {
	var h game.History
	v, err := variant.Lookup(cmp.Or(l.variant, variant.Default().ID))
	if err == nil {
		h, err = game.Replay(v, l.setup, l.moves)
	}
	if err != nil {
		panic(fmt.Sprintf("lesson %s: %v", l.Slug, err))
	}
	return h
}

// Answer returns a right first move.
func (l Lesson) Answer() engine.Move {
	m, _ := l.Start().Last().ParseMove(l.steps[0].answers[0]) // the tests play every answer
	return m
}

// Try plays a first move. fault explains a wrong one and is nil for a right one. The
// error says why a move is illegal.
func (l Lesson) Try(m engine.Move) (after game.History, fault *engine.Message, err error) {
	start, first := l.Start(), l.steps[0]
	if after, err = start.Play(m); err != nil || slices.Contains(first.answers, start.Last().FormatMove(m)) {
		return after, nil, err
	}
	return after, first.explain(newTry(start.Last(), m, after.Last())), nil
}

// Find returns the place in [All] of the lesson with a slug. Without a slug it is
// the first that is not solved, and there is none once the course is finished.
func Find(slug string, solved []string) (index int, found bool) {
	index = slices.IndexFunc(lessons, func(l Lesson) bool {
		return l.Slug == slug || slug == "" && !slices.Contains(solved, l.Slug)
	})
	return index, index >= 0
}
