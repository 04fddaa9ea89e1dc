package puzzle

import (
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

func TestCollection(t *testing.T) {
	puzzles := All()
	goals, ids, positions := map[int]int{}, map[string]bool{}, map[ultimate.Position]bool{}
	for _, p := range puzzles {
		goals[p.WinIn]++
		ids[p.ID], positions[p.Position.Canonical()] = true, true
	}
	if len(puzzles) < 5000 || len(ids) != len(puzzles) || len(positions) != len(puzzles) {
		t.Errorf("%d puzzles, with %d IDs and %d positions up to symmetry", len(puzzles), len(ids), len(positions))
	}
	for winIn := range 7 {
		if goals[winIn] < 700 {
			t.Errorf("only %d puzzles have WinIn %d", goals[winIn], winIn)
		}
	}
	if !slices.IsSortedFunc(puzzles, func(a, b Puzzle) int { return a.Rating - b.Rating }) {
		t.Error("the puzzles are not in order of rating")
	}
	if p, ok := Lookup(puzzles[7].ID); !ok || p != puzzles[7] {
		t.Error("a puzzle was not found by its ID")
	}
}

func TestEveryReleasedAddressStillWorks(t *testing.T) {
	ids, err := os.ReadFile("testdata/released-ids.txt")
	if err != nil || len(ids) == 0 {
		t.Fatal(err)
	}
	for id := range strings.FieldsSeq(string(ids)) {
		if _, found := Lookup(id); !found {
			t.Errorf("puzzle %s is gone", id)
		}
	}
}

// TestThemesSayWhatTheKeyDoes knows positions only through their public methods.
func TestThemesSayWhatTheKeyDoes(t *testing.T) {
	takesBoard := func(p engine.Position, m engine.Move) bool {
		next, _ := p.Play(m)
		board, _ := ultimate.Split(m.To)
		return next.(ultimate.Position).Board(board) == p.Turn().Wins()
	}
	canTakeBoard := func(p engine.Position) bool {
		return slices.ContainsFunc(p.Moves(), func(m engine.Move) bool { return takesBoard(p, m) })
	}
	counts := map[Theme]int{}
	for _, p := range All() {
		key := p.Begin().Hint()
		next, _ := p.Position.Play(key)
		_, sentTo := ultimate.Split(key.To)
		free := next.Outcome() == engine.Ongoing && next.(ultimate.Position).Board(sentTo) != engine.Ongoing
		for theme, want := range map[Theme]bool{
			"restraint": canTakeBoard(p.Position) && !takesBoard(p.Position, key), "sacrifice": !free && canTakeBoard(next),
			"free-move": free,
		} {
			if p.Has(theme) != want {
				t.Errorf("puzzle %s: %s should be %t", p.ID, theme, want)
			}
		}
		for _, theme := range Themes() {
			if p.Has(theme) {
				counts[theme]++
			}
		}
	}
	for _, theme := range Themes() {
		if t.Log(theme, counts[theme]); counts[theme] < 200 {
			t.Errorf("only %d puzzles have the theme %s", counts[theme], theme)
		}
	}
}

func TestAWinThatSlipsInAGameMakesAPuzzle(t *testing.T) {
	all := All()
	for i := 0; i < len(all); i += 41 {
		p := all[i]
		for _, m := range p.Position.Moves() {
			h, _ := p.Begin().History.Play(m)
			missed, found := MissedWin(h, p.Position.Turn())
			if want := p.WinIn > 0 && p.WinIn <= longestMissed && m != p.Begin().Hint(); found != want {
				t.Fatalf("puzzle %s after %q: found is %t", p.ID, h, found)
			}
			if found && (missed.WinIn != p.WinIn || solve(t, missed).Verdict != Solved || play(t, missed.Begin(), m).Verdict <= Solved) {
				t.Errorf("puzzle %s after %q: the puzzle is %+v", p.ID, h, missed)
			}
		}
	}
}

func play(t testing.TB, a Attempt, m engine.Move) Attempt {
	t.Helper()
	next, err := a.Play(m)
	if err != nil {
		t.Fatalf("puzzle %s after %q: %v", a.puzzle.ID, a.History, err)
	}
	return next
}

func solve(t testing.TB, p Puzzle) Attempt {
	a := p.Begin()
	for a.Verdict == Open {
		a = play(t, a, a.Hint())
	}
	return a
}

func TestEveryPuzzleHasOneSolutionOfItsLength(t *testing.T) {
	for _, p := range All() {
		a := solve(t, p)
		if a.Verdict != Solved || a.Left() != 0 || p.WinIn > 0 && a.History.Last().Outcome() != p.Position.Turn().Wins() {
			t.Errorf("puzzle %s: %q ends in verdict %d with %d moves left", p.ID, a.History, a.Verdict, a.Left())
		}
		if _, err := a.Play(p.Position.Moves()[0]); err == nil {
			t.Errorf("puzzle %s goes on after it is solved", p.ID)
		}
	}
}

// BenchmarkSolve plays whole solutions of the 200 hardest puzzles.
func BenchmarkSolve(b *testing.B) {
	puzzles := All()
	for i := 0; b.Loop(); i++ {
		solve(b, puzzles[len(puzzles)-1-i%200])
	}
}

// A prover shares nothing with the searches that made the puzzles: it knows
// positions only through their public methods.
type prover map[question]bool

type question struct {
	position engine.Position
	side     engine.Side
	plies    int
}

const unlimited = -1

// wins reports whether a side can force a win within so many plies.
func (known prover) wins(p engine.Position, side engine.Side, plies int) bool {
	if p.Outcome() != engine.Ongoing || plies == 0 || !lineOpen(p.(ultimate.Position), side) {
		return p.Outcome() == side.Wins()
	}
	q := question{p, side, plies}
	if answer, ok := known[q]; ok {
		return answer
	}
	var children []engine.Position
	for _, m := range p.Moves() {
		next, _ := p.Play(m)
		if next.Outcome() == p.Turn().Wins() {
			return p.Turn() == side
		}
		children = append(children, next)
	}
	choosing := p.Turn() == side
	known[q] = choosing == slices.ContainsFunc(children, func(next engine.Position) bool {
		return known.wins(next, side, max(plies-1, unlimited)) == choosing
	})
	return known[q]
}

func lineOpen(p ultimate.Position, side engine.Side) bool {
	open := func(board int) bool { return p.Board(board) == engine.Ongoing || p.Board(board) == side.Wins() }
	for i := range 3 {
		if open(3*i) && open(3*i+1) && open(3*i+2) || open(i) && open(i+3) && open(i+6) {
			return true
		}
	}
	return open(4) && (open(0) && open(8) || open(2) && open(6))
}

func openSquares(p ultimate.Position) int {
	n := 0
	for s := range engine.Square(81) {
		if board, _ := ultimate.Split(s); p.Board(board) == engine.Ongoing && p.At(s) == engine.Empty {
			n++
		}
	}
	return n
}

// TestSampleIsProvenAgain takes puzzles of each goal that are small enough for
// the plain prover, and checks every move at every step of the solution.
func TestSampleIsProvenAgain(t *testing.T) {
	const perGoal = 10
	var taken [7]int
	alternatives := 0
	for _, p := range All() {
		if taken[p.WinIn] == perGoal || openSquares(p.Position) > 18 {
			continue
		}
		taken[p.WinIn]++
		known, solver := prover{}, p.Position.Turn()
		if p.WinIn > 1 && known.wins(p.Position, solver, 2*p.WinIn-3) || p.WinIn == 0 && known.wins(p.Position, solver, unlimited) {
			t.Errorf("puzzle %s has a better result than its goal", p.ID)
		}
		for a := p.Begin(); a.Verdict == Open; a = play(t, a, a.Hint()) {
			right := 0
			for _, m := range a.History.Last().Moves() {
				next := play(t, a, m)
				moved, answered := next.History.Position(a.History.Len()+1), next.History.Last()
				inTime := func() bool { return known.wins(answered, solver, max(2*next.Left()-1, 0)) }
				var holds bool
				switch next.Verdict {
				case Open, Solved:
					right++
					holds = p.WinIn > 0 && known.wins(moved, solver, 2*next.Left()) || p.WinIn == 0 && !known.wins(moved, solver.Other(), unlimited)
				case Drawn:
					holds = !known.wins(answered, solver, unlimited) && !known.wins(moved, solver.Other(), unlimited)
				case Lost:
					holds = known.wins(answered, solver.Other(), unlimited)
				case TooSlow:
					holds = !inTime()
				}
				if !holds {
					t.Errorf("puzzle %s: verdict %d on %q is wrong", p.ID, next.Verdict, next.History)
				}
			}
			if a.History.Len() == 0 && right != 1 {
				t.Errorf("puzzle %s has %d right first moves", p.ID, right)
			}
			alternatives += right - 1
		}
	}
	if slices.Min(taken[:]) < perGoal || alternatives == 0 {
		t.Errorf("the sample has %v puzzles by goal, and %d later alternatives", taken, alternatives)
	}
}
