package view

import (
	"fmt"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
)

// clock returns what a side's clock shows. While a game waits for a first move that must
// come soon, the mover's shows the time left for that.
func (t *Table) clock(p *presenter, side engine.Side) templates.Clock {
	clock := t.Terms.Clock
	if !clock.Timed() {
		return templates.Clock{}
	}
	c := templates.Clock{Left: t.TimeLeft(side, t.Now), Low: lowTime(clock), Own: t.Player != "" && t.Seats[side].Player == t.Player}
	c.Label = t.say("clock.of", "name", t.publicName(side))
	if t.you(side) {
		c.Label = t.say("clock.yours")
	}
	if deadline := t.Deadline(); !deadline.IsZero() && t.Position().Turn() == side {
		if c.AsOf = t.Now; t.Opening() {
			c.Left, c.FirstMove = max(deadline.Sub(t.Now), 0), true
			c.Label = t.say("clock.first-move", "name", t.publicName(side))
			if clock.Live() {
				c.Low = 10 * time.Second
			}
		}
	}
	c.Text = clockFace(p.Language, c.Left)
	return c
}

// lowTime is when a player is warned: with an eighth of their time left, within bounds.
func lowTime(c game.Clock) time.Duration {
	if !c.Live() {
		return time.Hour
	}
	return min(max(c.Initial/8, 10*time.Second), time.Minute, c.Initial/3)
}

// clockFace writes a time as static/js/clock.js does: "2d 23h", "1:02:03", "2:59" or "0:09.4".
func clockFace(w *words.Language, left time.Duration) string {
	hours, minutes, seconds := int(left/time.Hour), int(left/time.Minute)%60, int(left/time.Second)%60
	switch {
	case hours >= 24:
		return w.Say("script.days-hours", "days", hours/24, "hours", hours%24)
	case hours > 0:
		return fmt.Sprintf("%d:%02d:%02d", hours, minutes, seconds)
	case left < 10*time.Second:
		return fmt.Sprintf("0:%02d.%d", seconds, left%time.Second/(time.Second/10))
	}
	return fmt.Sprintf("%d:%02d", minutes, seconds)
}

// terms names a game's clock, and whether it is rated. It is "" for a game with neither.
func (t *Table) terms() string {
	clock := t.Terms.Clock
	switch name := clockName(t.Words, clock); {
	case t.Terms.Rated && clock.Timed():
		return t.say("clock.terms.rated", "clock", name, "speed", speedName(t.Words, clock.Speed()))
	case clock.Timed():
		return t.say("clock.terms.casual", "clock", name, "speed", speedName(t.Words, clock.Speed()))
	}
	return ""
}

// openingNote says what the clock waits for, to a player who has yet to move.
func (t *Table) openingNote() string {
	switch policy := t.Policy(); {
	case !t.Terms.Clock.Live() || !t.Opening() || t.Paused():
		return ""
	case policy.FirstMove == 0:
		return t.say("clock.not-started")
	case policy.Binding:
		return t.say("clock.move-or-lose")
	}
	return t.say("clock.move-or-abort")
}
