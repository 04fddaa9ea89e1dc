package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Level is how well the computer plays: one rung of a ladder. Its value is
// for storing, and says nothing of its strength, so compare levels by [Level.Rung].
type Level uint8

// The levels that have names, weakest first. [RungLevel] gives the others.
const (
	Easy Level = iota + 1
	Medium
	Hard
)

// Rungs is the number of levels.
const Rungs = 10

// ladder holds the levels, weakest first. Stored games depend on the values.
var ladder = [Rungs]Level{4, Easy, 5, Medium, 6, 7, 8, 9, 10, Hard}

// RungLevel returns the level on a rung from 1 to [Rungs], and 0 for any other
// number. Easy is on 2, Medium on 4 and Hard on 10.
func RungLevel(rung int) Level {
	if rung < 1 || rung > Rungs {
		return 0
	}
	return ladder[rung-1]
}

// Rung returns l's place on the ladder, from 1 to [Rungs], or 0 if l is not a level.
func (l Level) Rung() int { return slices.Index(ladder[:], l) + 1 }

// Nearest returns whichever of Easy, Medium and Hard is nearest to l on the
// ladder, the weaker of two that are as near, or 0 if l is not a level. A
// variant with only those three levels plays l as that one.
func (l Level) Nearest() Level {
	switch rung := l.Rung(); {
	case rung == 0:
		return 0
	case 2*rung <= Easy.Rung()+Medium.Rung():
		return Easy
	case 2*rung <= Medium.Rung()+Hard.Rung():
		return Medium
	}
	return Hard
}

// String returns "easy", "medium" or "hard", the rung of any other level, and ""
// for anything else.
func (l Level) String() string {
	switch {
	case l <= Hard:
		return [...]string{"", "easy", "medium", "hard"}[l]
	case l.Rung() == 0:
		return ""
	}
	return strconv.Itoa(l.Rung())
}

// ParseLevel reads the name of a level in any letter case, or its rung.
func ParseLevel(name string) (Level, error) {
	for _, l := range ladder {
		if strings.EqualFold(name, l.String()) || name == strconv.Itoa(l.Rung()) {
			return l, nil
		}
	}
	return 0, fmt.Errorf("unknown level %.40q: choose easy, medium or hard, or 1 to %d", name, Rungs)
}
