package lesson

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/review"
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

// A goal restates a task in terms of the rules.
type goal func(before, after engine.Position) bool

func nested(test func(before, after ultimate.Position) bool) goal {
	return func(before, after engine.Position) bool {
		return test(before.(ultimate.Position), after.(ultimate.Position))
	}
}

func sendsTo(want int) goal {
	return nested(func(_, after ultimate.Position) bool {
		board, ok := after.Required()
		return ok && board == want
	})
}

func leaves(board int, outcome engine.Outcome) goal {
	return nested(func(_, after ultimate.Position) bool { return after.Board(board) == outcome })
}

// marks counts boards and squares from 1, as the notation does.
func marks(board, square int) goal {
	return func(_, after engine.Position) bool { return after.At(ultimate.Square(board-1, square-1)) == engine.X }
}

// forces reports whether X wins within so many plies, whatever O does.
func forces(p engine.Position, plies int) bool {
	if p.Outcome() != engine.Ongoing || plies == 0 {
		return p.Outcome() == engine.FirstWins
	}
	xMoves := p.Turn() == engine.First
	return xMoves == slices.ContainsFunc(p.Moves(), func(m engine.Move) bool {
		next, _ := p.Play(m)
		return forces(next, plies-1) == xMoves
	})
}

func winsIn(moves int) goal {
	return func(_, after engine.Position) bool { return forces(after, 2*moves-2) }
}

func offersBoard(p ultimate.Position) bool {
	return slices.ContainsFunc(nextPositions(p), func(next ultimate.Position) bool { return next.BoardsWon(p.Turn()) > p.BoardsWon(p.Turn()) })
}

// corners reports whether every move in a position offers the other side a board.
func corners(p ultimate.Position) bool {
	return !slices.ContainsFunc(nextPositions(p), func(next ultimate.Position) bool { return !offersBoard(next) })
}

func held(p ultimate.Position) bool {
	_, required := p.Required()
	return required
}

// hasTwo reports whether a side could win a small board with one more mark.
func hasTwo(p ultimate.Position, board int, mark engine.Mark) bool {
	return slices.ContainsFunc([]string{"123", "456", "789", "147", "258", "369", "159", "357"}, func(line string) bool {
		holds := map[engine.Mark]int{}
		for _, digit := range line {
			holds[p.At(ultimate.Square(board, int(digit-'1')))]++
		}
		return holds[mark] == 2 && holds[engine.Empty] == 1
	})
}

var (
	winsBoard = nested(func(before, after ultimate.Position) bool {
		return after.BoardsWon(engine.First) > before.BoardsWon(engine.First)
	})
	givesNoBoard = nested(func(_, after ultimate.Position) bool { return !offersBoard(after) })
)

// goals has one for each step of each lesson.
var goals = map[string][]goal{
	"sending":          {sendsTo(2)},
	"being-sent":       {sendsTo(6)},
	"winning-a-board":  {leaves(4, engine.FirstWins)},
	"free-moves":       {winsBoard},
	"drawn-boards":     {leaves(2, engine.Draw)},
	"winning-the-game": {winsIn(1)},
	"notation":         {marks(5, 3), marks(7, 1), marks(9, 2)},

	"where-not-to-send": {givesNoBoard},
	"no-free-moves":     {nested(func(_, after ultimate.Position) bool { return held(after) })},
	"the-centre":        {leaves(4, engine.FirstWins)},
	"two-in-a-row": {nested(func(before, after ultimate.Position) bool {
		return !hasTwo(before, 2, engine.X) && hasTwo(after, 2, engine.X) && held(after) && !offersBoard(after)
	})},
	"blocking": {nested(func(before, after ultimate.Position) bool {
		return hasTwo(before, 4, engine.O) && !hasTwo(after, 4, engine.O)
	})},
	"forcing-a-board": {nested(func(_, after ultimate.Position) bool { return corners(after) }), winsBoard},
	"looking-ahead": {nested(func(_, after ultimate.Position) bool {
		return !offersBoard(after) && !slices.ContainsFunc(nextPositions(after), corners)
	})},

	"lines-of-boards": {nested(func(_, after ultimate.Position) bool {
		return [...]engine.Outcome{after.Board(0), after.Board(1), after.Board(2), after.Board(4), after.Board(8)} ==
			[...]engine.Outcome{engine.FirstWins, engine.FirstWins, engine.Ongoing, engine.SecondWins, engine.SecondWins}
	})},
	"boards-to-leave": {nested(func(before, after ultimate.Position) bool {
		// Each side has a board in both lines through the bottom board.
		dead := before.Board(1) == engine.FirstWins && before.Board(4) == engine.SecondWins && before.Board(8) == engine.FirstWins && before.Board(6) == engine.SecondWins
		return dead && offersBoard(before) && !offersBoard(after)
	})},
	"the-losing-board": {nested(func(_, after ultimate.Position) bool {
		return !slices.ContainsFunc(nextPositions(after), func(p ultimate.Position) bool { return p.Outcome() == engine.SecondWins })
	})},
	"forks":          {winsIn(2), winsIn(1)},
	"tempo":          {winsIn(2)},
	"no-safe-square": {winsIn(2)},
	"counting-boards": {nested(func(_, after ultimate.Position) bool {
		return forces(after, 9) && after.WinningLine() == nil && after.BoardsWon(engine.First) == 5
	})},
	"win-in-three": {winsIn(3), winsIn(2), winsIn(1)},
}

