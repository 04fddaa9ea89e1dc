package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/store"
)

// contest draws the room's tournament as it stands.
func (p RoomPage) contest() *templates.Contest {
	w, t := p.Words, p.Tournament
	c := &templates.Contest{
		Name: tournamentName(w, t.Tournament), Terms: tournamentTerms(w, t.Tournament), Scoring: w.Say("room.scoring." + string(t.Format)),
		Results: p.resultsPath("results", t.Tournament), Over: t.Stage == store.Over,
	}
	p.stage(c)
	for _, by := range t.Format.TieBreaks() {
		c.TieBreaks = append(c.TieBreaks, templates.TieBreak{
			Name: w.Say("room.tie-break." + string(by) + ".name"), Short: w.Say("room.tie-break." + string(by) + ".short"), Meaning: w.Say("room.tie-break." + string(by) + ".meaning"),
		})
	}
	for _, line := range p.Standings() {
		m := p.Member(line.Entrant)
		row := templates.ContestRow{
			ID: m.Number, Rank: line.Rank, Name: p.memberName(m), Points: quarters(line.Points), Own: m.Player == p.Visitor.Player,
			TieBreaks: []string{quarters(line.TieBreaks[0]), quarters(line.TieBreaks[1])},
			Games:     w.Say("room.table.tally", "won", line.Won, "drawn", line.Drawn, "lost", line.Lost),
		}
		if c.Rows = append(c.Rows, row); c.Over && line.Rank <= 3 && line.Points > 0 {
			if last := len(c.Podium) - 1; last >= 0 && c.Podium[last][0].Rank == line.Rank {
				c.Podium[last] = append(c.Podium[last], row)
			} else {
				c.Podium = append(c.Podium, []templates.ContestRow{row})
			}
		}
	}
	return c
}

// stage says how far a tournament has come, and what it waits for.
func (p RoomPage) stage(c *templates.Contest) {
	w, t := p.Words, p.Tournament
	playing := len(t.Playing())
	switch {
	case c.Over:
		c.Headline = w.Say("room.contest.over")
		return
	case p.Now.Before(t.Starts):
		c.Headline, c.Starts = c.Name, moment(w, t.Starts)
		if wait := t.Starts.Sub(p.Now); wait < 24*time.Hour {
			c.Countdown = countdown(w.Say("room.contest.starts-in"), wait, true)
		}
		return
	case t.Format == pairing.Arena:
		c.Headline = c.Name
		if p.TimeLeft() > 0 && t.Stage == store.Running {
			c.Countdown = countdown(w.Say("room.contest.time-left"), p.TimeLeft(), t.Paused.IsZero())
		} else {
			c.Headline = w.Say("room.contest.time-up")
		}
	default:
		c.Headline = w.Say("room.contest.round", "round", max(t.Round, 1), "total", t.Round+p.RoundsLeft())
	}
	switch {
	case !t.Paused.IsZero() && playing > 0 && t.Clock != "" && !t.Rated:
		c.State = w.Say("room.contest.clocks-paused")
	case !t.Paused.IsZero():
		c.State = w.Say("room.contest.paused")
	case playing > 0:
		c.State = w.Say("room.contest.playing", "count", playing)
	case len(p.Field()) < 2:
		c.State = w.Say("room.contest.too-few")
	case !t.Next.IsZero():
		c.Countdown = countdown(w.Say("room.contest.next-in"), t.Next.Sub(p.Now), true)
	case t.Format != pairing.Arena:
		c.State = w.Say("room.contest.round-over")
	}
}

