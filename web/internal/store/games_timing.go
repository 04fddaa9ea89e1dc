package store

import (
	"strconv"
	"strings"
	"time"

	"example.com/uttt/engine/game"
)

// timing is a game's clocks in the shape of their columns, in milliseconds.
type timing struct {
	left                   string
	since, spent, deadline int64
}

// stopped takes the place of since while the clocks are paused.
const stopped = -1

func timingOf(g *game.Game) timing {
	left := make([]string, len(g.Timing.Left))
	for i, d := range g.Timing.Left {
		left[i] = strconv.FormatInt(d.Milliseconds(), 10)
	}
	since := toMillis(g.Timing.Since)
	if g.Timing.Stopped {
		since = stopped
	}
	return timing{strings.Join(left, " "), since, g.Timing.Spent.Milliseconds(), toMillis(g.Deadline())}
}

func (t timing) read() (game.Timing, error) {
	read := game.Timing{Since: fromMillis(max(t.since, 0)), Spent: time.Duration(t.spent) * time.Millisecond, Stopped: t.since == stopped}
	for field := range strings.FieldsSeq(t.left) {
		left, err := time.ParseDuration(field + "ms")
		if err != nil {
			return game.Timing{}, err
		}
		read.Left = append(read.Left, left)
	}
	return read, nil
}

// toMillis and fromMillis store the zero time as 0.
func toMillis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func fromMillis(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis)
}
