package gomoku

import "math"

// candidates returns the moves worth a look where nobody has a four. Under a
// threat they are the defences, and any other move loses in so many plies.
func (s *Searcher) candidates() (moves pointSet, plies int) {
	if moves, plies = s.defences(); plies > 0 {
		return moves, plies
	}
	b := &s.board
	moves = b.beside
	moves.keep(&b.empty)
	b.gather(&moves, b.turn, builds)
	b.gather(&moves, b.turn.Other(), builds)
	return moves, 0
}

// A moveList holds moves, each in the low byte under its urge.
type moveList []int32

// hintUrge puts a move before all others.
const hintUrge = 1 << 20

// list weighs some moves. The list lasts until another is made at this height of the board.
func (s *Searcher) list(moves *pointSet, threatened bool, hint point) moveList {
	b := &s.board
	l, history := s.lists[b.height][:0], &s.history[b.turn&1]
	for at := range moves.all() {
		urge := b.urge(at, threatened) + int(history[at])
		if at == hint {
			urge += hintUrge
		}
		l = append(l, int32(urge)<<8|int32(at))
	}
	return l
}

// pick brings the most urgent of the moves from a rank on to that rank, and returns it.
func (l moveList) pick(rank int) (at point, urge int) {
	// Packing the index under the move finds both without a branch.
	packed := int64(math.MinInt64)
	for i, m := range l[rank:] {
		packed = max(packed, int64(m)<<8|int64(i))
	}
	best, index := int32(packed>>8), rank+int(uint8(packed))
	l[index], l[rank] = l[rank], best
	return point(best), int(best >> 8)
}

// learn notes that the last of some moves was good enough where the others were not.
func (s *Searcher) learn(tried moveList, depth int) {
	history := &s.history[s.board.turn&1]
	step := min(depth, 8*onePly)
	for i, m := range tried {
		towards := -mostHistory
		if i == len(tried)-1 {
			towards = mostHistory
		}
		h := &history[point(m)]
		*h += int16((towards - int(*h)) * step / (32 * onePly))
	}
}
