package coach

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/puzzle"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

// A desk is one player with the puzzles, at a time that the test sets.
type desk struct {
	*Puzzles
	t   *testing.T
	now time.Time
}

func newDesk(t *testing.T) *desk {
	s := nodetest.SQLite(t, t.TempDir())
	d := &desk{NewPuzzles(s, workers.NewPool(1)), t, time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)}
	s.Now = func() time.Time {
		d.now = d.now.Add(time.Millisecond)
		return d.now
	}
	return d
}

func (d *desk) open(c Choice) Sitting {
	d.t.Helper()
	c.Player = cmp.Or(c.Player, "ann")
	s, err := d.Open(d.t.Context(), c)
	check(d.t, err)
	return s
}

func rightMove(a puzzle.Attempt) string { return a.History.Last().FormatMove(a.Hint()) }

// wrongMove is for the start of a puzzle of the collection.
func wrongMove(a puzzle.Attempt) string {
	moves := slices.DeleteFunc(a.History.Last().Moves(), func(m engine.Move) bool { return m == a.Hint() })
	return a.History.Last().FormatMove(moves[0])
}

func (d *desk) try(s Sitting, solve bool) Sitting {
	d.t.Helper()
	pick := map[bool]func(puzzle.Attempt) string{true: rightMove, false: wrongMove}[solve]
	for err := error(nil); s.Attempt.Verdict == puzzle.Open; check(d.t, err) {
		s, err = d.Play(d.t.Context(), s, pick(s.Attempt))
	}
	return s
}

func TestDifficultyFollowsResults(t *testing.T) {
	all := puzzle.All()
	for _, strength := range []int{900, 1300, 1700} {
		s, seen := NewSolver(nil), map[string]bool{}
		for range 40 {
			p := s.next(all, "")
			if seen[p.ID] || s.next(all, p.ID).ID == p.ID {
				t.Fatalf("puzzle %s came again", p.ID)
			}
			seen[p.ID] = true
			s.add(store.PuzzleResult{Puzzle: p.ID, Rating: p.Rating, Solved: p.Rating <= strength})
		}
		if got := s.next(all, "").Rating; got < strength-150 || got > strength+150 {
			t.Errorf("a player who solves all up to %d gets one rated %d", strength, got)
		}
	}
}

func TestSkipPassesAHundredPuzzlesBeforeOneComesAgain(t *testing.T) {
	s, all, seen := NewSolver(nil), puzzle.All(), map[string]bool{}
	for p := s.next(all, ""); !seen[p.ID]; p = s.next(all, p.ID) {
		seen[p.ID] = true
	}
	if len(seen) != band {
		t.Errorf("Skip went round %d puzzles", len(seen))
	}
}

func TestAThemeGivesOnlyItsOwn(t *testing.T) {
	d := newDesk(t)
	for _, theme := range puzzle.Themes() {
		first := d.open(Choice{Set: Set(theme)}).Puzzle
		if next := d.open(Choice{Set: Set(theme), After: first.ID}).Puzzle; !first.Has(theme) || !next.Has(theme) || next.ID == first.ID {
			t.Errorf("%s gave %s and %s", theme, first.ID, next.ID)
		}
	}
}

func TestAnAddressThatShowsMoreThanTheStartEarnsNothing(t *testing.T) {
	d := newDesk(t)
	start := d.open(Choice{Set: "win-in-1"})
	for player, c := range map[string]Choice{"hint": {Hinted: true}, "wrong": {Moves: wrongMove(start.Attempt)}, "right": {Moves: rightMove(start.Attempt)}} {
		c.Player, c.ID = player, start.Puzzle.ID
		d.open(c)
		if s := d.try(d.open(Choice{Player: player, ID: c.ID}), true).Solver; s.Rating != firstRating || s.Solved != 0 || len(s.Misses()) != 0 {
			t.Errorf("after an address with the %s move, the solver is %+v", player, s)
		}
	}
	if s := d.try(start, true).Solver; s.Rating <= firstRating {
		t.Errorf("a fair solution left the rating at %d", s.Rating)
	}
}

func TestAMissIsMendedByACleanRetry(t *testing.T) {
	d := newDesk(t)
	first := d.try(d.open(Choice{}), false).Puzzle.ID
	missed := d.try(d.open(Choice{}), false)
	retry := d.open(Choice{Set: Misses})
	if retry.Puzzle.ID != first || d.open(Choice{Set: Misses, After: first}).Puzzle.ID != missed.Puzzle.ID {
		t.Fatalf("the misses begin with %s, not %s, or do not go on", retry.Puzzle.ID, first)
	}
	slipped := d.try(retry, false).Slipped
	d.try(d.open(Choice{Set: Misses, Slipped: slipped}), true)
	if again := d.open(Choice{Set: Misses}); again.Puzzle.ID != first {
		t.Error("a solution just after another slip mended it")
	}
	d.try(d.open(Choice{Set: Misses}), true)
	d.try(d.open(Choice{Set: Misses}), true)
	if s := d.open(Choice{Set: Misses}); s.Exhausted != Misses || s.Solver.Rating != missed.Solver.Rating {
		t.Errorf("the misses are %v, and the rating went from %d to %d", s.Solver.Misses(), missed.Solver.Rating, s.Solver.Rating)
	}
}

