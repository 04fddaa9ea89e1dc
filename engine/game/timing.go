package game

import (
	"slices"
	"time"

	"example.com/uttt/engine"
)

// MaxLag is the most that a move is given back for its time on the network.
const MaxLag = 500 * time.Millisecond

// Timing is the state of a game's clocks, which [Game.KeepTime] maintains. It is zero
// in a game without a clock.
type Timing struct {
	// Left is what the mover had left after each move that stands, apart from any
	// that the game was set up with.
	Left []time.Duration
	// Since is when the turn began, or went on after a pause.
	Since time.Time
	// Spent is how much of the turn was used before a pause, or before the game ended during it.
	Spent time.Duration
	// Stopped is set during a pause.
	Stopped bool
}

// Opening reports whether a side has yet to make its first move. No clock runs till then.
func (g *Game) Opening() bool {
	if g.Terms.Clock.Timed() {
		return len(g.Timing.Left) < 2
	}
	return g.Cursor < 2
}

// Running reports whether the clock of the side to move is running.
func (g *Game) Running() bool {
	return g.Terms.Clock.Timed() && !g.Opening() && !g.Timing.Stopped && !g.Over()
}

// Paused reports whether the game goes on with its clocks stopped.
func (g *Game) Paused() bool { return g.Timing.Stopped && !g.Over() }

// Pause stops the clocks of a game that has them, or starts them again. Meanwhile a move takes
// no time and gains none. The wait for a first move begins afresh.
func (g *Game) Pause(paused bool, now time.Time) {
	if !g.Terms.Clock.Timed() || g.Over() || g.Timing.Stopped == paused {
		return
	}
	if g.Running() {
		g.Timing.Spent = g.spentBy(now)
	}
	g.Timing.Since, g.Timing.Stopped = now, paused
}

// TimeLeft returns what a side's clock shows at a time.
func (g *Game) TimeLeft(side engine.Side, now time.Time) time.Duration {
	switch {
	case side != g.Position().Turn():
		return g.banked(1)
	case g.Running():
		return max(g.banked(2)-g.spentBy(now), 0)
	}
	return max(g.banked(2)-g.Timing.Spent, 0)
}

// banked is the time of whoever moved so many moves ago, for their next turn.
func (g *Game) banked(movesAgo int) time.Duration {
	if left := g.Timing.Left; g.Terms.Clock.Live() && len(left) >= movesAgo {
		return left[len(left)-movesAgo]
	}
	return g.Terms.Clock.start()
}

func (g *Game) spentBy(now time.Time) time.Duration {
	if g.Timing.Stopped {
		return g.Timing.Spent
	}
	return g.Timing.Spent + max(now.Sub(g.Timing.Since), 0).Truncate(time.Millisecond)
}

// Deadline returns when the game ends unless something happens, or the zero time if it
// can wait for ever. It leaves time for a move that is still on the network.
func (g *Game) Deadline() time.Time {
	switch wait := g.Policy().FirstMove; {
	case g.Running():
		return g.Timing.Since.Add(g.banked(2) - g.Timing.Spent + MaxLag)
	case wait == 0 || g.Over() || g.Paused():
		return time.Time{}
	default:
		return g.Timing.Since.Add(wait)
	}
}

// Overdue reports whether the deadline has come.
func (g *Game) Overdue(now time.Time) bool {
	deadline := g.Deadline()
	return !deadline.IsZero() && !now.Before(deadline)
}

// Expire ends a game whose side to move has run out of time.
func (g *Game) Expire() {
	switch winner := g.Position().Turn().Other(); {
	case !g.Opening():
		g.Timing.Spent = g.banked(2)
		g.end(winner.Wins(), OutOfTime)
	case g.Policy().Binding:
		g.end(winner.Wins(), Absence)
	default:
		g.end(engine.Ongoing, Aborted)
	}
}

// KeepTime brings the clocks up to date with one change, made at a time to the game as it
// was before. A move is given back its lag, up to [MaxLag]. If it was too late all the
// same, KeepTime returns false, and it is the game before that should [Game.Expire].
func (g *Game) KeepTime(before *Game, now time.Time, lag time.Duration) (inTime bool) {
	if !g.Terms.Clock.Timed() {
		return true
	}
	switch t, moved := &g.Timing, g.Cursor-before.Cursor; {
	case moved > 0:
		left := g.Terms.Clock.start()
		if !before.Opening() {
			if left = before.banked(2) - before.spentBy(now.Add(-min(lag, MaxLag))); left <= 0 {
				return false
			}
			if !t.Stopped {
				left += g.Terms.Clock.Increment
			}
		}
		t.Left, t.Since, t.Spent = append(slices.Clip(t.Left), left), now, 0
	case moved < 0:
		t.Left, t.Since, t.Spent = t.Left[:max(len(t.Left)+moved, 0)], now, 0
	case before.Running() && g.Over():
		t.Spent = before.spentBy(now)
	case before.Unaccepted() && !g.Unaccepted():
		t.Since = now
	}
	return true
}
