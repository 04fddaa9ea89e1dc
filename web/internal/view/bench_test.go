package view

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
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

// BenchmarkPatch draws each move of a game by link for one of its players.
func BenchmarkPatch(b *testing.B) {
	h, err := game.Replay(variant.Default(), "", "")
	for random := rand.New(rand.NewPCG(1, 2)); err == nil && h.Last().Outcome() == engine.Ongoing; {
		moves := h.Last().Moves()
		h, err = h.Play(moves[random.IntN(len(moves))])
	}
	if err != nil {
		b.Fatal(err)
	}
	table := Table{Game: store.Game{Game: game.New(h, [2]game.Seat{{Player: "ann"}, {Player: "bob"}}), ID: "abcdefghijklmnop"}, Player: "ann", Settings: play.DefaultSettings()}
	var drawn templates.Drawn
	var patch bytes.Buffer
	sent := 0
	for b.Loop() {
		table.Version++
		table.Cursor = table.Version % (h.Len() + 1)
		table.History = h.Until(table.Cursor)
		patch.Reset()
		if drawn, err = templates.PlayPatch(b.Context(), &patch, table.Page(), drawn); err != nil {
			b.Fatal(err)
		}
		sent += patch.Len()
	}
	b.ReportMetric(float64(sent)/float64(b.N), "bytes/patch")
}
