package store

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/uttt/engine"
)

var sampleResult = PuzzleResult{Puzzle: "p1", Rating: 1200, Solved: true}

func sampleReview(t *testing.T) (Game, []engine.Line) {
	g := newGame(t, "misere", "misere", "5", ann, ann)
	return g, []engine.Line{
		{Moves: []engine.Move{engine.Place(4, engine.X), engine.Place(0, engine.O)}, Value: engine.Value{Chance: 0.625}},
		{Moves: []engine.Move{engine.Place(1, engine.O)}, Value: engine.Value{Chance: 1, Proven: true, Plies: 5}},
	}
}

func wantReview(t *testing.T, s *Store, g Game, want []engine.Line) {
	t.Helper()
	if got := must(s.Review(t.Context(), g.ID, g.History))(t); !reflect.DeepEqual(got, want) {
		t.Errorf("got the review %v, want %v", got, want)
	}
}

func wantResults(t *testing.T, s *Store, player string, want ...PuzzleResult) {
	t.Helper()
	if got := must(s.PuzzleResults(t.Context(), player))(t); !slices.Equal(got, want) {
		t.Errorf("%s has the results %v, want %v", player, got, want)
	}
}

func TestReviewBelongsToItsGameAndMoves(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		g, lines := sampleReview(t)
		check(t, s.SaveReview(t.Context(), g.ID, g.History, lines))
		wantReview(t, s, g, nil)

		g = must(s.Insert(t.Context(), g))(t)
		check(t, s.SaveReview(t.Context(), g.ID, g.History, lines[:1]))
		check(t, s.SaveReview(t.Context(), g.ID, g.History, lines))
		wantReview(t, s, g, lines)
		wantReview(t, s, newGame(t, g.ID, "misere", "1", ann, ann), nil)

		check(t, s.Delete(t.Context(), g))
		wantReview(t, s, g, nil)
	})
}

func TestFirstPuzzleResultIsKeptUntilItsPlayerExpires(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		ctx, recent := t.Context(), PuzzleResult{Puzzle: "a", Rating: 900}
		check(t, s.AddPuzzleResult(ctx, "ann", sampleResult))
		check(t, s.AddPuzzleResult(ctx, "ann", PuzzleResult{Puzzle: sampleResult.Puzzle}))
		check(t, s.AddPuzzleResult(ctx, "bob", sampleResult))
		must(s.write.exec(ctx, `UPDATE puzzle_results SET played_at = 0`))(t)
		check(t, s.AddPuzzleResult(ctx, "ann", recent))
		wantResults(t, s, "bob", sampleResult)

		must(s.Expire(ctx, time.Now().Add(-time.Hour)))(t)
		wantResults(t, s, "ann", sampleResult, recent)
		wantResults(t, s, "bob")
	})
}
