package review

import (
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// An effect is what one legal move does, by the rules alone.
type effect struct {
	move          engine.Move
	before, after engine.Position
	small         smallBoards
}

// smallBoards is what a move of Ultimate does to them. On a flat board it is zero.
type smallBoards struct {
	exist bool
	// won is set if the move wins the board that it is made in.
	won bool
	// The opponent is either sent to a board or has a free move, unless the game is over.
	sends, frees bool
	sentTo       int
}

// effectOf is the one place that asks which kind of board a game has.
func effectOf(p engine.Position, m engine.Move) (effect, bool) {
	after, err := p.Play(m)
	e := effect{move: m, before: p, after: after}
	if u, ok := after.(ultimate.Position); ok {
		e.small = smallBoards{exist: true, won: u.Board(e.board()) == p.Turn().Wins()}
		e.small.sentTo, e.small.sends = u.Required()
		e.small.frees = !e.small.sends && u.Outcome() == engine.Ongoing
	}
	return e, err == nil
}

// effects returns the effect of every legal move.
func effects(p engine.Position) []effect {
	var all []effect
	for _, m := range p.Moves() {
		if e, ok := effectOf(p, m); ok {
			all = append(all, e)
		}
	}
	return all
}

func (e effect) notation() string { return e.before.FormatMove(e.move) }

func (e effect) winsGame() bool { return e.after.Outcome() == e.before.Turn().Wins() }

func (e effect) losesGame() bool { return e.after.Outcome() == e.after.Turn().Wins() }

// answer returns one of the opponent's moves that passes a test.
func (e effect) answer(test func(effect) bool) (effect, bool) {
	for _, m := range e.after.Moves() {
		if answer, ok := effectOf(e.after, m); ok && test(answer) {
			return answer, true
		}
	}
	return effect{}, false
}

func (e effect) allows(test func(effect) bool) bool {
	_, found := e.answer(test)
	return found
}

// board returns the small board that a move of Ultimate is made in.
func (e effect) board() int {
	board, _ := ultimate.Split(e.move.To)
	return board
}

func (e effect) winsBoard() bool { return e.small.won }

func (e effect) givesFreeMove() bool { return e.small.frees }

// completesBoardLine reports whether the move's square makes three in a row in
// its small board with two of the given mark.
func (e effect) completesBoardLine(mark engine.Mark) bool {
	if !e.small.exist {
		return false
	}
	board, square := ultimate.Split(e.move.To)
	for _, line := range rows {
		if !slices.ContainsFunc(line[:], func(s int) bool { return s != square && e.before.At(ultimate.Square(board, s)) != mark }) {
			return true
		}
	}
	return false
}

// threats returns the moves with which the mover would win on a flat board if
// the opponent could pass. It finds them after two different waiting moves, as
// either may happen to block one. That only works where a move just adds one of
// the mover's own marks; elsewhere it returns none.
func (e effect) threats() []engine.Move {
	waits := e.after.Moves()
	if e.small.exist || slices.ContainsFunc(waits, func(m engine.Move) bool { return m != engine.Place(m.To, e.after.Turn().Mark()) }) {
		return nil
	}
	var threats []engine.Move
	for _, m := range waits[:min(2, len(waits))] {
		wait, _ := effectOf(e.after, m)
		for _, next := range effects(wait.after) {
			if next.winsGame() && !slices.ContainsFunc(threats, func(t engine.Move) bool { return t.To == next.move.To }) {
				threats = append(threats, next.move)
			}
		}
	}
	return threats
}

// fork writes two of the threats of a move that makes more than one.
func (e effect) fork() (one, another string) {
	threats := e.threats()
	return e.before.FormatMove(threats[0]), e.before.FormatMove(threats[1])
}
