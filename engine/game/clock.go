package game

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"example.com/uttt/engine"
)

// A Clock is the time that the players are given: so much for the game, or days
// for each move. The zero Clock is none.
type Clock struct {
	// Initial is each side's time for the game, and Increment is added after each move.
	Initial, Increment time.Duration
	// Days, unless 0, is the time for each move.
	Days int
}

const (
	leastInitial  = 15 * time.Second
	mostInitial   = 180 * time.Minute
	mostIncrement = 180 * time.Second
	// MaxDays is the most days a move that a clock may give.
	MaxDays = 14
)

var (
	// A form that was not escaped turns the plus into a space.
	minutesClock = regexp.MustCompile(`^(\d{1,6}|\d{0,6}[.,]\d{1,6})(?: *\+ *| +)(\d{1,6})$`)
	daysClock    = regexp.MustCompile(`^(\d{1,6}) *d$`)
)

// ParseClock reads minutes and seconds of increment, as in "3+2" and "0.25+0", or days
// a move, as in "3d". An empty text and "none" are no clock.
func ParseClock(text string) (Clock, error) {
	plain := strings.ToLower(oneLine(text))
	if plain == "" || plain == "none" {
		return Clock{}, nil
	}
	if parts := daysClock.FindStringSubmatch(plain); parts != nil {
		days, _ := strconv.Atoi(parts[1])
		if days < 1 || days > MaxDays {
			return Clock{}, engine.NewMessage("bad-clock-days", "a clock gives from 1 to %d days a move", "most", MaxDays)
		}
		return Clock{Days: days}, nil
	}
	parts := minutesClock.FindStringSubmatch(plain)
	if parts == nil {
		return Clock{}, engine.NewMessage("bad-clock", "%s is not a clock: write minutes and seconds a move, as in 3+2, or days a move, as in 3d",
			"clock", engine.Quote(text, 20))
	}
	initial, _ := time.ParseDuration(strings.Replace(parts[1], ",", ".", 1) + "m")
	increment, _ := time.ParseDuration(parts[2] + "s")
	c := Clock{Initial: initial.Round(time.Second), Increment: increment}
	if c.Initial < leastInitial || c.Initial > mostInitial || c.Increment > mostIncrement {
		return Clock{}, engine.NewMessage("bad-clock-time", "a clock has from 0.25 to 180 minutes, and adds at most 180 seconds a move")
	}
	return c, nil
}

// String returns the clock as [ParseClock] reads it, and "" for none.
func (c Clock) String() string {
	switch {
	case c.Days != 0:
		return fmt.Sprintf("%dd", c.Days)
	case c.Live():
		return fmt.Sprintf("%g+%d", math.Round(c.Initial.Minutes()*100)/100, c.Increment/time.Second)
	}
	return ""
}

// Timed reports whether there is a clock.
func (c Clock) Timed() bool { return c != Clock{} }

// Live reports whether the clock is for a game at one sitting.
func (c Clock) Live() bool { return c.Initial != 0 }

// start is what each side's clock shows at first.
func (c Clock) start() time.Duration { return c.Initial + time.Duration(c.Days)*24*time.Hour }

// A Speed is a class of clocks.
type Speed string

// The speeds.
const (
	Bullet Speed = "bullet"
	Blitz  Speed = "blitz"
	Rapid  Speed = "rapid"
	Daily  Speed = "daily"
)

// usualMoves is about how many moves a side makes in a game of Ultimate.
const usualMoves = 25

// Speed classes a clock by the time that it gives a side in a usual game: bullet
// under 3 minutes, blitz under 8. With no clock it is "".
func (c Clock) Speed() Speed {
	switch usual := c.Initial + usualMoves*c.Increment; {
	case c.Days != 0:
		return Daily
	case !c.Timed():
		return ""
	case usual < 3*time.Minute:
		return Bullet
	case usual < 8*time.Minute:
		return Blitz
	}
	return Rapid
}
