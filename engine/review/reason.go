package review

import (
	"fmt"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

// Every sentence here follows from the rules or from a proven value. None rests
// on an estimate, and where nothing simple holds there is no sentence.

// Reason says what is right with a move graded [Best] in p, or wrong with any
// other, in one or two sentences. It returns "" if no simple reason holds.
func (m Move) Reason(v variant.Variant, p engine.Position) string {
	if m.Grade != Best {
		return fault(v, p, m.Played, m.Best)
	}
	if loses(m.Played) && !loses(m.Best) {
		return "" // nothing is known of the other moves
	}
	return Merit(v, p, m.Played)
}

func fault(v variant.Variant, p engine.Position, played, best engine.Line) string {
	made, madeOK := effectOf(p, played.Moves[0])
	better, betterOK := effectOf(p, best.Moves[0])
	if !madeOK || !betterOK || made.move == better.move || made.winsGame() {
		return ""
	}
	opponent := v.Sides[p.Turn().Other()]
	if better.winsGame() {
		return fmt.Sprintf("It misses %s, which wins the game at once.", better.notation())
	}
	if made.losesGame() {
		return "It completes a line, which loses the game."
	}
	if answer, ok := made.answer(effect.winsGame); ok && !better.allows(effect.winsGame) {
		return fmt.Sprintf("It %s win the game with %s.", lets(made, opponent), answer.notation())
	}
	var sentences []string
	if concession := concession(made, better, played, opponent); concession != "" {
		sentences = append(sentences, concession)
	}
	switch {
	case wins(best) && !played.Value.Proven:
		sentences = append(sentences, fmt.Sprintf("%s would have forced a win%s.", better.notation(), within(best.Value.Plies)))
	case wins(best) && !wins(played):
		sentences = slices.Insert(sentences, 0, fmt.Sprintf("It passes up a forced win%s.", within(best.Value.Plies)))
	case loses(played) && !loses(best):
		sentences = append(sentences, fmt.Sprintf("It lets %s force a win%s.", opponent, within(played.Value.Plies-1)))
	}
	return strings.Join(sentences, " ")
}

// lets words what a move allows, for a verb to follow.
func lets(e effect, opponent string) string {
	after, _ := e.after.(ultimate.Position)
	if board, ok := after.Required(); ok {
		return fmt.Sprintf("sends %s to the %s board, where %[1]s can", opponent, ultimate.PlaceName(board))
	}
	if e.givesFreeMove() {
		return fmt.Sprintf("gives %s a free move, so %[1]s can", opponent)
	}
	return "lets " + opponent
}

// concession names something that the move made gives away and the better one does not.
func concession(made, better effect, played engine.Line, opponent string) string {
	if len(played.Moves) > 1 {
		// Only the engine's own answer counts: a board that it would not take is no reason.
		answer, ok := effectOf(made.after, played.Moves[1])
		sameBoard := func(e effect) bool { return e.winsBoard() && e.board() == answer.board() }
		switch {
		case !ok:
		case answer.winsBoard() && !better.allows(sameBoard) && made.givesFreeMove():
			return fmt.Sprintf("It %s win the %s board with %s.", lets(made, opponent), ultimate.PlaceName(answer.board()), answer.notation())
		case answer.winsBoard() && !better.allows(sameBoard):
			return fmt.Sprintf("It %s win that board with %s.", lets(made, opponent), answer.notation())
		case loses(played) && len(answer.threats()) > 1:
			return fmt.Sprintf("It allows a fork: after %s, %s threatens %s.", answer.notation(), opponent, both(answer))
		}
	}
	switch {
	case made.givesFreeMove() && !better.givesFreeMove():
		return fmt.Sprintf("It gives %s a free move.", opponent)
	case better.winsBoard() && !made.winsBoard():
		return fmt.Sprintf("It passes up the %s board, which %s wins.", ultimate.PlaceName(better.board()), better.notation())
	}
	return ""
}

func both(fork effect) string {
	threats := fork.threats()
	return fmt.Sprintf("both %s and %s", fork.before.FormatMove(threats[0]), fork.before.FormatMove(threats[1]))
}

// within counts the winner's own moves, unless there are too many to follow.
func within(plies int) string {
	switch moves := (plies + 1) / 2; {
	case moves < 2 || moves > 8:
		return ""
	default:
		return fmt.Sprintf(" in %d moves", moves)
	}
}

// Merit says in one short sentence what is good about the first move of the
// best line. It returns "" if no simple reason holds.
func Merit(v variant.Variant, p engine.Position, best engine.Line) string {
	e, ok := effectOf(p, best.Moves[0])
	if !ok {
		return ""
	}
	opponent := v.Sides[p.Turn().Other()]
	others := slices.DeleteFunc(effects(p), func(other effect) bool { return other.move == e.move })
	// only reports whether the move alone is free of a flaw.
	only := func(flawed func(effect) bool) bool {
		return !flawed(e) && !slices.ContainsFunc(others, func(other effect) bool { return !flawed(other) })
	}
	switch {
	case e.winsGame():
		return "It wins the game."
	case len(others) == 0:
		return "It is the only move."
	case wins(best) && len(e.threats()) > 1:
		return fmt.Sprintf("It makes a fork, threatening %s.", both(e))
	case wins(best):
		return fmt.Sprintf("It forces a win%s.", within(best.Value.Plies))
	case only(func(e effect) bool { return e.losesGame() || e.allows(effect.winsGame) }):
		return "Any other move loses at once."
	case loses(best):
		return fmt.Sprintf("%s can force a win whatever is played.", opponent)
	case e.winsBoard():
		return fmt.Sprintf("It wins the %s board.", ultimate.PlaceName(e.board()))
	case only(func(e effect) bool { return e.allows(effect.winsBoard) }):
		return fmt.Sprintf("Any other move lets %s win a board.", opponent)
	case only(effect.givesFreeMove):
		return fmt.Sprintf("Any other move gives %s a free move.", opponent)
	case e.completesBoardLine(p.Turn().Other().Mark()):
		return fmt.Sprintf("It blocks %s's line in the %s board.", opponent, ultimate.PlaceName(e.board()))
	case best.Value.Proven:
		return "It holds the draw."
	}
	if threats := e.threats(); len(threats) > 0 {
		return fmt.Sprintf("It threatens to win with %s.", p.FormatMove(threats[0]))
	}
	return ""
}
