package grid_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
)

func benchEachGame(b *testing.B, run func(*testing.B, grid.Game)) {
	games := map[string]grid.Game{"grid4": grid.Grid4, "grid5": grid.Grid5, "gomoku": grid.Gomoku}
	maps.Copy(games, smallGames)
	for _, name := range slices.Sorted(maps.Keys(games)) {
		b.Run(name, func(b *testing.B) { run(b, games[name]) })
	}
}

// BenchmarkHard times Hard's moves in games against itself, one game an iteration.
func BenchmarkHard(b *testing.B) {
	benchEachGame(b, func(b *testing.B, g grid.Game) {
		e, seed := g.NewEngine(), uint64(0)
		var times []float64
		for b.Loop() {
			seed++
			for p := g.Start(); p.Outcome() == engine.Ongoing; {
				start := time.Now()
				m := choose(b, e, p, engine.Hard, seed)
				times = append(times, time.Since(start).Seconds()*1000)
				p = step(b, p, m)
			}
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], "median-ms/move")
		b.ReportMetric(times[len(times)-1], "worst-ms/move")
	})
}

// BenchmarkReview values every move in every position of one game.
func BenchmarkReview(b *testing.B) {
	benchEachGame(b, func(b *testing.B, g grid.Game) {
		e := g.NewEngine()
		game := playGame(b, e, g.Start(), [2]engine.Level{engine.Medium, engine.Medium}, 1)
		for b.Loop() {
			for _, p := range game[:len(game)-1] {
				analyse(b, e, p, everyMove)
			}
		}
		b.ReportMetric(float64(len(game)-1), "plies")
	})
}
