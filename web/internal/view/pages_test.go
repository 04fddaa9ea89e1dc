package view

import (
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/review"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/lesson"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

func played(t *testing.T, id, moves string) game.History {
	t.Helper()
	h, err := figure{variant: id, moves: moves}.history()
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// stored returns a game in which the player "me" has the first seat.
func stored(h game.History, second game.Seat) store.Game {
	return store.Game{ID: "id", Game: game.Game{History: h, Cursor: h.Len(), Seats: [2]game.Seat{{Player: "me"}, second}}}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func shown(s templates.Status) string { return s.Lead + s.Headline + s.Detail }

func TestEveryTryAtALessonIsAnswered(t *testing.T) {
	for i, l := range lesson.All() {
		for _, m := range l.Start().Last().Moves() {
			after, fault, _ := l.Try(m)
			page := LessonPage{Index: i, Tried: &after, Fault: fault}.Page()
			text := page.Heading + page.Idea + page.Task + page.Status.Notice + shown(page.Status)
			if strings.Contains(text, "‹") || page.Success != (fault == nil) || page.Success != (page.Status.Notice == "") {
				t.Errorf("%s, %s: success is %v, and it says %q", l.Slug, after.Notation(after.Len()-1), page.Success, text)
			}
			same(t, "the way on is loud", page.Links[len(page.Links)-1].Primary, page.Success)
		}
	}
}

func TestAReviewAddressesItsReader(t *testing.T) {
	h := played(t, "classic", "1 5 9 3 7 4 8")
	searcher := h.Variant().NewEngine()
	var lines []engine.Line
	for ply := range review.Positions(h) {
		line, err := review.Judge(t.Context(), searcher, h.Position(ply))
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	verdicts, err := review.New(h, lines)
	if err != nil {
		t.Fatal(err)
	}
	for player, want := range map[string][3]string{
		"me":   {"O's move 2 is a blunder.", "Turning point: move 2. O's chance fell from 50% to 0%.", "Play O from here"},
		"them": {"Your move 2 is a blunder.", "Turning point: move 2. Your chance fell from 50% to 0%.", "Try again from here"},
	} {
		table := &Table{Game: stored(h, game.Seat{Player: "them"}), Player: player}
		page := ReviewPage{Table: table, Progress: coach.Progress{Review: &verdicts}, Ply: -1}.Page()
		same(t, player, [3]string{page.Status.Headline, page.Turning, page.Verdict.RetryLabel}, want)
		same(t, "O's mistakes", page.Players[engine.Second].Counts, [3]int{0, 0, 1})
	}
}

func TestAGameIsSummedUp(t *testing.T) {
	now := time.Date(2026, 3, 9, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		variant, moves string
		second         game.Seat
		want           string
	}{
		{"classic", "5 1 9 3 2 8 4 6 7", game.Seat{Player: "me"}, "Finished|Classic on this device|Draw|9 marks||"},
		{"classic", "1 4 2 5 3", game.Seat{Level: engine.Hard}, "Finished|Classic against Hard|You won|5 marks||won"},
		{"wild", "5x", game.Seat{Player: "them", Name: "Bob"}, "Unfinished|Wild against Bob|Bob to move|1 mark|2 hours ago|"},
		{"morris", "1 5 9 2 8 7 1-4 2-1", game.Seat{Player: "them", Name: "Bob"}, "Your turn|Morris against Bob|Your turn|8 moves|2 hours ago|due"},
	} {
		g := stored(played(t, c.variant, c.moves), c.second)
		g.Created, g.Updated = now.AddDate(0, 0, -9).In(time.FixedZone("", 13*60*60)), now.Add(-150*time.Minute)
		group := gameGroups(nil, []store.Game{g}, "me", now)[0]
		s := group.Games[0]
		same(t, "summary", strings.Join([]string{group.Heading, s.Title, s.State, s.Length, s.When, s.Tone}, "|"), c.want)
		same(t, "date", s.Date, "28 Feb 2026")
	}
}

func TestProgressOffersTheRungAboveTheHighestBeaten(t *testing.T) {
	for highest, want := range map[int]int{0: 2, 1: 2, 4: 5, engine.Rungs: 0} {
		var ladder play.Ladder
		ladder.Beaten[highest] = highest > 0
		p := GamesPage{Ladder: ladder, Lessons: []string{"tempo", "retired"}}.Page().Progress
		same(t, "next rung", p.NextRung, want)
		same(t, "lessons done", p.LessonsDone, 1)
		if highest > 0 {
			same(t, "beaten", p.Rungs[highest-1].Beaten, true)
		}
	}
}

func TestPagesOfAListKeepItsFilter(t *testing.T) {
	page := GamesPage{Filter: store.Filter{Variant: variant.Default().ID, Result: "won"}, List: play.Page{Number: 2, More: true}}.Page()
	same(t, "newer", page.Newer, "/games?page=1&result=won&variant=ultimate")
	same(t, "older", page.Older, "/games?page=3&result=won&variant=ultimate")
}

func TestAProblemIsTitledByItsKind(t *testing.T) {
	for refused, want := range map[error]string{refusal.NoGame: "Not found", refusal.Busy: "Not just now", engine.ErrGameOver: "That did not work"} {
		same(t, "title", Problem(nil, refused).Title, want)
	}
}
