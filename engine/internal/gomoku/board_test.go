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
func crowd(games int, visit func(*Searcher, map[point]engine.Side)) {
	random := rand.New(rand.NewPCG(1, 2))
	s := new(Searcher)
	b := &s.board
	for range games {
		s.begin(unmetered(), emptyPosition{}, treeFours)
		stones, corner := map[point]engine.Side{}, (random.IntN(2)*Size+random.IntN(2))*(Size-8)
		for len(stones) < 60 {
			at := pointOf(engine.Square(corner + random.IntN(8)*Size + random.IntN(8)))
			if b.own(makesFive).has(at) {
				break
			}
			if b.empty.has(at) {
				stones[at] = b.turn
				b.play(at)
				visit(s, stones)
			}
		}
	}
}

// fivesByCounting looks at every five points in a row that include at. It returns
// how many points would complete five after a move there, up to 2, or 3 for a five.
func fivesByCounting(stones map[point]engine.Side, side engine.Side, at point) int {
	completions := map[point]bool{}
	for _, step := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		for start := -reach; start <= 0; start++ {
			own, gap := 0, noPoint
			for i := start; i <= start+reach; i++ {
				row, column := at.row()+i*step[0], at.column()+i*step[1]
				if min(row, column) < 0 || max(row, column) >= Size {
					continue
				}
				if owner, taken := stones[pointAt(row, column)]; i == 0 || taken && owner == side {
					own++
				} else if !taken {
					gap = pointAt(row, column)
				}
			}
			if own == 5 {
				return 3
			}
			if own == 4 && gap != noPoint {
				completions[gap] = true
			}
		}
	}
	return min(len(completions), 2)
}

func TestThreatsAgreeWithCounting(t *testing.T) {
	fives := [threats]int{makesFour: 1, makesFourAndMore: 1, makesFourAndThree: 1, makesDouble: 2, makesFive: 3}
	var met [threats]int
	crowd(12, func(s *Searcher, stones map[point]engine.Side) {
		if len(stones)%5 != 0 {
			return
		}
		b := &s.board
		for side := range engine.Side(2) {
			for at := range b.empty.all() {
				got, want := b.threat(side, at), fivesByCounting(stones, side, at)
				if met[got]++; fives[got] != want || !b.threats[side][got].has(at) || int(b.counts[side][got]) != b.threats[side][got].size() {
					t.Fatalf("point %d for side %d among %v: got threat %d, but %d by counting", at, side, stones, got, want)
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
	crowd(3, func(s *Searcher, stones map[point]engine.Side) {
		b := &s.board
		before, lines := *b.frame, b.lines
		for at := range before.own(makesFour).all() {
			b.play(at)
			if b.undo(); *b.frame != before || b.lines != lines {
				t.Fatalf("point %d among %v leaves a trace", at, stones)
			}
		}
	})
}

// The search's proofs rest on this.
func TestEveryMoveButADefenceLoses(t *testing.T) {
	met := map[int]int{}
	crowd(200, func(s *Searcher, stones map[point]engine.Side) {
		b := &s.board
		if b.can(makesDouble)+b.can(makesFive)+b.faces(makesFive) > 0 {
			return
		}
		defences, plies := s.defences()
		if met[plies]++; plies == 0 {
			return
		}
		for at := range b.empty.all() {
			if defences.has(at) {
				continue
			}
			b.play(at)
			if s.fours((plies-4)/2, false, noPoint).plies == 0 {
				t.Fatalf("point %d among %v holds for more than %d plies", at, stones, plies)
			}
			b.undo()
		}
	})
	if met[4] < 50 || met[6] < 50 || met[8] < 20 || met[10] < 5 {
		t.Errorf("too few threats of some length: %v", met)
	}
}

// Learning is in vain unless it sees the sums that the search does.
func TestLessonsAddUpToTheJudgements(t *testing.T) {
	sum := func(terms []int) (total int) {
		for _, term := range terms {
			total += int(shipped().weights[term])
		}
		return total
	}
	positions, moves := 0, 0
	crowd(5, func(s *Searcher, stones map[point]engine.Side) {
		b := &s.board
		if b.faces(makesFive) > 0 || b.can(makesFive) > 0 {
			return
		}
		candidates, plies := s.candidates()
		at := candidates.first()
		l := s.lesson(at)
		if len(l.Plus) > 0 {
			positions++
			if want := min(max((sum(l.Plus)-sum(l.Minus))/(Unit/logit), -maxEstimate), maxEstimate); b.evaluate() != want {
				t.Fatalf("%v is worth %d, but its lesson %d", stones, b.evaluate(), want)
			}
		}
		if len(l.Moves) > 0 {
			moves++
			if miss := b.urge(at, plies > 0) - sum(l.Moves[l.Played]); miss != 0 {
				t.Fatalf("the urge of point %d among %v is %d off its lesson", at, stones, miss)
			}
		}
	})
	if positions < 50 || moves < 50 {
		t.Errorf("only %d positions and %d moves had lessons", positions, moves)
	}
}
