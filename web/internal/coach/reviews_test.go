package coach

import (
	"strconv"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/store"
)

func classic(t *testing.T, moves string) game.History {
	t.Helper()
	v, err := variant.Lookup("classic")
	check(t, err)
	h, err := game.Replay(v, "", moves)
	check(t, err)
	return h
}

func TestATrendAddsUpAPlayersFinishedGames(t *testing.T) {
	r := newReviews(t)
	ann, bob := game.Seat{Player: "ann"}, game.Seat{Player: "bob"}
	for i, g := range []game.Game{
		game.New(classic(t, "1 5 9 3 7 4 8"), [2]game.Seat{ann, bob}),
		game.New(classic(t, "1 5 9 7 3 2 6"), [2]game.Seat{{Level: engine.Easy}, bob}),
		game.New(classic(t, "1 5 2 9 3"), [2]game.Seat{ann, bob}),
		game.New(classic(t, "1 5 2 9 3"), [2]game.Seat{bob, bob}),
		game.New(classic(t, "1 5 2 9 4"), [2]game.Seat{{Level: engine.Easy}, bob}),
	} {
		stored, err := r.store.Insert(t.Context(), store.Game{ID: strconv.Itoa(i), Game: g})
		check(t, err)
		for range 2 {
			_, err = r.Get(t.Context(), stored, time.Minute)
			check(t, err)
		}
	}
	trend, err := r.Trend(t.Context(), "bob")
	if check(t, err); len(trend.Games) != 3 || trend.Games[0].Game != "0" || trend.Games[0].Accuracy != 18 || trend.Commonest != review.Fork || trend.Times != 2 {
		t.Errorf("bob's is %+v", trend)
	}
	trend, err = r.Trend(t.Context(), "ann")
	if check(t, err); len(trend.Games) != 2 || trend.Games[1].Accuracy != 100 || trend.Commonest != "" {
		t.Errorf("ann's is %+v", trend)
	}
}

func TestAnImportedGameIsSearchedOnceWhileItIsRemembered(t *testing.T) {
	r, record := newReviews(t), game.Record{History: classic(t, "1 5 9 3")}
	_, err := r.OfRecord(t.Context(), record, time.Minute)
	check(t, err)
	for i := range mostImports * 2 {
		if i == mostImports {
			whileBusy(t, r, func() {
				if p, err := r.OfRecord(t.Context(), game.Record{History: classic(t, "1 5 9")}, 0); err != nil || p.Review != nil {
					t.Errorf("another game has the review %+v, %v", p.Review, err)
				}
			})
		}
		r.imports.add(strconv.Itoa(i), []engine.Line{{}})
		if p, err := r.OfRecord(t.Context(), record, 0); err != nil || p.Review == nil {
			t.Fatalf("after %d others it was forgotten: %v", i, err)
		}
	}
	if r.imports.get("0") != nil {
		t.Error("nothing was forgotten")
	}
}
