package symmetry

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

func play(t *testing.T, p engine.Position, m engine.Move) engine.Position {
	t.Helper()
	next, err := p.Play(m)
	if err != nil {
		t.Fatalf("%s in %v: %v", p.FormatMove(m), p, err)
	}
	return next
}

func TestCountsOfOpenings(t *testing.T) {
	for id, counts := range map[string][]int{"ultimate": {15, 102, 822}, "classic": {3, 12, 38, 108}, "gomoku": {36}} {
		v, _ := variant.Lookup(id)
		level := map[string]engine.Position{"": v.Start}
		for ply, want := range counts {
			next := map[string]engine.Position{}
			for _, p := range level {
				for _, m := range p.Moves() {
					child := play(t, p, m)
					next[Of(child).Key] = child
				}
			}
			if level = next; len(level) != want {
				t.Errorf("%s has %d positions after %d moves, want %d", id, len(level), ply+1, want)
			}
		}
	}
}

func TestATurnedGameHasTheSameKeysAndMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range variant.All() {
		for by := range turnCount {
			for p, image := v.Start, v.Start; p.Outcome() == engine.Ongoing; {
				moves, class, other := p.Moves(), Of(p), Of(image)
				m := moves[random.IntN(len(moves))]
				turned := class.shape.move(by, m)
				if class.Key != other.Key || class.To(m) != other.To(turned) || !slices.Contains(other.From(class.To(m)), turned) {
					t.Fatalf("%s: %s in %v does not match %s in %v", v.ID, p.FormatMove(m), p, p.FormatMove(turned), image)
				}
				representative, err := v.ParsePosition(class.Key)
				if err != nil {
					t.Fatal(err)
				}
				p, image = play(t, p, m), play(t, image, turned)
				if got := Of(play(t, representative, class.To(m))).Key; got != Of(p).Key {
					t.Fatalf("%s: the representative's move leads to %s, not %s", v.ID, got, Of(p).Key)
				}
			}
		}
	}
}

func TestImagesOfAMoveHaveOneValue(t *testing.T) {
	for _, v := range variant.All() {
		if v.ID == "ultimate-count" {
			continue // it differs from Ultimate by a net that is slow to load
		}
		analyser, values := v.NewEngine(), map[string]engine.Value{}
		corner := v.Start.Moves()[0]
		positions := []engine.Position{v.Start}
		for _, m := range Of(v.Start).From(corner) {
			positions = append(positions, play(t, v.Start, m))
		}
		for _, p := range positions {
			found, err := Analyse(t.Context(), analyser, v, p, engine.Limits{Nodes: 5000, Lines: 1000})
			if err != nil || len(found.Lines) != len(p.Moves()) {
				t.Fatalf("%s: %d lines for %d moves: %v", v.ID, len(found.Lines), len(p.Moves()), err)
			}
			for _, line := range found.Lines {
				at := play(t, p, line.Moves[0])
				key := Of(at).Key
				if earlier, seen := values[key]; seen && earlier != line.Value {
					t.Errorf("%s: %s in %v is worth %v, and its image %v", v.ID, p.FormatMove(line.Moves[0]), p, line.Value, earlier)
				}
				values[key] = line.Value
				for _, m := range line.Moves[1:] {
					at = play(t, at, m)
				}
			}
		}
	}
}
