package search

import (
	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/internal/shape"
)

// A child is a move with an opinion of it.
type child struct {
	// score is from the mover's side. It starts as the net's, unless c is settled.
	score int16
	move  bitboard.Move
	// doubt is a quarter of the error that the net expects in its score, and at
	// least 1. It is 0 for a settled move.
	doubt uint8
}

// settled reports whether the move ends the game, makes a draw certain, or lets
// the rival make a line at once, so that its score is exact.
func (c child) settled() bool { return c.doubt == 0 }

// settle returns the exact score of a move made at a ply, if the position that
// it leads to is decided or one move from being lost.
func (t *tree) settle(ply int, next overview, square int) (Score, bool) {
	switch {
	case next.set(rivalShift + wonShift).HasLine():
		return WinIn(ply + 1), true
	case next.matchPoints() != 0 && next.matchPoints()&next.playable(square) != 0:
		return -WinIn(ply + 2), true
	case next.canWin() || next.canLose():
		return 0, false
	case t.rule == bitboard.MostBoards:
		return settleCount(ply, next)
	}
	return 0, true
}

// children lists all the moves at a ply with the net's opinion of each.
func (t *tree) children(ply int) []child { return t.expand(ply, infinity, 0) }

// expand lists the moves at a ply with the net's opinion of each. It stops after
// the first that scores enough with a margin to spare.
func (t *tree) expand(ply int, enough Score, margin int) []child {
	f, net, sum := &t.frames[ply], t.net, t.sum(ply, shape.Rival)
	rivals, flipped, n := &t.boards[ply&1^1], f.overview.flipped(), 0
	corrections := &t.corrections[ply&1]
	for boards := f.playable; boards != 0; boards &= boards - 1 {
		board := boards.First()
		before := rivals[board]
		s, removed := &t.shapes.Shapes[before], net.Row(nnet.Present, board, before)
		killer := &t.killers[ply&1][board]
		net.Prefetch(board, &s.Next[shape.Rival])
		for squares := s.Empty; squares != 0; {
			square := squares.First()
			if squares.Has(*killer) {
				square = *killer
			}
			squares &^= bitboard.Bit(square)
			m, after := bitboard.NewMove(board, square), s.Next[shape.Rival][square]
			next := t.with(flipped, board, after)
			score, settled := t.settle(ply, next, square)
			var doubt uint8
			if !settled {
				target := rivals[square]
				if square == board {
					target = after
				}
				score = corrections.of(m, traitsOf(m, next, after, target)) - cautionBase
				value, miss := net.Evaluate(sum, removed, net.Row(nnet.Present, board, after), net.Row(nnet.Required, square, target))
				score -= Score(value) + Score(miss)*caution>>6
				score, doubt = min(max(score, -maxEstimate), maxEstimate), uint8(min(max(miss>>2, 1), 255))
			}
			f.children[n] = child{int16(score), m, doubt}
			n++
			if score >= enough && f.children[n-1].less(margin) >= enough {
				t.nodes += n
				*killer = square
				return f.children[:n]
			}
		}
	}
	t.nodes += n
	return f.children[:n]
}

// judge returns the net's own score for a move that is not settled.
func (t *tree) judge(ply int, m bitboard.Move) Score {
	rivals, board, square := &t.boards[ply&1^1], m.Board(), m.Square()
	before, target := rivals[board], rivals[square]
	after := t.shapes.Shapes[before].Next[shape.Rival][square]
	if square == board {
		target = after
	}
	t.nodes++
	value, _ := t.net.Evaluate(t.sum(ply, shape.Rival), t.net.Row(nnet.Present, board, before), t.net.Row(nnet.Present, board, after), t.net.Row(nnet.Required, square, target))
	return min(max(Score(-value), -maxEstimate), maxEstimate)
}

// pick moves the child with the highest score to the front and returns it.
func pick(children []child) child {
	// Packing the index under the score finds both without a branch.
	best := 0
	for i, c := range children {
		best = max(best, (int(c.score)+1<<15)<<8|(0xff-i))
	}
	i := 0xff - best&0xff
	children[0], children[i] = children[i], children[0]
	return children[0]
}
