package bitboard

// Perft counts the sequences of exactly depth moves.
func (b *Board) Perft(depth int) uint64 {
	switch {
	case depth <= 0:
		return 1
	case b.Lost():
		return 0
	}
	p := perfter{marks: b.Marks, won: b.Won}
	for open := Full ^ b.Closed; open != 0; open &= open - 1 {
		p.empty[open.First()] = b.Empty(open.First())
	}
	if depth == 1 {
		return uint64(len(b.AppendMoves(make([]Move, 0, MaxMoves))))
	}
	return p.count(depth, b.Side, b.Playable(), Full^b.Closed, b.OpenSquares())
}

// A perfter makes and unmakes moves in place.
type perfter struct {
	marks [9][2]Mask
	won   [2]Mask
	// empty holds the squares that can still be played: none in a closed board.
	empty [9]Mask
}

// count needs a depth of two or more, and counts the last moves without making
// them. The open boards have so many empty squares between them.
func (p *perfter) count(depth int, side uint8, playable, open Mask, squares int) uint64 {
	var total uint64
	side &= 1
	for ; playable != 0; playable &= playable - 1 {
		board := playable.First()
		own, empty, won := p.marks[board][side], p.empty[board], p.won[side]
		for rest := empty; rest != 0; rest &= rest - 1 {
			square, bit := rest.First(), rest&-rest
			left, nowOpen, nowSquares, nowWon := empty^bit, open, squares-1, won
			if (own | bit).HasLine() {
				if nowWon |= Bit(board); nowWon.HasLine() {
					continue
				}
				left, nowSquares = 0, squares-empty.Count()
			}
			if left == 0 {
				nowOpen &^= Bit(board)
			}
			p.empty[board] = left
			switch free := nowOpen&bit == 0; {
			case depth == 2 && free:
				total += uint64(nowSquares)
			case depth == 2:
				total += uint64(p.empty[square].Count())
			default:
				next := bit
				if free {
					next = nowOpen
				}
				p.marks[board][side], p.won[side] = own|bit, nowWon
				total += p.count(depth-1, side^1, next, nowOpen, nowSquares)
			}
		}
		p.marks[board][side], p.empty[board], p.won[side] = own, empty, won
	}
	return total
}
