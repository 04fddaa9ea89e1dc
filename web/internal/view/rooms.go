package view

import (
	"net/url"
	"time"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/store"
)

// A RoomsPage is the ways into a room: by its code, by making one, or from a list.
type RoomsPage struct {
	Words   *words.Language
	Visitor room.Visitor
	Now     time.Time
	Rooms   []store.Room
	Arenas  []store.PublicArena
	// AsksCode is set at the address that a projector shows.
	AsksCode bool
	// Refusal is why the form that was Sent failed.
	Refusal error
	Sent    url.Values
}

// Page returns the Rooms page.
func (p RoomsPage) Page() templates.RoomsView {
	w := p.Words
	page := templates.RoomsView{
		Frame: templates.Frame{Title: w.Say("rooms.title"), Section: "/people", Description: w.Say("rooms.description")},
		Code:  p.Sent.Get("code"), Name: p.Sent.Get("name"), MadeNames: p.Sent.Get("names") == "made", Bots: p.Sent.Has("bots"), AsksCode: p.AsksCode,
	}
	if p.Refusal != nil {
		page.Refusal, page.Refused = w.Explain(p.Refusal), "code"
		if p.Sent.Has("public") {
			page.Refused = "arena"
		} else if p.Sent.Has("name") {
			page.Refused = "room"
		}
	}
	if p.Visitor.Username != "" {
		page.Plan = new(planForm(w, store.Tournament{}, true, p.Sent))
	}
	for _, r := range p.Rooms {
		link := templates.RoomLink{Href: RoomPath(r.Code), Label: r.Name, Code: spaced(r.Code), When: day(w, r.Used)}
		if r.Host == p.Visitor.Player {
			link.Facts = []string{w.Say("rooms.hosted")}
		}
		page.Own = append(page.Own, link)
	}
	for _, a := range p.Arenas {
		link := templates.RoomLink{Href: RoomPath(a.Code), Label: a.Name}
		link.Facts = append(tournamentTerms(w, a.Tournament), tournamentName(w, a.Tournament), w.Say("rooms.players", "count", a.Players))
		if p.Now.Before(a.Starts) {
			link.When = moment(w, a.Starts)
		} else {
			link.Note = w.Say("rooms.under-way")
		}
		page.Arenas = append(page.Arenas, link)
	}
	return page
}
