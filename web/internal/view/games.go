package view

import (
	"strconv"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/store"
)

// gameGroups groups a player's games, which come in the order of [store.Store.List].
func gameGroups(w *words.Language, games []store.Game, player string, now time.Time) []templates.GameGroup {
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
		Began: t.Created.UTC().Format(time.RFC3339), Date: date(t.Words, t.Created), Length: p.length(t.Played()),
		Board: p.diagram(t.Played(), "", BoardOptions{Plain: true}),
	}
	if t.Policy().BothSeats {
		s.Title = p.Say("games.one-device", "game", p.name)
	}
	if t.Terms.Clock.Timed() {
		if s.Terms = clockName(t.Words, t.Terms.Clock); t.Terms.Rated {
			s.Terms = p.Say("watch.rated", "clock", s.Terms)
		}
	}
	if shared && !t.Over() && !t.Unaccepted() {
		s.Delete = p.Say("games.resign-and-delete")
	}
	heading = p.Say("games.unfinished")
	switch turn := t.Position().Turn(); {
	case t.Over():
		heading, s.State, s.Open = p.Say("games.finished"), t.result(), p.Say("games.open")
		s.Change = ratingChange(t.Words, t.Ratings[side].Change)
		if s.When = ""; t.Outcome() == side.Wins() && t.you(side) {
			s.Tone = "won"
		}
	case t.Waiting():
		s.State = p.Say("games.waiting")
	case t.you(turn):
		if s.State = p.Say("games.your-turn"); shared {
			heading, s.Tone = s.State, "due"
		}
	default:
		s.State = p.Say("games.to-move", "name", t.name(turn))
	}
	return heading, s
}

// ratingChange has its sign, and is "" for none.
func ratingChange(w *words.Language, points int) string {
	switch {
	case points > 0:
		return w.Say("profile.gain", "points", points)
	case points < 0:
		return w.Say("profile.loss", "points", -points)
	}
	return ""
}

// length counts marks, or moves once pieces have been moved. It is "" for an empty board.
func (p *presenter) length(h game.History) string {
	switch {
	case h.Len() == 0:
		return ""
	case h.Move(h.Len()-1).From != engine.NoSquare:
		return p.Say("games.moves", "count", h.Len())
	}
	return p.Say("games.marks", "count", h.Len())
}

// date is the day in UTC. The script changes it to the reader's.
func date(w *words.Language, at time.Time) string {
	year, month, day := at.UTC().Date()
	return w.Say("games.date."+strconv.Itoa(int(month)), "day", day, "year", year)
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
