package view

import (
	"io"
	"math/rand/v2"
	"testing"

	"example.com/uttt/templates"
)

// middleGame is a game of Ultimate by link after 40 moves, as the side to move sees it.
func middleGame(b *testing.B) *Table {
	table := tableOf(b, "ultimate", "", byLink)
	for random := rand.New(rand.NewPCG(1, 1)); table.Cursor < 40; {
		moves := table.Position().Moves()
		if err := table.Play(table.Position().Turn(), moves[random.IntN(len(moves))]); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportAllocs()
	return table
}

// Every move runs these two for each screen, and their garbage decides how often
// the collector runs.

func BenchmarkTable(b *testing.B) {
	table := middleGame(b)
	for b.Loop() {
		table.Page()
	}
}

func BenchmarkGameEvent(b *testing.B) {
	table := middleGame(b)
	for b.Loop() {
		if err := templates.GameEvent(table.Page()).Render(b.Context(), io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
