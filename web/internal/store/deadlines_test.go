package store

import (
	"database/sql"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine/game"
)

func TestClocksAndRatingsAreKept(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		g := newGame(t, "timed", "classic", "5 1", ann, game.Seat{Player: AccountPrefix + "bob"})
		g.Terms = game.Terms{Source: game.FromRoom, Clock: must(game.ParseClock("0.25+1"))(t), Rated: true, Event: "room", Listed: true}
		g.Ratings, g.Previous, g.Invited = [2]SeatRating{{1500, true, -160}, {1700, false, 3}}, "old", [2]bool{false, true}
		g = must(s.Insert(ctx, g))(t)
		g.Timing = game.Timing{Left: []time.Duration{15 * time.Second, 14321 * time.Millisecond}, Since: time.UnixMilli(1e12)}
		must(s.Save(ctx, g))(t)

		got := must(s.Load(ctx, g.ID))(t)
		describe := func(g Game) []any { return []any{g.Terms, g.Ratings, g.Previous, g.Invited, g.Timing, g.Seats} }
		if !reflect.DeepEqual(describe(got), describe(g)) || !got.Seats[1].Account {
			t.Errorf("got %v, want %v", describe(got), describe(g))
		}
		if next := must(s.NextDeadline(ctx))(t); !next.Equal(g.Deadline()) {
			t.Errorf("the next deadline is %v, want %v", next, g.Deadline())
		}
	})
}

func TestTheSweepReadsOnlyAnIndexThatUntimedMovesLeaveAlone(t *testing.T) {
	s := must(inDir(t, t.TempDir())())(t)
	for _, query := range []string{nextDeadline, strings.Replace(overdueGames, "$1", "1", 1)} {
		var plan string
		check(t, s.read.rows(t.Context(), "EXPLAIN QUERY PLAN "+query, nil, func(rows *sql.Rows) error {
			return rows.Scan(new(int), new(int), new(int), &plan)
		}))
		if !strings.Contains(plan, "games_by_deadline") {
			t.Errorf("%s has the plan %q", query, plan)
		}
	}
	if strings.Contains(updatePlain, "deadline") || strings.Contains(updatePlain, "result") {
		t.Errorf("an untimed move assigns a column of the index: %s", updatePlain)
	}
}
