package view

import (
	"time"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/store"
)

// Games groups a player's games, which come in the order of [store.Store.List].
func Games(w *words.Language, games []store.Game, player string, now time.Time) []templates.GameGroup {
	var groups []templates.GameGroup
	for _, g := range games {
		t := Table{Game: g, Player: player, Words: w}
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
	p := present(t.History.Variant(), t.Words)
	side, _ := t.SideOf(t.Player)
	shared := t.Policy().Remote && !t.Waiting()
	s = templates.GameSummary{
		Path: Path(t.ID), Title: p.Say("games.against", "game", p.name, "name", t.rival(side)),
		When: ago(t.Words, now.Sub(t.Updated)), Open: p.Say("games.resume"), Delete: p.Say("games.delete-for-good"),
		Board: p.diagram(t.Played(), "", BoardOptions{Plain: true}),
	}
	if t.Policy().BothSeats {
		s.Title = p.Say("games.one-device", "game", p.name)
	}
	if shared && !t.Over() {
		s.Delete = p.Say("games.resign-and-delete")
	}
	heading = p.Say("games.unfinished")
	switch turn := t.Position().Turn(); {
	case t.Over():
		heading, s.State, s.Open = p.Say("games.finished"), t.result(), p.Say("games.open")
	case t.Waiting():
		s.State = p.Say("games.waiting")
	case t.you(turn):
		if s.State = p.Say("games.your-turn"); shared {
			heading = s.State
		}
	default:
		s.State = p.Say("games.to-move", "name", t.name(turn))
	}
	if t.Cursor > 0 {
		s.State += " · " + p.Say("games.length", "count", t.History.Number(t.Cursor-1))
	}
	return heading, s
}

// ago avoids clock times, because the server does not know the reader's zone.
func ago(w *words.Language, d time.Duration) string {
	switch day := 24 * time.Hour; {
	case d < time.Minute:
		return w.Say("games.just-now")
	case d < time.Hour:
		return w.Say("games.minutes-ago", "count", int(d/time.Minute))
	case d < day:
		return w.Say("games.hours-ago", "count", int(d/time.Hour))
	default:
		return w.Say("games.days-ago", "count", int(d/day))
	}
}
