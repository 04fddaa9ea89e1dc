package view

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/store"
)

// RoomPath returns the address of the room with a code.
func RoomPath(code string) string { return "/r/" + code }

// A RoomPage is a room as one visitor sees it, on any of its pages.
type RoomPage struct {
	*room.Room
	Words   *words.Language
	Visitor room.Visitor
	Origin  string
	// Local is set if links from Origin work only on the server's machine.
	Local   bool
	Present func(store.Member) bool
	// Refusal is why the form that was Sent failed.
	Refusal error
	Sent    url.Values

	// Each page needs only some of these.
	Past     []store.Tournament
	Progress room.Progress
	Games    map[string]store.Game
}

func (p RoomPage) path() string { return RoomPath(p.Code) }

func (p RoomPage) frame(title string) templates.Frame {
	return templates.Frame{Title: title, Section: "/people", Private: true}
}

// button posts one field, if it has a name, to an action of the room.
func (p RoomPage) button(id, action, label string, fields ...templates.Field) templates.RoomButton {
	return templates.RoomButton{ID: id, Action: p.path() + "/" + action, Label: label, Fields: fields}
}

func roomField(name, value string) templates.Field { return templates.Field{Name: name, Value: value} }

// Page returns the room's own page: its door, a player's seat, the host's desk, or two of them.
func (p RoomPage) Page() templates.RoomView {
	page := templates.RoomView{Frame: p.frame(p.Name), Path: p.path()}
	if p.Refusal != nil {
		page.Refusal = p.Words.Explain(p.Refusal)
	}
	member, inside := p.Inside(p.Visitor.Player)
	host := p.HostedBy(p.Visitor)
	if inside {
		page.Seat = p.seat(member)
	} else {
		page.Door = p.door()
	}
	if !inside && !host && !p.Listed {
		return page
	}
	if host {
		page.Desk = p.desk()
	}
	if p.UnderWay() || p.JustEnded() {
		page.Contest = p.contest()
	}
	for _, t := range p.Past {
		if page.Contest != nil && t.Number == p.Tournament.Number {
			continue // it is on the page already
		}
		page.Past = append(page.Past, templates.RoomLink{Href: p.resultsPath("results", t), Label: tournamentName(p.Words, t), When: day(p.Words, t.Starts)})
	}
	return page
}

func (p RoomPage) door() *templates.RoomDoor {
	d := &templates.RoomDoor{
		AsksName: p.AsksName(p.Visitor), MadeName: p.MadeNames, Name: p.Sent.Get("name"), Pass: p.Sent.Get("pass"),
		Returning: refusal.Code(p.Refusal) == room.WasHere,
	}
	if old, known := p.MemberOf(p.Visitor.Player); known {
		d.Name = cmp.Or(d.Name, old.Name)
	}
	if shut := p.Door(p.Visitor); shut != nil {
		d.Shut, d.SignIn = p.Words.Explain(shut), refusal.Code(shut) == "room-needs-account"
	}
	return d
}

func (p RoomPage) seat(m store.Member) *templates.RoomSeat {
	w := p.Words
	s := &templates.RoomSeat{Name: m.Name, Tasks: p.tasks(m)}
	s.Headline, s.Detail, s.Practise = p.prospect(m)
	if id := p.GameOf(m.Player); id != "" {
		s.Game = Path(id)
	}
	s.Rest = p.button("rest", "state", w.Say("room.seat.rest"), roomField("state", string(store.Resting)))
	if p.sitsOut(m) {
		s.Rest = p.button("return", "state", w.Say("room.seat.return"), roomField("state", string(store.Ready)))
		s.Rest.Primary = true
	}
	s.Leave = p.button("leave", "state", w.Say("room.seat.leave"), roomField("state", string(store.Departed)))
	return s
}

func (p RoomPage) sitsOut(m store.Member) bool { return m.State == store.Resting || !p.Attending(m) }

// prospect says what a member is waiting for, and whether there is time for a game against the computer.
func (p RoomPage) prospect(m store.Member) (headline, detail string, practise bool) {
	say := func(name string, practise bool) (string, string, bool) {
		return p.Words.Say("room.seat." + name + ".headline"), p.Words.Say("room.seat." + name + ".detail"), practise
	}
	t := p.Tournament
	switch {
	case p.GameOf(m.Player) != "":
		return say("ready", false)
	case p.sitsOut(m):
		return say("resting", false)
	case p.JustEnded() && p.placing(m) != "":
		return p.placing(m), "", false
	case !p.UnderWay() || p.Now.Before(t.Starts):
		return say("waiting", true)
	case t.Rated && !m.Account:
		return say("unrated", false)
	}
	last, played := t.LastBout(m)
	switch {
	case t.Stage == store.Ending, t.Format == pairing.Arena && p.TimeLeft() == 0, t.Format != pairing.Arena && p.RoundsLeft() == 0 && !last.Bye():
		return say("finishing", true)
	case t.Format == pairing.Arena:
		return say("seeking", true)
	case !played || last.Round < t.Round:
		return say("late", true)
	case last.Bye() && t.Format == pairing.Swiss:
		return say("bye", true)
	case last.Bye():
		return say("rest-round", true)
	}
	return say("between", true)
}

// placing is "" for a member who did not play.
func (p RoomPage) placing(m store.Member) string {
	table := p.Standings()
	for _, line := range table {
		if int(line.Entrant) == m.Number {
			return p.Words.Say("room.seat.placed", "rank", line.Rank, "total", len(table))
		}
	}
	return ""
}

// spaced splits a code in two, to be read aloud.
func spaced(code string) string {
	if code == "" {
		return ""
	}
	return code[:len(code)/2] + " " + code[len(code)/2:]
}

func (p RoomPage) invitation() templates.RoomInvitation {
	_, host, _ := strings.Cut(p.Origin, "://")
	return templates.RoomInvitation{
		Code: spaced(p.Code), Address: host + "/r", Link: p.Origin + p.path(), QR: p.path() + "/qr.png", Local: p.Local, Locked: p.Locked,
	}
}

func (p RoomPage) resultsPath(name string, t store.Tournament) string {
	return p.path() + "/" + name + "?t=" + strconv.Itoa(t.Number)
}

// MadeNames returns the nicknames that a room can give out.
func MadeNames(w *words.Language) (names []string) {
	for quality := range strings.SplitSeq(w.Say("room.made.qualities"), ", ") {
		for animal := range strings.SplitSeq(w.Say("room.made.animals"), ", ") {
			names = append(names, w.Say("room.made.name", "quality", quality, "animal", animal))
		}
	}
	return names
}
