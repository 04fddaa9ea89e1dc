package view

import (
	"cmp"
	"net/url"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/lobby"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// SeekPath returns the address of a seek.
func SeekPath(id string) string { return "/seeks/" + id }

func seekTerms(w *words.Language, s *store.Seek) string {
	p := present(s.Variant, w)
	if !s.Clock.Timed() {
		return w.Say("seek.untimed", "game", p.name)
	}
	return gameTerms(p, game.Terms{Clock: s.Clock, Rated: s.Rated})
}

// strangerName leaves out what a guest calls themselves, which nobody moderates.
func strangerName(w *words.Language, seat game.Seat) string {
	if seat.Account {
		return seat.Name
	}
	return w.Say("seek.guest")
}

func seekRow(w *words.Language, s *store.Seek, visitor game.Seat) templates.SeekRow {
	row := templates.SeekRow{ID: s.ID, Who: strangerName(w, s.Owner), Terms: seekTerms(w, s)}
	switch own := s.Owner.Player == visitor.Player; {
	case own && s.Challenge():
		row.Role, row.Who = templates.SeekOwn, w.Say("seek.waiting-for", "name", s.Invited.Name)
	case own:
		row.Role, row.Who = templates.SeekOwn, w.Say("seek.yours")
	case s.Challenge():
		row.Role = templates.SeekAnswer
	case s.Rated && !visitor.Account:
		row.Role = templates.SeekSignIn
	}
	if s.Owner.Account && row.Role != templates.SeekOwn {
		if row.Username = s.Owner.Name; s.Clock.Timed() {
			row.Rating = ratingText(w, s.Rating, s.Provisional)
		}
	}
	return row
}

func seekRows(w *words.Language, seeks []store.Seek, visitor game.Seat) (rows []templates.SeekRow) {
	for _, s := range seeks {
		rows = append(rows, seekRow(w, &s, visitor))
	}
	return rows
}

func othersOnline(w *words.Language, others int) string {
	if others == 0 {
		return w.Say("people.nobody-online")
	}
	return w.Say("people.online", "count", others)
}

// A SeekPage is one seek that has led to no game, as a visitor sees it.
type SeekPage struct {
	Words   *words.Language
	Seek    store.Seek
	Visitor game.Seat
	// Settings are the visitor's, for a game against the computer meanwhile.
	Settings play.Settings
	Hall     lobby.Hall
	// InvitedOnline is set if the player who is challenged is known to be.
	InvitedOnline bool
}

// Page returns the seek's page.
func (p SeekPage) Page() templates.SeekView {
	w, s := p.Words, &p.Seek
	page := templates.SeekView{
		Frame: templates.Frame{Section: "/people", Private: true},
		Seek:  seekRow(w, s, p.Visitor), Open: s.Ending == store.SeekOpen,
	}
	own := page.Seek.Role == templates.SeekOwn
	switch {
	case !page.Open:
		page.Title, page.Note = p.ending(own)
	case own && s.Challenge() && p.InvitedOnline:
		page.Title, page.Note = page.Seek.Who, w.Say("seek.invited-online", "name", s.Invited.Name)
	case own && s.Challenge() && s.Clock.Live():
		page.Title, page.Note = page.Seek.Who, w.Say("seek.invited-away", "name", s.Invited.Name)
	case own && s.Challenge():
		page.Title, page.Note = page.Seek.Who, w.Say("seek.invited-later", "name", s.Invited.Name)
	case own && p.Hall.Others == 0:
		page.Title, page.Note = w.Say("seek.looking"), w.Say("seek.alone")
	case own:
		page.Title, page.Note = w.Say("seek.looking"), othersOnline(w, p.Hall.Others)
	case s.Challenge():
		page.Title = w.Say("seek.challenges-you", "name", page.Seek.Who)
	default:
		page.Title = w.Say("seek.wants-game", "name", page.Seek.Who)
	}
	if own {
		page.Others = seekRows(w, p.Hall.Seeks, p.Visitor)
		page.AgainAction, page.Again = again(s)
	}
	if p.Settings.Opponent != game.Computer {
		page.Practice = []templates.Field{
			{Name: "opponent", Value: string(game.Computer)}, {Name: "variant", Value: s.Variant.ID}, {Name: "level", Value: p.Settings.Level.String()},
		}
	}
	return page
}

func (p SeekPage) ending(own bool) (title, note string) {
	w, s := p.Words, &p.Seek
	if title = w.Say("seek.ended"); s.Challenge() {
		title = w.Say("seek.challenge-ended")
	}
	switch {
	case !own:
		return title, w.Say("seek.closed")
	case s.Ending == store.SeekDeclined:
		return title, w.Say("seek.declined", "name", s.Invited.Name)
	case s.Ending == store.SeekLeft:
		return title, w.Say("seek.left")
	case s.Ending == store.SeekBusy:
		return title, w.Say("seek.busy")
	}
	return title, w.Say("seek.withdrawn")
}

// again returns the post that asks for a seek's game once more.
func again(s *store.Seek) (action string, fields []templates.Field) {
	fields = []templates.Field{{Name: "variant", Value: s.Variant.ID}, {Name: "clock", Value: s.Clock.String()}}
	if s.Rated {
		fields = append(fields, templates.Field{Name: "rated", Value: "1"})
	}
	if s.Challenge() {
		return "/challenge", append(fields, templates.Field{Name: "username", Value: s.Invited.Name})
	}
	return "/seeks", fields
}

// challengeClock is what a challenge has unless another is chosen.
var challengeClock = usualClocks[2]

// Challenge returns the form for a challenge, with its fields as they were sent and why it was refused, if it was.
func Challenge(w *words.Language, form url.Values, visitor game.Seat, reason error) templates.ChallengeView {
	chosen, err := play.DefaultSettings().With(url.Values{"variant": form["variant"]}.Get)
	if err != nil {
		chosen = play.DefaultSettings()
	}
	page := templates.ChallengeView{
		Frame:    templates.Frame{Title: w.Say("challenge.title"), Section: "/people", Private: true},
		Username: form.Get("username"), SignedIn: visitor.Account, Rated: form.Get("rated") == "1",
		Variants: present(chosen.Variant, w).variantMenu(), Clock: clockMenu(w, challengeClock, clockChoices{none: true, days: true}),
	}
	if clock, err := play.ReadClock(form.Get); err == nil && form.Has("clock") {
		page.Clock = clockMenu(w, clock, clockChoices{none: true, days: true})
	} else if form.Get("clock") == "custom" {
		page.Clock.Chosen, page.Clock.Minutes, page.Clock.Increment = "custom", form.Get("clock-minutes"), cmp.Or(form.Get("clock-increment"), "0")
	}
	if reason != nil {
		page.Problem = w.Explain(reason)
	}
	return page
}
