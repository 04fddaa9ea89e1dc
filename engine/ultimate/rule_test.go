package ultimate_test

import (
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

func TestMostBoardsDecidesOnlyGamesWithoutALine(t *testing.T) {
	type ending struct{ outcome, lastMover int }
	counted := map[ending]bool{}
	for _, row := range rows(t, "ultimate-games.tsv") {
		standard, p := after(t, row[0]), play(t, ultimate.MostBoards.Start(), row[0])
		var boards [engine.Draw + 1]int
		for board := range 9 {
			boards[p.Board(board)]++
		}
		x, o, want := boards[engine.FirstWins], boards[engine.SecondWins], standard.Outcome()
		if want == engine.Draw {
			if x > o {
				want = engine.FirstWins
			} else if o > x {
				want = engine.SecondWins
			}
			counted[ending{int(want), int(p.Turn().Other())}] = true
		}
		if p.Outcome() != want || p.BoardsWon(engine.First) != x || p.BoardsWon(engine.Second) != o {
			t.Errorf("%v is %v with %d and %d boards, want %v with %d and %d",
				p, p.Outcome(), p.BoardsWon(engine.First), p.BoardsWon(engine.Second), want, x, o)
		}
		read, err := ultimate.MostBoards.ParsePosition(p.String())
		if err != nil || read != p || p == standard || p.Canonical().Rule() != ultimate.MostBoards {
			t.Errorf("%v loses its rule: %v", p, err)
		}
	}
	if len(counted) != 6 {
		t.Errorf("the games do not cover every result after either side's move: %v", counted)
	}
}

func TestEveryLevelFinishesAGameWonOnTheCount(t *testing.T) {
	e, wins := ultimate.MostBoards.NewEngine(), 0
	for i, row := range rows(t, "ultimate-games.tsv") {
		p := play(t, ultimate.MostBoards.Start(), row[0][:len(row[0])-len(" 5-5")])
		end := play(t, ultimate.MostBoards.Start(), row[0])
		if end.Outcome() != p.Turn().Wins() || end.WinningLine() != nil {
			continue
		}
		wins++
		for _, level := range levels {
			if end := play(t, p, choose(t, e, p, level, uint64(i))); end.Outcome() != p.Turn().Wins() {
				t.Errorf("%v misses the win in %v", level, p)
			}
		}
	}
	if wins == 0 {
		t.Error("no game is won on the count")
	}
}
