package view

import (
	"io"
	"math/rand/v2"
	"testing"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// BenchmarkGameEvent draws a game of Ultimate after 40 moves. Every move does so
// for each screen, and its garbage decides how often the collector runs.
func BenchmarkGameEvent(b *testing.B) {
	h, err := game.Replay(variant.Default(), "", "")
	if err != nil {
		b.Fatal(err)
	}
	g := game.New(h, [2]game.Seat{{Player: "ann"}, {Player: "ann"}})
	for random := rand.New(rand.NewPCG(1, 1)); g.Cursor < 40; {
		moves := g.Position().Moves()
		if err := g.Play(g.Position().Turn(), moves[random.IntN(len(moves))]); err != nil {
			b.Fatal(err)
		}
	}
	table := Table{Game: store.Game{Game: g, ID: "abcdefghijklmnop"}, Player: "ann", Settings: play.DefaultSettings()}
	b.ReportAllocs()
	for b.Loop() {
		if err := templates.GameEvent(table.Page()).Render(b.Context(), io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
