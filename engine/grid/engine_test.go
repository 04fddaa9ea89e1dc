package grid_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
)

var everyMove = engine.Limits{Lines: math.MaxInt}

func analyse(t testing.TB, e engine.Engine, p grid.Position, limits engine.Limits) engine.Analysis {
	t.Helper()
	a, err := e.Analyse(t.Context(), p, limits)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func choose(t testing.TB, e engine.Engine, p grid.Position, level engine.Level, seed uint64) engine.Move {
	t.Helper()
	m, err := e.Choose(t.Context(), p, level, seed)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// atRandom stands for random moves where a level is expected.
const atRandom engine.Level = 0

// playGame returns every position of a game between two levels, the finished one last.
func playGame(t testing.TB, e engine.Engine, p grid.Position, levels [2]engine.Level, seed uint64) []grid.Position {
	t.Helper()
	game, random := []grid.Position{p}, rand.New(rand.NewPCG(seed, 0))
	for ; p.Outcome() == engine.Ongoing; game = append(game, p) {
		if level, moves := levels[p.Turn()], p.Moves(); level == atRandom {
			p = step(t, p, moves[random.IntN(len(moves))])
		} else {
			p = step(t, p, choose(t, e, p, level, seed))
		}
	}
	return game
}

// A score is 0 for a draw, mate-n for a win in n plies, and n-mate for a loss.
const mate = 1000

func scoreOf(v engine.Value) int { return int(2*v.Chance-1) * (mate - v.Plies) }

// before returns the score of a move that leads to a position with the given score.
func before(score int) int {
	switch {
	case score > 0:
		return 1 - score
	case score < 0:
		return -1 - score
	}
	return 0
}

// checkProvenLine follows a line that is proven to win or lose. If it has its
// full length it must end the game that way, and it must have if whole is set.
func checkProvenLine(t *testing.T, start grid.Position, line engine.Line, whole bool) {
	t.Helper()
	p, winner := start, start.Turn()
	if line.Value.Chance == 0 {
		winner = winner.Other()
	}
	for _, m := range line.Moves {
		p = step(t, p, m)
	}
	complete := len(line.Moves) == line.Value.Plies
	if whole && !complete || (complete || p.Outcome() != engine.Ongoing) && p.Outcome() != winner.Wins() {
		t.Fatalf("%v: a line of %d plies worth %+v leads to %v", start, len(line.Moves), line.Value, p)
	}
}

func TestEachLevelOutscoresTheOneBelow(t *testing.T) {
	games := map[grid.Game]uint64{grid.Grid4: 200, grid.Grid5: 2, grid.Gomoku: 2}
	for _, g := range smallGames {
		games[g] = 60
	}
	for g, n := range games {
		e := g.NewEngine()
		for level := engine.Easy; level <= engine.Hard; level++ {
			lead := 0
			for seed := range n {
				side, levels := engine.Side(seed%2), [2]engine.Level{level - 1, level - 1}
				levels[side] = level
				game := playGame(t, e, g.Start(), levels, seed)
				lead += map[engine.Outcome]int{side.Wins(): 1, side.Other().Wins(): -1}[game[len(game)-1].Outcome()]
			}
			if lead <= 0 {
				t.Errorf("game %d: %v leads the level below by %d in %d games", g, level, lead, n)
			}
		}
	}
}

func TestARungPlaysAsTheNearestNamedLevel(t *testing.T) {
	e := grid.Classic.NewEngine()
	for rung := 1; rung <= engine.Rungs; rung++ {
		level := engine.RungLevel(rung)
		for seed := range uint64(10) {
			for _, p := range playGame(t, e, grid.Classic.Start(), [2]engine.Level{}, seed)[:5] {
				if got, want := choose(t, e, p, level, seed), choose(t, e, p, level.Nearest(), seed); got != want {
					t.Fatalf("in %v rung %d plays %v, and %v plays %v", p, rung, got, level.Nearest(), want)
				}
			}
		}
	}
}

func TestEveryLevelTakesAWinInOne(t *testing.T) {
	for g, moves := range map[grid.Game]string{
		grid.Classic: "1 4 2 5",
		grid.Wild:    "1o 2o",
		grid.Morris:  "1 4 2 5 9 7",
		grid.Grid4:   "a1 b1 a2 b2 a3 b3",
		grid.Grid5:   "a1 b1 a2 b2 a3 b3",
		grid.Gomoku:  "a1 b2 a2 b3 a3 b4 a4 b5",
	} {
		p, e := after(t, g, moves), g.NewEngine()
		for level := engine.Easy; level <= engine.Hard; level++ {
			for seed := range uint64(10) {
				if next := step(t, p, choose(t, e, p, level, seed)); next.Outcome() != engine.FirstWins {
					t.Errorf("%v goes from %v to %v", level, p, next)
				}
			}
		}
	}
}
