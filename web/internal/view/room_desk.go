package view

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/store"
)

// desk is what only the host sees.
func (p RoomPage) desk() *templates.RoomDesk {
	w := p.Words
	d := &templates.RoomDesk{
		Invitation: p.invitation(), Name: p.Name, MadeNames: p.MadeNames, Bots: p.Bots, Listed: p.Listed, Tasks: len(p.Tasks()), Ready: len(p.Field()),
		Pass: spaced(p.Valid(p.Pass)), PassMinutes: int(room.PassLife.Minutes()),
		Lock: p.button("lock", "lock", w.Say("room.desk.lock"), roomField("locked", "1")),
	}
	if p.Locked {
		d.Lock = p.button("lock", "lock", w.Say("room.desk.unlock"), roomField("locked", "0"))
	}
	members := slices.SortedStableFunc(slices.Values(p.Members), func(a, b store.Member) int { return cmp.Compare(name.Fold(a.Name), name.Fold(b.Name)) })
	for _, m := range members {
		if m.Gone() {
			d.Gone = append(d.Gone, p.person(m))
		} else {
			d.People = append(d.People, p.person(m))
		}
	}
	if p.UnderWay() {
		d.Controls, d.Games, d.Rated = p.controls(), p.boutRows(p.Tournament.Current()), p.Tournament.Rated
		return d
	}
	var last store.Tournament
	if p.Tournament != nil {
		last = p.Tournament.Tournament
	}
	d.Plan = new(planForm(w, last, p.Listed, p.Sent))
	return d
}

func (p RoomPage) memberName(m store.Member) string {
	return cmp.Or(m.Name, p.Words.Say("room.nameless"))
}

func (p RoomPage) person(m store.Member) templates.RoomPerson {
	w, number := p.Words, strconv.Itoa(m.Number)
	person := templates.RoomPerson{Number: number, Name: p.memberName(m), Account: m.Account, Pass: spaced(p.Valid(m.Pass)), State: string(m.State)}
	switch {
	case m.State != store.Ready:
	case !p.Attending(m):
		person.State = "absent"
	case p.Present(m):
		person.State = "here"
	default:
		person.State = "elsewhere"
	}
	person.Note = w.Say("room.person.state." + person.State)
	offer := func(id, label string, state store.MemberState) {
		person.Buttons = append(person.Buttons, p.button(id+number, "state", label, roomField("member", number), roomField("state", string(state))))
	}
	switch person.State {
	case "here", "elsewhere":
		offer("rest-", w.Say("room.person.rest"), store.Resting)
	case "absent", string(store.Resting):
		offer("return-", w.Say("room.person.return"), store.Ready)
	case string(store.Removed):
		offer("return-", w.Say("room.person.readmit"), store.Ready)
	}
	if !m.Account && m.State != store.Removed {
		person.Buttons = append(person.Buttons, p.button("move-"+number, "move", w.Say("room.person.move"), roomField("member", number)))
	}
	if !m.Gone() {
		offer("remove-", w.Say("room.person.remove"), store.Removed)
		person.Buttons[len(person.Buttons)-1].Danger = true
	}
	return person
}

// controls are the host's buttons for the tournament that is under way, but for ending it.
func (p RoomPage) controls() (buttons []templates.RoomButton) {
	w, t := p.Words, p.Tournament
	next := p.button("next", "next", w.Say("room.desk.next", "round", t.Round+1), roomField("round", strconv.Itoa(t.Round+1)))
	next.Primary = true
	switch {
	case p.Now.Before(t.Starts):
		next.Label = w.Say("room.desk.start-now")
		return append(buttons, next)
	case t.Stage == store.Ending, t.Format == pairing.Arena && p.TimeLeft() == 0, t.Format != pairing.Arena && p.RoundsLeft() == 0:
		return nil
	case t.Format != pairing.Arena && len(t.Playing()) == 0:
		buttons = append(buttons, next)
	}
	if t.Paused.IsZero() {
		buttons = append(buttons, p.button("pause", "pause", w.Say("room.desk.pause"), roomField("paused", "1")))
	} else {
		buttons = append(buttons, p.button("pause", "pause", w.Say("room.desk.resume"), roomField("paused", "0")))
	}
	switch {
	case t.Format == pairing.Arena:
	case t.Automatic:
		buttons = append(buttons, p.button("automatic", "auto", w.Say("room.desk.by-hand"), roomField("auto", "0")))
	default:
		buttons = append(buttons, p.button("automatic", "auto", w.Say("room.desk.let-run"), roomField("auto", "1")))
	}
	return buttons
}

// planForm offers what was sent, or else what the last tournament had, if there was one.
func planForm(w *words.Language, last store.Tournament, public bool, sent url.Values) templates.PlanForm {
	if last.Number == 0 {
		last = store.Tournament{Format: pairing.Swiss, Variant: variant.Default().ID, Clock: "3+2", Automatic: true, Rated: public}
	}
	get := func(field, otherwise string) string { return cmp.Or(sent.Get(field), otherwise) }
	ticked := func(field string, otherwise bool) bool { return sent.Has(field) || otherwise && !sent.Has("variant") }
	f := templates.PlanForm{
		Public: public, Format: get("format", string(last.Format)), Variants: present(variant.Default(), w).variantMenu(),
		Rounds: get("rounds", strconv.Itoa(cmp.Or(last.Rounds, room.UsualRounds))), MostRounds: room.MostRounds,
		Minutes: get("minutes", strconv.Itoa(cmp.Or(last.Minutes, room.UsualMinutes))), MostMinutes: room.MostMinutes,
		Automatic: ticked("auto", last.Automatic), Rated: ticked("rated", last.Rated), Position: sent.Get("position"), Starts: sent.Get("starts"),
	}
	f.Variants.Chosen = get("variant", last.Variant)
	clock, err := game.ParseClock(get("clock", last.Clock))
	if err != nil {
		clock = game.Clock{Initial: time.Minute, Increment: time.Second} // any custom one, whose fields follow
	}
	f.Clock = clockMenu(w, clock, clockChoices{none: !public, days: !public})
	f.Clock.Minutes, f.Clock.Increment = get("clock-minutes", f.Clock.Minutes), get("clock-increment", f.Clock.Increment)
	return f
}