func TestJustTheMovesThatDoTheTaskAreRight(t *testing.T) {
	for _, whole := range All() {
		if len(goals[whole.Slug]) != whole.Steps() {
			t.Fatalf("%s has %d steps", whole.Slug, whole.Steps())
		}
		for done, does := range goals[whole.Slug] {
			l := whole.After(done)
			p, right := l.Start().Last(), 0
			for _, m := range p.Moves() {
				after, fault, err := l.Try(m)
				if err != nil {
					t.Fatal(err)
				}
				if does(p, after.Last()) != (fault == nil) || fault != nil && fault.Value("move") == "" {
					t.Errorf("%s, step %d: %s has the fault %v", l.Slug, done+1, p.FormatMove(m), fault)
				} else if fault == nil {
					right++
				}
			}
			if p.Turn() != engine.First || right != len(l.steps[0].answers) || right == len(p.Moves()) || right > 1 && l.Steps() > 1 {
				t.Errorf("%s, step %d: %d of %v's %d moves are right", l.Slug, done+1, right, p.Turn().Mark(), len(p.Moves()))
			}
		}
	}
}

// The positions were chosen for a gap of about 15 points or more to the next move.
// In a few, several moves are proven to win, and the task alone decides.
func TestTheEngineAgreesWithTheStrategy(t *testing.T) {
	engines := map[string]engine.Engine{}
	for _, whole := range All() {
		v := whole.Start().Variant()
		if engines[v.ID] == nil {
			engines[v.ID] = v.NewEngine()
		}
		for done := 0; done < whole.Steps() && whole.Chapter != Rules; done++ {
			l := whole.After(done)
			p := l.Start().Last()
			a, err := engines[v.ID].Analyse(t.Context(), p, engine.Limits{Nodes: 200_000, Lines: 2})
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%s: %.2f against %.2f", l.Slug, a.Lines[0].Value.Chance, a.Lines[1].Value.Chance)
			asGood := func(line engine.Line) bool {
				return line.Moves[0] == l.Answer() && line.Value.Chance > a.Lines[0].Value.Chance-0.01
			}
			if !slices.ContainsFunc(a.Lines, asGood) && a.Lines[1].Value.Chance < 1 {
				t.Errorf("%s, step %d: the engine prefers %s", l.Slug, done+1, p.FormatMove(a.Best()))
			}
		}
	}
}

func TestEveryIdeaOfAReviewHasItsLesson(t *testing.T) {
	source, err := os.ReadFile("../../../engine/review/explanation.go")
	if err != nil {
		t.Fatal(err)
	}
	ideas := regexp.MustCompile(`Idea = "(.+)"`).FindAllStringSubmatch(string(source), -1)
	for _, idea := range ideas {
		if _, found := Teaching(review.Idea(idea[1])); !found {
			t.Errorf("no lesson teaches %s", idea[1])
		}
	}
	if _, found := Teaching(""); found || len(ideas) == 0 {
		t.Errorf("%d ideas were found, and a lesson for none: %v", len(ideas), found)
	}
}

func TestReleasedLessonsKeepTheirSlugs(t *testing.T) {
	for slug := range strings.FieldsSeq("sending being-sent winning-a-board free-moves drawn-boards winning-the-game where-not-to-send no-free-moves the-centre tempo no-safe-square") {
		if _, found := Find(slug, nil); !found {
			t.Errorf("%s has gone", slug)
		}
	}
}
