package review

import (
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

// Reasons says what is right with a move graded [Best] in p, or for any other the
// faults of [Move.Explain]. There are none if no simple reason holds.
func (m Move) Reasons(v variant.Variant, p engine.Position) []*engine.Message {
	if m.Grade != Best {
		return m.Explain(v, p).Faults
	}
	if loses(m.Played) && !loses(m.Best) {
		return nil // nothing is known of the other moves
	}
	return Merits(v, p, m.Played)
}

// Reason returns [Move.Reasons] in English.
func (m Move) Reason(v variant.Variant, p engine.Position) string { return english(m.Reasons(v, p)) }

// Merits says in one short sentence what is good about the first move of the
// best line. There is none if no simple reason holds.
func Merits(v variant.Variant, p engine.Position, best engine.Line) []*engine.Message {
	e, ok := effectOf(p, best.Moves[0])
	if !ok {
		return nil
	}
	return sentences(merit(e, best, opponentIn(v, p)))
}

// Merit returns [Merits] in English.
func Merit(v variant.Variant, p engine.Position, best engine.Line) string {
	return english(Merits(v, p, best))
}

// sentences leaves out those that are nil.
func sentences(all ...*engine.Message) []*engine.Message {
	return slices.DeleteFunc(all, func(m *engine.Message) bool { return m == nil })
}

func english(messages []*engine.Message) string {
	var texts []string
	for _, m := range messages {
		texts = append(texts, m.Error())
	}
	return strings.Join(texts, " ")
}

// opponentIn names the side that is not to move.
func opponentIn(v variant.Variant, p engine.Position) *engine.Message {
	return sideName(v, p.Turn().Other())
}

func sideName(v variant.Variant, side engine.Side) *engine.Message {
	name := v.Sides[side]
	return engine.NewMessage("side-"+strings.ToLower(name), name)
}

// movesToWin counts the winner's own moves, and reports whether a player can use
// the count: it is neither plain to see nor too long to follow.
func movesToWin(plies int) (moves int, worthSaying bool) {
	moves = (plies + 1) / 2
	return moves, 2 <= moves && moves <= 8
}
