package store

import (
	"fmt"
	"strings"
	"testing"
)

func TestSummariesFollowTheirGames(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		want := func(player string, most int, want string) {
			t.Helper()
			var got strings.Builder
			for _, summary := range must(s.ReviewSummaries(ctx, player, most))(t) {
				fmt.Fprintf(&got, "%s %s %d %v;", summary.Game, summary.Variant, summary.Accuracy, summary.Ideas)
			}
			if got.String() != want {
				t.Errorf("%s has %q, want %q", player, &got, want)
			}
		}
		a := must(s.Insert(ctx, newGame(t, "a", "classic", "5", ann, bob)))(t)
		b := must(s.Insert(ctx, newGame(t, "b", "ultimate", "5-5", ann, bob)))(t)
		check(t, s.SaveReviewSummary(ctx, &b, "ann", 70, nil))
		check(t, s.SaveReviewSummary(ctx, &a, "ann", 10, nil))
		check(t, s.SaveReviewSummary(ctx, &a, "ann", 40, []string{"fork", "fork"}))
		want("ann", 5, "b ultimate 70 [];a classic 40 [fork fork];")
		want("ann", 1, "b ultimate 70 [];")
		want("bob", 5, "")

		changed := a
		changed.Version++
		check(t, s.SaveReviewSummary(ctx, &changed, "ann", 99, nil))
		if !must(s.Summarised(ctx, &a, "ann"))(t) || must(s.Summarised(ctx, &changed, "ann"))(t) || must(s.Summarised(ctx, &a, "bob"))(t) {
			t.Error("a summary is not of just its player and version")
		}
		check(t, s.Delete(ctx, b))
		want("ann", 5, "a classic 40 [fork fork];")
	})
}