func TestAPuzzlesRatingMovesWithSettledPlayersResults(t *testing.T) {
	d := newDesk(t)
	for i := range settlingResults {
		d.try(d.open(Choice{}), i%2 == 0)
	}
	shift := func(player string, solve bool) int {
		before := d.open(Choice{Player: player})
		d.try(before, solve)
		d.try(before, solve) // from a second tab
		d.now = d.now.Add(ratingsKept)
		return d.open(Choice{ID: before.Puzzle.ID}).Puzzle.Rating - before.Puzzle.Rating
	}
	if solved, missed, newcomer := shift("ann", true), shift("ann", false), shift("bob", false); solved > -10 || solved < -50 || missed < 10 || missed > 50 || newcomer != 0 {
		t.Errorf("a solution shifts it by %d, a miss by %d and a newcomer's miss by %d", solved, missed, newcomer)
	}
}

func TestTheDailyStreak(t *testing.T) {
	d := newDesk(t)
	for day, step := range []struct {
		tries            []bool
		solved, firstTry bool
		streak           int
	}{
		{[]bool{true}, true, true, 1},
		{[]bool{false, true, false}, true, false, 2},
		{[]bool{false}, false, false, 2}, // there is still time
		{nil, false, false, 0},
		{[]bool{true, true}, true, true, 1},
	} {
		for _, solve := range step.tries {
			d.try(d.open(Choice{ID: "daily"}), solve)
		}
		if got := d.open(Choice{}).Daily; got.Solved != step.solved || got.FirstTry != step.firstTry || got.Streak != step.streak {
			t.Errorf("day %d: got %+v, want %+v", day, got, step)
		}
		d.now = d.now.AddDate(0, 0, 1)
	}
}

func TestTheDailyPuzzleChangesAtMidnightUTC(t *testing.T) {
	midnight, seen := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), map[string]bool{}
	for day := range 365 {
		start := midnight.AddDate(0, 0, day)
		p := Daily(start)
		if seen[p.ID] || Daily(start.Add(24*time.Hour-time.Second).In(time.FixedZone("", 9*60*60))) != p {
			t.Fatalf("day %d: puzzle %s repeats, or does not last the day", day, p.ID)
		}
		seen[p.ID] = true
	}
}

func TestPuzzlesFromOwnGames(t *testing.T) {
	d := newDesk(t)
	source := d.open(Choice{Set: "win-in-2"})
	h, err := game.Replay(variant.Default(), source.Puzzle.Position.String(), wrongMove(source.Attempt))
	check(t, err)
	var seats [2]game.Seat
	side := source.Puzzle.Position.Turn()
	seats[side].Player, seats[side.Other()].Player = "ann", "bob"
	g, err := d.store.Insert(t.Context(), store.Game{ID: play.NewID(), Game: game.New(h, seats)})
	check(t, err)
	refused := func(player string) bool {
		_, err := d.Open(t.Context(), Choice{Player: player, ID: g.ID})
		return errors.Is(err, refusal.NoPage) && d.open(Choice{Player: player, Set: OwnGames}).Exhausted == OwnGames
	}
	if !refused("ann") {
		t.Error("a game that goes on gave a puzzle")
	}
	check(t, g.Resign(side))
	_, err = d.store.Save(t.Context(), g)
	check(t, err)
	if !refused("bob") || !refused("cy") {
		t.Error("someone who missed nothing got a puzzle")
	}
	s := d.open(Choice{Set: OwnGames})
	if s.Puzzle.ID != g.ID || s.Puzzle.WinIn != 2 || s.Puzzle.Position != source.Puzzle.Position {
		t.Fatalf("got %+v", s.Puzzle)
	}
	if s = d.try(s, true); s.Attempt.Verdict != puzzle.Solved || s.Solver.Rating != firstRating || d.open(Choice{Set: OwnGames}).Exhausted != OwnGames {
		t.Errorf("it ended in verdict %d with the rating %d, or came again", s.Attempt.Verdict, s.Solver.Rating)
	}
}

func TestARush(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	r, err := d.StartRush(ctx, "ann")
	move := func(pick func(puzzle.Attempt) string) {
		check(t, err)
		step, text := r.Step(), pick(r.Attempt)
		_, err = d.PlayRush(ctx, "ann", step, text)
		check(t, err)
		r, err = d.PlayRush(ctx, "ann", step, text) // a double tap
	}
	for r.Score() < 15 {
		move(rightMove)
	}
	for range RushMisses {
		move(wrongMove)
	}
	if r.Left != 0 || r.Results != strings.Repeat("+", 15)+"---" {
		t.Errorf("three misses left %+v", r)
	}
	for i := 1; i < rushLength; i++ {
		if p, before := r.Puzzle(i), r.Puzzle(i-1); p.ID == before.ID || p.Rating < before.Rating {
			t.Errorf("puzzle %d is no harder than the one before", i)
		}
	}

	r, err = d.StartRush(ctx, "ann")
	move(rightMove)
	d.now = d.now.Add(RushTime)
	move(rightMove)
	if solver := d.open(Choice{}).Solver; err != nil || r.Left != 0 || r.Results != "+" || r.Best != 15 || len(solver.Results) != 0 {
		t.Errorf("after its time the rush is %+v, with %v rated: %v", r.Rush, solver.Results, err)
	}
}
