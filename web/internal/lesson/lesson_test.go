package lesson

import (
	"slices"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

func nextPositions(p engine.Position) []ultimate.Position {
	var all []ultimate.Position
	for _, m := range p.Moves() {
		next, _ := p.Play(m)
		all = append(all, next.(ultimate.Position))
	}
	return all
}

func boards(p ultimate.Position, outcome engine.Outcome) int {
	n := 0
	for board := range 9 {
		if p.Board(board) == outcome {
			n++
		}
	}
	return n
}

type goal func(before, after ultimate.Position) bool

func sendsTo(want int) goal {
	return func(_, after ultimate.Position) bool {
		board, ok := after.Required()
		return ok && board == want
	}
}

func leaves(board int, outcome engine.Outcome) goal {
	return func(_, after ultimate.Position) bool { return after.Board(board) == outcome }
}

func winsNext(_, after ultimate.Position) bool {
	return !slices.ContainsFunc(nextPositions(after), func(answered ultimate.Position) bool {
		return !slices.ContainsFunc(nextPositions(answered), func(p ultimate.Position) bool { return p.Outcome() == engine.FirstWins })
	})
}

// goals restate each task in terms of the rules.
var goals = map[string]goal{
	"sending":         sendsTo(2),
	"being-sent":      sendsTo(6),
	"winning-a-board": leaves(4, engine.FirstWins),
	"free-moves": func(before, after ultimate.Position) bool {
		return boards(after, engine.FirstWins) > boards(before, engine.FirstWins)
	},
	"drawn-boards":     leaves(2, engine.Draw),
	"winning-the-game": func(_, after ultimate.Position) bool { return after.Outcome() == engine.FirstWins },
	"where-not-to-send": func(before, after ultimate.Position) bool {
		return !slices.ContainsFunc(nextPositions(after), func(p ultimate.Position) bool {
			return boards(p, engine.SecondWins) > boards(before, engine.SecondWins)
		})
	},
	"no-free-moves": func(_, after ultimate.Position) bool {
		_, required := after.Required()
		return required
	},
	"the-centre":     leaves(4, engine.FirstWins),
	"tempo":          winsNext,
	"no-safe-square": winsNext,
}

func TestJustTheMovesThatDoTheTaskAreRight(t *testing.T) {
	for _, l := range All() {
		p, right := l.Start().Last().(ultimate.Position), 0
		for _, m := range p.Moves() {
			after, fault, err := l.Try(m)
			if err != nil {
				t.Fatal(err)
			}
			if done := goals[l.Slug](p, after.Last().(ultimate.Position)); done != (fault == nil) {
				t.Errorf("%s: %s does the task: %v; its fault: %v", l.Slug, p.FormatMove(m), done, fault)
			} else if done {
				right++
			}
		}
		if p.Turn() != engine.First || right != len(l.answers) || right == len(p.Moves()) {
			t.Errorf("%s: %d of %v's %d moves are right", l.Slug, right, p.Turn().Mark(), len(p.Moves()))
		}
	}
}

// The positions were chosen for a gap of at least 15 points to the next move.
func TestTheEngineAgreesWithTheStrategy(t *testing.T) {
	e := ultimate.NewEngine()
	for _, l := range All() {
		if !l.Strategy {
			continue
		}
		p := l.Start().Last()
		a, err := e.Analyse(t.Context(), p, engine.Limits{Nodes: 200_000, Lines: 2})
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s: %.2f against %.2f", l.Slug, a.Lines[0].Value.Chance, a.Lines[1].Value.Chance)
		if a.Best() != l.Answer() {
			t.Errorf("%s: the engine prefers %s", l.Slug, p.FormatMove(a.Best()))
		}
	}
}
