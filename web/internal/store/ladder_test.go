package store

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
)

// tick gives s a clock that starts at 1970 and gains an hour whenever it is read.
func tick(s *Store) {
	now := time.Unix(0, 0)
	s.Now = func() time.Time {
		now = now.Add(time.Hour)
		return now
	}
}

func wantWins(t *testing.T, s *Store, player string, want ...int) {
	t.Helper()
	if got := must(s.LadderWins(t.Context(), player))(t); !slices.Equal(got, want) {
		t.Errorf("%s has beaten %v, want %v", player, got, want)
	}
}

func TestLadderWinsAreKeptUntilTheirPlayerExpires(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		tick(s)
		for _, player := range []string{"ann", "bob"} {
			check(t, s.AddLadderWin(ctx, player, 10))
			check(t, s.AddLadderWin(ctx, player, 2))
		}
		cutoff := s.Now()
		check(t, s.AddLadderWin(ctx, "ann", 2))
		wantWins(t, s, "bob", 2, 10)

		must(s.Expire(ctx, cutoff))(t)
		wantWins(t, s, "ann", 2, 10)
		wantWins(t, s, "bob")
	})
}

func TestLossesInARow(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		tick(s)
		for i, c := range []struct {
			variant, moves string
			first, second  game.Seat
			want           int
		}{
			{"classic", secondWins, ann, hard, 1},
			{"classic", firstWins, hard, ann, 2},
			{"classic", "5", ann, hard, 2},
			{"classic", firstWins, ann, game.Seat{Level: 10}, 2},
			{"classic", firstWins, bob, hard, 2},
			{"misere", secondWins, ann, hard, 2},
			{"classic", secondWins, ann, hard, 3},
			{"classic", secondWins, ann, hard, 3},
			{"classic", drawn, ann, hard, 0},
			{"classic", secondWins, ann, hard, 1},
			{"classic", secondWins, hard, ann, 0},
		} {
			must(s.Insert(t.Context(), newGame(t, fmt.Sprint(i), c.variant, c.moves, c.first, c.second)))(t)
			if got := must(s.LossesInARow(t.Context(), "ann", engine.Hard, "classic", 3))(t); got != c.want {
				t.Errorf("after game %d: %d losses, want %d", i, got, c.want)
			}
		}
	})
}
