package view

import (
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/store"
)

// Games groups a player's games, which come in the order of [store.Store.List].
func Games(games []store.Game, player string, now time.Time) []templates.GameGroup {
	var groups []templates.GameGroup
	for _, g := range games {
		t := Table{Game: g, Player: player}
		heading, summary := t.summary(now)
		if len(groups) == 0 || groups[len(groups)-1].Heading != heading {
			groups = append(groups, templates.GameGroup{Heading: heading})
		}
		last := &groups[len(groups)-1]
		last.Games = append(last.Games, summary)
	}
	return groups
}

func (t *Table) summary(now time.Time) (heading string, s templates.GameSummary) {
	side, _ := t.SideOf(t.Player)
	shared := t.Opponent() == game.Link && !t.Waiting()
	s = templates.GameSummary{
		Path: t.path(), Title: t.History.Variant().Name + " against " + t.rival(side),
		When: ago(now.Sub(t.Updated)), Open: "Resume", Delete: "Delete for good",
		Board: Diagram(t.Played(), "", BoardOptions{Locked: "-"}),
	}
	if t.Opponent() == game.Friend {
		s.Title = t.History.Variant().Name + " on this device"
	}
	if shared && !t.Over() {
		s.Delete = "Resign and delete"
	}
	heading, s.State = "Unfinished", t.name(t.Position().Turn())+" to move"
	switch {
	case t.Over():
		heading, s.State, s.Open = "Finished", t.result(), "Open"
	case t.Waiting():
		s.State = "Waiting for a friend to join"
	case t.you(t.Position().Turn()):
		s.State = "Your turn"
		if shared {
			heading = "Your turn"
		}
	}
	if t.Cursor > 0 {
		s.State += " · " + count(t.History.Number(t.Cursor-1), "move")
	}
	return heading, s
}

// ago avoids clock times, because the server does not know the reader's zone.
func ago(d time.Duration) string {
	switch day := 24 * time.Hour; {
	case d < time.Minute:
		return "just now"
	case d < time.Hour:
		return count(int(d/time.Minute), "minute") + " ago"
	case d < day:
		return count(int(d/time.Hour), "hour") + " ago"
	default:
		return count(int(d/day), "day") + " ago"
	}
}
