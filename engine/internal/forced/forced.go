// Package forced finds forced wins of a few moves in Ultimate. It needs no
// memory and no engine, so a puzzle's moves can be checked anywhere.
package forced

import "example.com/uttt/engine/internal/bitboard"

// A Search counts the positions that it visits. The zero value is ready.
type Search struct {
	Nodes int
	// Limit, unless it is 0, is the count of nodes past which no more wins are found.
	Limit int
}

// Spent reports whether the search has passed its limit, so that it may have missed a win.
func (s *Search) Spent() bool { return s.Limit > 0 && s.Nodes > s.Limit }

// Shortest returns the fewest of its own moves in which the side to move can
// force a win, or 0 if that takes more than limit.
func (s *Search) Shortest(b *bitboard.Board, limit int) int {
	for moves := 1; moves <= limit; moves++ {
		if s.Wins(b, moves) {
			return moves
		}
	}
	return 0
}

// Wins reports whether the side to move can force a win in so many of its own moves.
func (s *Search) Wins(b *bitboard.Board, moves int) bool {
	s.Nodes++
	switch {
	case moves < 1 || b.Over() || s.Spent():
		return false
	case b.WinningMove() != bitboard.NoMove:
		return true
	case moves == 1 || marksNeeded(b, b.Side) > moves:
		return false
	}
	var buffer [bitboard.MaxMoves]bitboard.Move
	for _, m := range b.AppendMoves(buffer[:0]) {
		if next := b.After(m); s.Loses(&next, moves-1) {
			return true
		}
	}
	return false
}

// Loses reports whether the side to move has lost, or cannot stop the other
// side winning in so many more moves.
func (s *Search) Loses(b *bitboard.Board, moves int) bool {
	s.Nodes++
	if b.Over() {
		return b.Lost()
	}
	if b.WinningMove() != bitboard.NoMove || marksNeeded(b, b.Side^1) > moves {
		return false
	}
	var buffer [bitboard.MaxMoves]bitboard.Move
	for _, m := range b.AppendMoves(buffer[:0]) {
		if next := b.After(m); !s.Wins(&next, moves) {
			return false
		}
	}
	return true
}

const never = 100

// marksNeeded returns how many moves a side would need to win if it could play anywhere.
func marksNeeded(b *bitboard.Board, side uint8) int {
	var cost [9]int
	for board, marks := range b.Marks {
		cost[board] = never
		switch {
		case b.Won[side].Has(board):
			cost[board] = 0
		case !b.Closed.Has(board):
			for _, line := range bitboard.Lines {
				if line&marks[side^1] == 0 {
					cost[board] = min(cost[board], (line &^ marks[side]).Count())
				}
			}
		}
	}
	least := never
	for _, line := range bitboard.Lines {
		sum := 0
		for ; line != 0; line &= line - 1 {
			sum += cost[line.First()]
		}
		least = min(least, sum)
	}
	return least
}
