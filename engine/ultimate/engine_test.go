package ultimate_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/ultimate"
)

var levels = func() (all []engine.Level) {
	for rung := 1; rung <= engine.Rungs; rung++ {
		all = append(all, engine.RungLevel(rung))
	}
	return all
}()

func choose(t *testing.T, e engine.Engine, p engine.Position, level engine.Level, seed uint64) string {
	t.Helper()
	m, err := e.Choose(t.Context(), p, level, seed)
	if err == nil {
		_, err = p.Play(m)
	}
	if err != nil {
		t.Fatalf("%v in %v: %v", level, p, err)
	}
	return p.FormatMove(m)
}

func analyse(t *testing.T, e engine.Engine, p engine.Position, limits engine.Limits) engine.Analysis {
	t.Helper()
	analysis, err := e.Analyse(t.Context(), p, limits)
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

func TestHardKeepsTheValueOfSolvedEndgames(t *testing.T) {
	e := ultimate.NewEngine()
	for i, row := range rows(t, "ultimate-endgames.tsv") {
		p := after(t, row[0])
		if move := choose(t, e, p, engine.Hard, uint64(i)); !slices.Contains(strings.Fields(row[2]), move) {
			t.Errorf("Hard plays %s in %v, but only %s keep the %s", move, p, row[2], row[1])
		}
	}
}

func TestAnalysisProvesEveryMoveOfSolvedEndgames(t *testing.T) {
	e, chances := ultimate.NewEngine(), map[string]float64{"win": 1, "draw": 0.5, "loss": 0}
	for _, row := range rows(t, "ultimate-endgames.tsv") {
		p := after(t, row[0])
		lines := analyse(t, e, p, engine.Limits{Nodes: 5_000_000, Lines: 81}).Lines
		var keepers []string
		for _, line := range lines {
			if v := line.Value; !v.Proven || (v.Plies == 0) != (v.Chance == 0.5) {
				t.Fatalf("%v: %s has the value %+v", p, p.FormatMove(line.Moves[0]), v)
			}
			if line.Value.Chance == chances[row[1]] {
				keepers = append(keepers, p.FormatMove(line.Moves[0]))
			}
		}
		slices.Sort(keepers)
		if len(lines) != len(p.Moves()) || lines[0].Value.Chance != chances[row[1]] || strings.Join(keepers, " ") != row[2] {
			t.Errorf("%v: %v keep a value of %v, want %s for a %s", p, keepers, lines[0].Value.Chance, row[2], row[1])
		}
	}
}

func TestAnalysisGivesEveryMoveALegalLine(t *testing.T) {
	e := ultimate.NewEngine()
	for _, moves := range []string{"", "5-5 5-3 3-1", "5-1 1-5 5-9 9-5 5-5"} {
		p := after(t, moves)
		analysis := analyse(t, e, p, engine.Limits{Nodes: 20_000, Lines: 81})
		firsts := map[engine.Move]bool{}
		for i, line := range analysis.Lines {
			firsts[line.Moves[0]] = true
			if v := line.Value; v.Proven || v.Chance <= 0 || v.Chance >= 1 || i > 0 && v.Chance > analysis.Lines[i-1].Value.Chance {
				t.Errorf("after %q, line %d has the value %+v", moves, i, v)
			}
			var texts []string
			for _, m := range line.Moves {
				texts = append(texts, p.FormatMove(m))
			}
			if end := play(t, p, strings.Join(texts, " ")); line.Moves[len(texts)-1].Mark != end.Turn().Other().Mark() {
				t.Errorf("after %q, the marks of %v do not alternate", moves, line.Moves)
			}
		}
		if len(firsts) != len(p.Moves()) || len(analysis.Lines[0].Moves) < 2 {
			t.Errorf("after %q, %d of %d moves have lines, and the best is %v", moves, len(firsts), len(p.Moves()), analysis.Lines[0])
		}
	}
}

func TestLevelsRepeatForASeedAndVaryWithIt(t *testing.T) {
	used, p := ultimate.NewEngine(), after(t, "5-5")
	for _, level := range levels {
		first := choose(t, ultimate.NewEngine(), p, level, 0)
		analyse(t, used, p, engine.Limits{Nodes: 30_000})
		if again := choose(t, used, p, level, 0); again != first {
			t.Errorf("%v plays %s, and then %s with the same seed", level, first, again)
		}
		for seed := uint64(1); choose(t, used, p, level, seed) == first; seed++ {
			if seed == 10 {
				t.Fatalf("%v plays %s with every seed", level, first)
			}
		}
	}
}

func TestAnalysisRepeats(t *testing.T) {
	e, p, limits := ultimate.NewEngine(), after(t, "5-5 5-3"), engine.Limits{Nodes: 20_000, Lines: 3}
	first := analyse(t, e, p, limits)
	analyse(t, e, ultimate.Start(), engine.Limits{Nodes: 50_000})
	if again := analyse(t, e, p, limits); !reflect.DeepEqual(first, again) {
		t.Errorf("got %v, and then %v", first, again)
	}
}

func TestEveryLevelFinishesAWonGame(t *testing.T) {
	e := ultimate.NewEngine()
	for i, row := range rows(t, "ultimate-games.tsv") {
		if row[1] == "1/2-1/2" {
			continue
		}
		p := after(t, row[0][:len(row[0])-len(" 5-5")])
		for _, level := range levels {
			if end := play(t, p, choose(t, e, p, level, uint64(i))); end.Outcome() != p.Turn().Wins() {
				t.Errorf("%v misses the win in %v", level, p)
			}
		}
	}
}

func TestBudgetIsSmallerWithoutVectorInstructions(t *testing.T) {
	e := ultimate.NewEngine()
	if got := analyse(t, e, after(t, "5-5"), engine.Limits{}).Nodes; math.Abs(float64(got-e.Budget())) > 1000 {
		t.Errorf("a search without limits took %d nodes, but the budget is %d", got, e.Budget())
	}
	if nnet.Vectorised() != (e.Budget() > 200_000) {
		t.Errorf("the budget is %d with Vectorised = %v", e.Budget(), nnet.Vectorised())
	}
}

func TestACancelledSearchStillAnswers(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	e, p := ultimate.NewEngine(), after(t, "5-5")
	for _, level := range levels {
		if m, err := e.Choose(ctx, p, level, 1); err != nil || !slices.Contains(p.Moves(), m) {
			t.Errorf("%v: got %v, %v", level, m, err)
		}
	}
	if analysis, err := e.Analyse(ctx, p, engine.Limits{Lines: 81}); err != nil || len(analysis.Lines) != 8 || analysis.Nodes > 100 {
		t.Errorf("got %v, %v", analysis, err)
	}
}

type otherVariant struct{ engine.Position }

func TestEngineRefusesWhatItCannotSearch(t *testing.T) {
	e, over := ultimate.NewEngine(), after(t, drawnGame)
	_, chooseErr := e.Choose(t.Context(), over, engine.Hard, 1)
	_, analyseErr := e.Analyse(t.Context(), over, engine.Limits{})
	if !errors.Is(chooseErr, engine.ErrGameOver) || !errors.Is(analyseErr, engine.ErrGameOver) {
		t.Errorf("a finished game gives %v and %v", chooseErr, analyseErr)
	}
	_, chooseErr = e.Choose(t.Context(), otherVariant{}, engine.Easy, 1)
	_, analyseErr = e.Analyse(t.Context(), nil, engine.Limits{})
	if chooseErr == nil || analyseErr == nil {
		t.Errorf("another variant gives %v and %v", chooseErr, analyseErr)
	}
}
