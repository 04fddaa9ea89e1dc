package view

import (
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

func TestClockFaces(t *testing.T) {
	for left, want := range map[time.Duration]string{
		0: "0:00.0", 9999 * time.Millisecond: "0:09.9", 10 * time.Second: "0:10", time.Hour - 1: "59:59",
		time.Hour + time.Second: "1:00:01", 24*time.Hour - 1: "23:59:59", 71 * time.Hour: "2d 23h",
	} {
		if got := clockFace(nil, left); got != want {
			t.Errorf("%v is %q, want %q", left, got, want)
		}
	}
}

func TestWhatAPairedGameOffersAtEachStage(t *testing.T) {
	ids := func(actions []templates.Action) (all string) {
		for _, a := range actions {
			all += a.ID + " "
		}
		return strings.TrimSpace(all)
	}
	started := func(t *Table) { t.Timing.Left = []time.Duration{time.Minute, time.Minute} }
	for _, test := range []struct {
		change               func(*Table)
		says, buttons, clock string
	}{
		{func(*Table) {}, "Move soon, or the game is aborted.", "abort", "0:25"},
		{started, "Your turn", "draw", "0:55"},
		{func(t *Table) { started(t); t.Claimable = true }, "Bob has left.", "claim-draw claim", "0:55"},
		{func(t *Table) { t.Invited[engine.First] = true }, "Bob offers a rematch.", "decline accept", "0:55"},
		{func(t *Table) { t.Expire() }, "The game was called off.", "rematch new-opponent", "1:00"},
		{func(t *Table) { t.Terms.Source = game.FromRoom; t.Expire() }, "You did not move in time.", "share-game", "1:00"},
		{func(t *Table) { started(t); t.Expire(); t.Ratings[0].Change = -12 }, "Your rating is now 1488 (−12).", "rematch new-opponent", "0:00.0"},
	} {
		h, _ := game.Replay(variant.Default(), "", "")
		table := Table{Player: "ann", Settings: play.DefaultSettings(), Now: time.Unix(105, 0)}
		table.Game = store.Game{ID: "id", Game: game.New(h, [2]game.Seat{{Player: "ann"}, {Player: "bob", Name: "Bob"}})}
		table.Terms = game.Terms{Source: game.FromLobby, Clock: game.Clock{Initial: time.Minute}, Rated: true}
		table.Timing.Since, table.Ratings[0] = time.Unix(100, 0), store.SeatRating{Value: 1500, Provisional: true}
		test.change(&table)

		g := table.Page().Game
		says, buttons := g.Status.Headline+g.Status.Detail, ids(g.Actions)
		if g.Result != nil {
			says, buttons = says+g.Result.Note, ids(g.Result.Actions)
		}
		if ann := g.Players[0]; !strings.Contains(says, test.says) || buttons != test.buttons || ann.Clock.Text != test.clock || ann.Rating != "1500?" {
			t.Errorf("%q with [%s], %s and %s; want %q with [%s] and %s", says, buttons, ann.Clock.Text, ann.Rating, test.says, test.buttons, test.clock)
		}
	}
}
