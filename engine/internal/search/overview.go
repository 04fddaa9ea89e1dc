package search

import (
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/shape"
)

// An overview is the large board, seen by the side to move, as seven sets of
// small boards with nine bits each.
type overview uint64

// Where the sets start. The rival's come rivalShift above the mover's.
const (
	wonShift    = 0  // won
	threatShift = 9  // one move from won
	viableShift = 18 // won or winnable
	rivalShift  = 27
	closedShift = 54

	// firstBoard has the bits of the top-left board in every set.
	firstBoard overview = 0o001_001_001_001_001_001_001
	// decidedSets are those of the boards that are won, lost and closed.
	decidedSets overview = 0o777_000_000_777_000_000_777
)

func (o overview) set(shift uint) bitboard.Mask { return bitboard.Mask(o>>shift) & bitboard.Full }

// flipped returns the rival's view.
func (o overview) flipped() overview {
	const half = 1<<rivalShift - 1
	return o&half<<rivalShift | o>>rivalShift&half | o>>closedShift<<closedShift
}

// canWin and canLose report whether a line of boards is still possible.
func (o overview) canWin() bool  { return o.set(viableShift).HasLine() }
func (o overview) canLose() bool { return o.set(rivalShift + viableShift).HasLine() }

// matchPoints returns the boards in which one move wins the game for the viewer.
func (o overview) matchPoints() bitboard.Mask {
	return o.set(wonShift).Completing() & o.set(threatShift)
}

// playable returns the boards open to a player who is sent to one.
func (o overview) playable(sentTo int) bitboard.Mask {
	closed := o.set(closedShift)
	if closed.Has(sentTo) {
		return bitboard.Full ^ closed
	}
	return bitboard.Bit(sentTo)
}

// boardFlags has one bit for each set of an overview that a board is in.
type boardFlags uint8

// overview returns that of a game whose top-left board has the flags.
func (f boardFlags) overview() overview { return overview(f) * 0x01_01_01_01_01_01_01 & firstBoard }

func flagsOf(id shape.ID, s *shape.Shape) boardFlags {
	var o boardFlags
	for player, won := range [2]shape.ID{shape.Won, shape.Lost} {
		for shift, on := range [3]bool{id == won, s.Wins[player] != 0, s.Viable[player]} {
			if on {
				o |= 1 << (player*rivalShift/9 + shift)
			}
		}
	}
	if s.Empty == 0 {
		o |= 1 << (closedShift / 9)
	}
	return o
}
