package view

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/play"
)

// usualClocks are those that every menu offers.
var usualClocks = []game.Clock{
	{Initial: time.Minute},
	{Initial: 3 * time.Minute, Increment: 2 * time.Second},
	{Initial: 5 * time.Minute, Increment: 3 * time.Second},
	{Initial: 10 * time.Minute, Increment: 5 * time.Second},
}

// clockName is as in "3+2", "3 days a move" and "No clock".
func clockName(w *words.Language, c game.Clock) string {
	switch {
	case c.Days != 0:
		return w.Say("clock.days", "count", c.Days)
	case c.Live():
		minutes, seconds, _ := strings.Cut(c.String(), "+")
		return w.Say("clock.live", "minutes", minutes, "seconds", seconds)
	}
	return w.Say("clock.none")
}

// speedName is as in "Blitz".
func speedName(w *words.Language, s game.Speed) string { return w.Say("clock.speed." + string(s)) }

// clockChoices are what a menu offers besides the usual clocks and a custom one.
type clockChoices struct{ none, days bool }

// clockMenu returns the menu that [play.ReadClock] reads, with a clock chosen.
func clockMenu(w *words.Language, chosen game.Clock, with clockChoices) templates.ClockMenu {
	m := templates.ClockMenu{
		Menu: templates.Menu{Name: "clock", Label: w.Say("clock.label"), Chosen: chosen.String(), MoreLabel: w.Say("clock.more-days")},
	}
	custom := play.CustomClock
	if with.none {
		m.Options = []templates.Option{{Value: "none", Label: w.Say("clock.none")}}
	}
	for _, c := range usualClocks {
		m.Options = append(m.Options, templates.Option{Value: c.String(), Label: clockName(w, c)})
	}
	m.Options = append(m.Options, templates.Option{Value: "custom", Label: w.Say("clock.custom")})
	for days := 1; with.days && days <= game.MaxDays; days++ {
		m.More = append(m.More, templates.Option{Value: strconv.Itoa(days) + "d", Label: clockName(w, game.Clock{Days: days})})
	}
	switch {
	case !chosen.Timed():
		m.Chosen = "none"
	case chosen.Live() && !slices.Contains(usualClocks, chosen):
		m.Chosen, custom = "custom", chosen
	}
	m.Minutes, m.Increment, _ = strings.Cut(custom.String(), "+")
	return m
}
