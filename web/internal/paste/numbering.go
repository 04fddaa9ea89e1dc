package paste

import (
	"strconv"
	"strings"

	"example.com/uttt/engine/game"
)

// A numbering follows a record's move numbers, which count pairs of turns or single ones.
type numbering struct {
	start game.History
	last  int // 0 until there has been a number
	at    int // the turn that last stood before
	// single is set once the numbers are known to count each turn.
	single bool
	// bare is set for a table whose numbers have no full stops, and stride is
	// then its turns a row, once known.
	bare   bool
	stride int
}

// number returns the record's own number for a turn. Without any it counts each turn.
func (n *numbering) number(turn int) int {
	switch {
	case n.last == 0:
		return turn + 1
	case n.single:
		return n.last + turn - n.at
	}
	return n.last + n.start.Number(turn) - n.start.Number(n.at)
}

// accept reports whether a number is in step before a turn.
func (n *numbering) accept(text string, turn int) bool {
	given, _ := strconv.Atoi(strings.TrimRight(text, ".):"))
	setUp := n.start.Setup() != "" // its numbers may go on from an earlier game
	since, next := turn-n.at, n.last > 0 && given == n.last+1
	byPairs := given == n.start.Number(turn) && (turn == 0 || n.last > 0)
	bySingles := next && given == turn+1 && since == 1
	if byPairs || bySingles || setUp && (turn == 0 || given == n.number(turn) && n.last > 0 || next && (since == 1 || since == 2)) {
		n.single = n.single || n.last > 0 && given != n.number(turn)
		n.last, n.at = given, turn
		return true
	}
	return false
}

// acceptBare reports whether a word is the next number of a bare table.
func (n *numbering) acceptBare(text string, turn int) bool {
	since := turn - n.at
	if !n.bare || text != strconv.Itoa(n.last+1) || n.stride > 0 && since != n.stride || since > 2 {
		return false
	}
	n.last, n.at, n.stride, n.single = n.last+1, turn, since, since == 1
	return true
}
