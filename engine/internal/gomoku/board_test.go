package gomoku

import (
	"math/rand/v2"
	"testing"

	"example.com/uttt/engine"
)

type emptyPosition struct{ engine.Position }

func (emptyPosition) At(engine.Square) engine.Mark { return engine.Empty }
func (emptyPosition) Turn() engine.Side            { return engine.First }

// crowd plays random games in a corner of the board, where threats come thick
// and meet the edge, and visits each position with the owner of each stone.
func crowd(games int, visit func(*board, map[point]engine.Side)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range games {
		var b board
		b.load(emptyPosition{})
		stones, corner := map[point]engine.Side{}, (random.IntN(2)*Size+random.IntN(2))*(Size-8)
		for len(stones) < 60 {
			at := pointOf(engine.Square(corner + random.IntN(8)*Size + random.IntN(8)))
			if b.own(makesFive).has(at) {
				break
			}
			if b.cells[at].empty {
				stones[at] = b.turn
				b.play(at)
				visit(&b, stones)
			}
		}
	}
}

// threatByCounting looks at every five points in a row that include at.
func threatByCounting(b *board, stones map[point]engine.Side, side engine.Side, at point) threat {
	completions := map[point]bool{}
	for _, step := range steps {
		for start := at - reach*step; start <= at; start += step {
			own, gap := 0, noPoint
			for p := start; p <= start+reach*step; p += step {
				if owner, taken := stones[p]; p == at || taken && owner == side {
					own++
				} else if b.cells[p].empty {
					gap = p
				}
			}
			if own == 5 {
				return makesFive
			}
			if own == 4 && gap != noPoint {
				completions[gap] = true
			}
		}
	}
	return threat(min(len(completions), 2))
}

func TestThreatsAgreeWithCounting(t *testing.T) {
	var met [threats]int
	crowd(8, func(b *board, stones map[point]engine.Side) {
		if len(stones)%5 != 0 {
			return
		}
		for side := range engine.Side(2) {
			for s := range engine.Square(Size * Size) {
				if at := pointOf(s); b.cells[at].empty {
					want := threatByCounting(b, stones, side, at)
					if met[want]++; !b.threats[side][want].has(at) || b.rating(side, at).threat != want {
						t.Fatalf("square %d for side %d among %v: got threat %d, want %d", s, side, stones, b.rating(side, at).threat, want)
					}
				}
			}
		}
	})
	for threat, n := range met {
		if n < 10 {
			t.Errorf("threat %d came up only %d times", threat, n)
		}
	}
}

func TestUndoRestoresTheBoard(t *testing.T) {
	crowd(3, func(b *board, stones map[point]engine.Side) {
		before := *b
		for at := range before.own(makesFour).all() {
			b.play(at)
			if b.undo(at); *b != before {
				t.Fatalf("square %d among %v leaves a trace", at.square(), stones)
			}
		}
	})
}

// The search's proofs rest on this.
func TestEveryMoveButADefenceLoses(t *testing.T) {
	threatened := 0
	crowd(30, func(b *board, stones map[point]engine.Side) {
		if b.other(makesDouble).size == 0 || b.own(makesDouble).size+b.own(makesFive).size+b.other(makesFive).size > 0 {
			return
		}
		threatened++
		defences := b.defences()
		for s := range engine.Square(Size * Size) {
			if at := pointOf(s); b.cells[at].empty && !defences.has(at) {
				b.play(at)
				if b.own(makesDouble).size == 0 || b.other(makesFive).size > 0 {
					t.Fatalf("square %d among %v is a defence too", s, stones)
				}
				b.undo(at)
			}
		}
	})
	if threatened < 50 {
		t.Errorf("only %d positions had a threat", threatened)
	}
}