func countdown(label string, left time.Duration, running bool) *templates.Countdown {
	seconds := max(int(math.Ceil(left.Seconds())), 0)
	c := &templates.Countdown{Label: label, Text: fmt.Sprintf("%d:%02d", seconds/60, seconds%60)}
	if seconds >= 3600 {
		c.Text = fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	if running {
		c.Milliseconds = left.Milliseconds()
	}
	return c
}

// quarters writes 2.5 as 2½.
func quarters(points float64) string {
	whole, part := math.Modf(points)
	fraction := [...]string{"", "¼", "½", "¾"}[int(4*part)]
	if whole == 0 && fraction != "" {
		return fraction
	}
	return strconv.Itoa(int(whole)) + fraction
}

func tournamentName(w *words.Language, t store.Tournament) string {
	switch {
	case t.Format == pairing.Arena:
		return w.Say("room.named.arena", "count", t.Minutes)
	case t.Format == pairing.RoundRobin:
		return w.Say("room.format.round-robin.name")
	case t.Stage == store.Over:
		return w.Say("room.named.swiss", "count", t.Round)
	}
	return w.Say("room.named.swiss", "count", t.Rounds)
}

func tournamentTerms(w *words.Language, t store.Tournament) []string {
	v, clock, err := room.Rules(t)
	if err != nil {
		return nil
	}
	terms := []string{present(v, w).name, clockName(w, clock)}
	if t.Rated {
		terms = append(terms, w.Say("room.plan.rated"))
	}
	if t.Setup != "" {
		terms = append(terms, w.Say("room.contest.from-position"))
	}
	return terms
}

// day and moment are in UTC. The script changes them to the reader's zone.
func day(w *words.Language, at time.Time) templates.Moment {
	return templates.Moment{At: at.UTC().Format(time.RFC3339), Text: date(w, at)}
}

func moment(w *words.Language, at time.Time) templates.Moment {
	m := day(w, at)
	m.Text, m.Exact = w.Say("room.moment", "date", m.Text, "time", at.UTC().Format("15:04")), true
	return m
}

func (p RoomPage) boutRows(bouts []store.Bout) (rows []templates.BoutRow) {
	v, err := variant.Lookup(p.Tournament.Variant)
	if err != nil {
		return nil
	}
	for _, b := range bouts {
		row := templates.BoutRow{Game: b.Game, Icons: present(v, p.Words).icons, Playing: b.Playing(), Result: b.Result.String()}
		for side, e := range b.Board {
			if e != pairing.Nobody {
				row.Names[side], row.Won[side] = p.memberName(p.Member(e)), b.Result == engine.Side(side).Wins()
			}
		}
		switch {
		case b.Bye():
			row.Result = p.Words.Say("room.bout.bye")
		case b.Playing():
			row.Result = p.Words.Say("room.bout.playing")
		case b.Result == engine.Ongoing:
			row.Result = p.Words.Say("room.bout.void")
		}
		rows = append(rows, row)
	}
	return rows
}

// Projector returns the page for the front of the class.
func (p RoomPage) Projector() templates.ProjectorView {
	page := templates.ProjectorView{Frame: p.frame(p.Name), Path: p.path(), Invitation: p.invitation()}
	if p.UnderWay() || p.JustEnded() {
		page.Contest = p.contest()
	}
	page.Gathering = page.Contest == nil || len(p.Tournament.Bouts) == 0
	if page.Gathering {
		for _, e := range p.Field() {
			page.Names = append(page.Names, p.Member(e).Name)
		}
	}
	if !p.UnderWay() {
		return page
	}
	for _, b := range p.Tournament.Current() {
		if g, exists := p.Games[b.Game]; exists {
			page.Boards = append(page.Boards, smallBoard(p.Words, &g))
		} else if b.Bye() {
			page.Byes = append(page.Byes, p.memberName(p.Member(b.Board[0])))
		}
	}
	if p.HostedBy(p.Visitor) {
		page.Controls = slices.DeleteFunc(p.controls(), func(b templates.RoomButton) bool { return b.ID == "automatic" })
		for i := range page.Controls {
			page.Controls[i].Fields = append(page.Controls[i].Fields, roomField("from", "projector"))
		}
	}
	return page
}
