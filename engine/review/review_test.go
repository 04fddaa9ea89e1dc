package review

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

func replay(t testing.TB, id, moves string) game.History {
	t.Helper()
	v, err := variant.Lookup(id)
	if err != nil {
		t.Fatal(err)
	}
	h, err := game.Replay(v, "", moves)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func whole(t testing.TB, e engine.Engine, h game.History) Review {
	t.Helper()
	lines := make([]engine.Line, Positions(h))
	for ply := range lines {
		var err error
		if lines[ply], err = Judge(t.Context(), e, h.Position(ply)); err != nil {
			t.Fatal(err)
		}
	}
	r, err := New(h, lines)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestClassicIsLostByOneMove(t *testing.T) {
	h := replay(t, "classic", "1 5 9 3 7 4 8")
	r := whole(t, h.Variant().NewEngine(), h)
	if want := []float64{0.5, 0.5, 0.5, 0.5, 1, 1, 1, 1}; !slices.Equal(r.Chances, want) {
		t.Errorf("chances %v, want %v", r.Chances, want)
	}
	for ply, m := range r.Moves {
		if want := map[int]Grade{3: Blunder}[ply]; m.Grade != want {
			t.Errorf("move %d is graded %v, want %v", ply+1, m.Grade, want)
		}
	}
	if r.TurningPoint != 3 || r.Accuracy != [2]float64{100, 100 * math.Exp2(-2.5)} {
		t.Errorf("turning point %d, accuracy %v", r.TurningPoint, r.Accuracy)
	}
	const want = "It allows a fork: after 7, X threatens both 4 and 8. It lets X force a win in 2 moves."
	if got := r.Moves[3].Reason(h.Variant(), h.Position(3)); got != want {
		t.Errorf("the fault is %q, want %q", got, want)
	}
}

func TestGradesFollowTheChanceGivenUp(t *testing.T) {
	h := replay(t, "ultimate", "5-5")
	other := h.Position(0).Moves()[:1]
	for loss, want := range map[float64]Grade{-0.1: Best, 0.005: Best, 0.03: Good, 0.07: Inaccuracy, 0.15: Mistake, 0.3: Blunder} {
		lines := []engine.Line{
			{Moves: other, Value: engine.Value{Chance: 0.6}},
			{Moves: h.Last().Moves()[:1], Value: engine.Value{Chance: 0.4 + loss}},
		}
		r, err := New(h, lines)
		if err != nil {
			t.Fatal(err)
		}
		if m := r.Moves[0]; m.Grade != want || math.Abs(m.Loss-max(loss, 0)) > 1e-9 || (r.TurningPoint == 0) != (want >= Inaccuracy) {
			t.Errorf("a loss of %v: %+v", loss, r)
		}
		lines[0].Moves = []engine.Move{h.Move(0)}
		if r, _ := New(h, lines); r.Moves[0].Grade != Best {
			t.Errorf("the engine's own move is graded %v", r.Moves[0].Grade)
		}
	}
	if _, err := New(h, nil); err == nil {
		t.Error("a review was made without lines")
	}
}

func TestAMirrorImageOfTheBestMoveIsBest(t *testing.T) {
	h, mirror := replay(t, "ultimate", "5-3"), replay(t, "ultimate", "5-1 1-5")
	r, err := New(h, []engine.Line{
		{Moves: []engine.Move{mirror.Move(0)}, Value: engine.Value{Chance: 0.6}},
		{Moves: h.Last().Moves()[:1], Value: engine.Value{Chance: 0.5}},
	})
	if err != nil || r.Moves[0].Grade != Best {
		t.Errorf("got %+v, %v", r.Moves, err)
	}
}

func TestTheTurningPointOfAResignedGameIsTheLosers(t *testing.T) {
	h := replay(t, "classic", "1 5 9 3 2") // O's second move loses, and X's third gives the game back
	r := whole(t, h.Variant().NewEngine(), h)
	for result, want := range map[engine.Outcome]int{engine.FirstWins: 3, engine.SecondWins: 4} {
		if got := r.TurningPointFor(h, result); got != want {
			t.Errorf("after %v it is %d, want %d", result, got, want)
		}
	}
}

func TestJudgeGivesALineLongEnoughToExplain(t *testing.T) {
	h := replay(t, "ultimate", "9-5 5-7 7-3 3-8 8-4 4-2")
	e := hasty{h.Variant().NewEngine()}
	for ply := range h.Len() {
		if line, err := Judge(t.Context(), e, h.Position(ply)); err != nil || len(follow(h.Position(ply).(ultimate.Position), line.Moves, horizon).moves) != horizon {
			t.Errorf("position %d: %v, %v", ply, line, err)
		}
	}
}

func TestInterruptedSearchIsNotKept(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	v := variant.Default()
	if _, err := Judge(ctx, v.NewEngine(), v.Start); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkUltimate reviews another game each time round, and reports the
// slowest as well. Easy's games are the longest.
func BenchmarkUltimate(b *testing.B) {
	e := variant.Default().NewEngine()
	var slowest, moves float64
	for seed := uint64(0); b.Loop(); seed++ {
		b.StopTimer()
		h := playOut(b, e, replay(b, "ultimate", ""), engine.Easy+engine.Level(seed%2), seed)
		before := b.Elapsed()
		b.StartTimer()
		whole(b, e, h)
		slowest, moves = max(slowest, (b.Elapsed()-before).Seconds()), moves+float64(h.Len())
	}
	b.ReportMetric(slowest, "s/slowest")
	b.ReportMetric(moves/float64(b.N), "moves/game")
}

func playOut(t testing.TB, e engine.Engine, h game.History, level engine.Level, seed uint64) game.History {
	t.Helper()
	for h.Last().Outcome() == engine.Ongoing {
		m, err := e.Choose(t.Context(), h.Last(), level, seed<<8+uint64(h.Len()))
		if err == nil {
			h, err = h.Play(m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return h
}
