package variant_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

// samples returns the first, a middle and the last unfinished position of a game.
func samples(t *testing.T, v variant.Variant, seed uint64) []engine.Position {
	t.Helper()
	game := randomGame(t, v, seed)
	return []engine.Position{game[0], game[len(game)/2], game[len(game)-2]}
}

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func choose(ctx context.Context, t *testing.T, e engine.Engine, p engine.Position, level engine.Level, seed uint64) engine.Move {
	t.Helper()
	m, err := e.Choose(ctx, p, level, seed)
	if err != nil || !slices.Contains(p.Moves(), m) {
		t.Fatalf("%v chooses %+v, %v in %v", level, m, err, p)
	}
	return m
}

func checkPlayer(t *testing.T, v variant.Variant) {
	used := v.NewEngine()
	for level := engine.Easy; level <= engine.Hard; level++ {
		for _, p := range samples(t, v, 1) {
			choose(ended(), t, used, p, level, 3)
			if a, b := choose(t.Context(), t, used, p, level, 7), choose(t.Context(), t, v.NewEngine(), p, level, 7); a != b {
				t.Errorf("%v plays %s or %s in %v, depending on earlier searches", level, p.FormatMove(a), p.FormatMove(b), p)
			}
		}
		if !varies(t, used, v.Start, level) {
			t.Errorf("%v opens in the same way whatever the seed", level)
		}
	}
	ownRung := false
	for seed, p := range randomGame(t, v, 1) {
		if rung := engine.RungLevel(1); !ownRung && p.Outcome() == engine.Ongoing && seed < 30 {
			ownRung = choose(t.Context(), t, used, p, rung, uint64(seed)) != choose(t.Context(), t, used, p, rung.Nearest(), uint64(seed))
		}
	}
	if ownRung != v.Ladder {
		t.Errorf("Ladder is %t, but the first rung plays its own moves: %t", v.Ladder, ownRung)
	}
}

// varies reports whether the seed changes any of the first few moves of a game.
func varies(t *testing.T, e engine.Engine, p engine.Position, level engine.Level) bool {
	for range 4 {
		first := choose(t.Context(), t, e, p, level, 0)
		for seed := range uint64(6) {
			if choose(t.Context(), t, e, p, level, seed+1) != first {
				return true
			}
		}
		p = play(t, p, first)
	}
	return false
}

func checkAnalyser(t *testing.T, v variant.Variant) {
	used := v.NewEngine()
	if used.Budget() < 1 {
		t.Errorf("the budget is %d", used.Budget())
	}
	for _, p := range samples(t, v, 2) {
		for _, limits := range []engine.Limits{{Nodes: 1}, {Nodes: 3000}, {Nodes: 3000, Lines: 3}, {Nodes: 3000, Lines: math.MaxInt}} {
			analyse(ended(), t, used, p, limits)
			if a, b := analyse(t.Context(), t, used, p, limits), analyse(t.Context(), t, v.NewEngine(), p, limits); !reflect.DeepEqual(a, b) {
				t.Errorf("the analysis of %v with %+v depends on earlier searches", p, limits)
			}
		}
		analyse(t.Context(), t, used, p, engine.Limits{Time: 1})
	}
}

// analyse returns an analysis after checking all that the contract promises of it.
func analyse(ctx context.Context, t *testing.T, e engine.Engine, p engine.Position, limits engine.Limits) engine.Analysis {
	t.Helper()
	a, err := e.Analyse(ctx, p, limits)
	if err != nil {
		t.Fatalf("%v: %v", p, err)
	}
	want := min(max(limits.Lines, 1), len(p.Moves()))
	cutShort := ctx.Err() != nil || limits.Nodes <= 1
	if len(a.Lines) == 0 || len(a.Lines) > want || len(a.Lines) < want && !cutShort {
		t.Fatalf("%v with %+v: got %d lines, want %d", p, limits, len(a.Lines), want)
	}
	seen := map[engine.Move]bool{}
	for i, line := range a.Lines {
		if len(line.Moves) == 0 || seen[line.Moves[0]] {
			t.Fatalf("%v: line %d is empty or repeats a first move", p, i)
		}
		seen[line.Moves[0]] = true
		if i > 0 && line.Value.Proven && a.Lines[i-1].Value.Proven && line.Value.Chance > a.Lines[i-1].Value.Chance {
			t.Errorf("%v: line %d is proven better than the one before it", p, i)
		}
		checkLine(t, p, line)
	}
	return a
}

func checkLine(t *testing.T, start engine.Position, line engine.Line) {
	t.Helper()
	p, v := start, line.Value
	for _, m := range line.Moves {
		p = play(t, p, m)
	}
	score := map[engine.Outcome]float64{start.Turn().Wins(): 1, engine.Draw: 0.5}[p.Outcome()]
	switch {
	case !(v.Chance >= 0 && v.Chance <= 1):
		t.Errorf("%v: the chance is %v", start, v.Chance)
	case !v.Proven:
	case v.Chance != 0 && v.Chance != 0.5 && v.Chance != 1, v.Chance != 0.5 && v.Plies < 1:
		t.Errorf("%v: %+v is not a proven result", start, v)
	case p.Outcome() != engine.Ongoing && score != v.Chance:
		t.Errorf("%v: a line worth %+v ends in %v", start, v, p.Outcome())
	}
}

func checkRefusals(t *testing.T, v variant.Variant) {
	e, game := v.NewEngine(), randomGame(t, v, 3)
	errorsOf := func(p engine.Position) []error {
		_, chooseErr := e.Choose(t.Context(), p, engine.Hard, 0)
		_, analyseErr := e.Analyse(t.Context(), p, engine.Limits{})
		return []error{chooseErr, analyseErr}
	}
	for _, err := range errorsOf(game[len(game)-1]) {
		if !errors.Is(err, engine.ErrGameOver) {
			t.Errorf("a finished game gives %v", err)
		}
	}
	for _, other := range variant.All() {
		if other.ID != v.ID && slices.Contains(errorsOf(other.Start), nil) {
			t.Errorf("a position of %s is accepted", other.ID)
		}
	}
}
