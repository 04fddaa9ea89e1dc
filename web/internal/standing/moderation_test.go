package standing

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"example.com/uttt/web/internal/rating"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

func TestCancellingRefundsEachGameOnce(t *testing.T) {
	onEachSite(t, func(t *testing.T, a, b node) {
		a.signUp("ann", "bob", "cheat", "friend")
		a.beat("ann", "bob")
		honest, bystander := a.ratingOf("ann").Value, a.ratingOf("bob")
		a.beat("cheat", "ann")
		a.beat("cheat", "ann")
		a.beat("friend", "cheat")

		var moderators sync.WaitGroup
		var refunded atomic.Int64
		for _, n := range []node{a, b, a, b} {
			moderators.Go(func() {
				games, err := n.CancelRatings(t.Context(), id("cheat"))
				if refunded.Add(int64(games)); err != nil {
					t.Error(err)
				}
			})
		}
		moderators.Wait()
		want(t, "games refunded", refunded.Load(), 3)
		ann := a.profile("ann", "")
		want(t, "the victim has her points back", math.Abs(ann.Ratings[0].Rating.Value-honest) < 1e-6, true)
		want(t, "her wins, losses and steps", [3]int{ann.Ratings[0].Wins, ann.Ratings[0].Losses, len(ann.Steps)}, [3]int{1, 0, 4})
		want(t, "one who gained", a.ratingOf("friend"), rating.Initial())
		want(t, "the cheat", a.ratingOf("cheat"), rating.Initial())
		want(t, "a bystander", a.ratingOf("bob"), bystander)
		want(t, "the leaderboard", a.leaders(""), "[[] [ann bob]]")

		games, err := a.CancelRatings(t.Context(), id("friend"))
		a.check(err)
		want(t, "the same game from its other side", games, 0)
		a.beat("cheat", "bob")
		c, err := a.Case(t.Context(), id("cheat"))
		a.check(err)
		want(t, "a later game counts", c.RatedGames, 1)

		a.check(a.store.Transact(t.Context(), func(tx *store.Tx) error { return tx.Erase(t.Context(), id("bob")) }))
		_, err = a.CancelRatings(t.Context(), id("cheat"))
		a.check(err)
		want(t, "after a win over an account that is gone", a.ratingOf("cheat"), rating.Initial())
	})
}

func TestReports(t *testing.T) {
	onEachSite(t, func(t *testing.T, a, b node) {
		a.signUp("ann", "bob")
		report := func(reporter, accused, reason, details string) string {
			a.elapsed.Add(int64(time.Second))
			err := a.Report(t.Context(), store.Report{Reporter: reporter, Accused: id(accused), Reason: reason, Details: details})
			if refusal.Code(err) == "" {
				a.check(err)
			}
			return refusal.Code(err)
		}
		for _, c := range [][4]string{
			{"ann", "name", "", "report-self"},
			{"bob", "", "rude", "report-reason"},
			{"bob", "cheating", " \r\n\x00", "report-empty"},
			{"bob", "cheating", strings.Repeat("é", LongestDetails+1), "report-too-long"},
			{"bob", "cheating", "one\r\ngame\x00", ""},
			{"bob", "cheating", "one\rgame", ""},
			{"bob", "cheating", "another", ""},
		} {
			want(t, c[1]+" "+c[3], report(id("ann"), c[0], c[1], c[2]), c[3])
		}
		seen, err := b.Case(t.Context(), id("bob"))
		b.check(err)
		want(t, "the report", fmt.Sprint(len(seen.Reports), seen.Reports[0].ReporterName, seen.Reports[0].Details), "1annone\ngame\n\nanother")

		want(t, "a guest's", report("guest", "bob", "name", ""), "")
		b.check(b.Dismiss(t.Context(), id("bob"), seen.Reports[0].Made))
		queue, err := b.Queue(t.Context())
		b.check(err)
		want(t, "what came meanwhile still waits", fmt.Sprint(len(queue), queue[0].Username, queue[0].Reports), "1bob1")

		for i := range mostReportsAbout - 1 {
			want(t, "one of many", report(fmt.Sprint("guest", i), "bob", "name", ""), "")
		}
		want(t, "too many about one", report("another", "bob", "name", ""), "reports-about")
		for i := range mostReportsBy {
			want(t, "one of many", report("pest", fmt.Sprint("victim", i), "name", ""), "")
		}
		want(t, "too many by one", report("pest", "ann", "name", ""), "reports-by")
	})
}

func FuzzTypedText(f *testing.F) {
	for _, seed := range []string{"1800000000000-abcdefgh", "999999999999999999-a", "a\x00b\xff\u202e\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		bookmark, _ := store.ReadBookmark(text)
		for _, stored := range []string{plainText(text), bookmark.Game} {
			if !utf8.ValidString(stored) || strings.ContainsRune(stored, 0) {
				t.Errorf("PostgreSQL would refuse %q", stored)
			}
		}
	})
}
