package puzzle

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/forced"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

const (
	longestMissed = 4
	// missedNodes bounds the search of one game, to a few milliseconds.
	missedNodes = 200_000
)

// MissedWin makes a puzzle of the shortest forced win, of up to four moves, that a
// side let slip in a game of standard Ultimate. It has no ID, rating or themes, and
// more than one first move may solve it.
func MissedWin(h game.History, side engine.Side) (missed Puzzle, found bool) {
	if h.Variant().ID != variant.Default().ID {
		return Puzzle{}, false
	}
	s, longest := forced.Search{Limit: missedNodes}, longestMissed
	for ply := h.Len() - 1; ply >= 0; ply-- {
		position := h.Position(ply).(ultimate.Position)
		if position.Turn() != side {
			continue
		}
		before, after := bitboard.Of(position), bitboard.Of(h.Position(ply+1).(ultimate.Position))
		winIn := s.Shortest(&before, longest)
		// A win that takes one move longer has not slipped.
		if winIn > 0 && !s.Loses(&after, winIn) && !s.Spent() {
			missed, found, longest = Puzzle{Position: position, WinIn: winIn}, true, winIn-1
		}
	}
	return missed, found
}
