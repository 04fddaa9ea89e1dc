package gomoku

const (
	maxFours = 24 // in one chain
	// treeFours is how many fours a full search reads from positions other than the root.
	treeFours = 10
)

// A chain is a forced win: its first move and the most plies that it takes. The
// zero value is no win.
type chain struct {
	first point
	plies int
}

// fours looks for a win in which the side to move makes a four with every move,
// at most limit of them before the one that cannot be blocked. With linked set,
// each four must prepare another and be in line with the last, unless it is a
// forced block. That finds most such wins at a fraction of the cost.
//
// With a win, it adds to s.zone every point on which one more stone of the
// opponent could spoil it: those that the win uses, and those that would turn
// one of the forced blocks into a four.
func (s *Searcher) fours(limit int, linked bool, last point) chain {
	b := &s.board
	if b.can(makesFive) > 0 {
		return chain{b.own(makesFive).first(), 1}
	}
	moves, doubles := *b.own(makesFourAndMore), *b.own(makesDouble)
	moves.include(b.own(makesFourAndThree))
	switch forced := b.faces(makesFive); {
	case forced > 1:
		return chain{}
	case forced == 1:
		moves.include(b.own(makesFour))
		moves.keep(b.other(makesFive))
		doubles.keep(b.other(makesFive))
	case !linked:
		moves.include(b.own(makesFour))
	case last != noPoint:
		moves.keep(&b.inLine[last])
	}
	if doubles.any() {
		at := doubles.first()
		b.completions(&s.zone, b.turn, at)
		return s.found(at, 3)
	}
	if limit == 0 || !moves.any() {
		return chain{}
	}
	failure := s.failures.slot(b.hash)
	if failure.covers(b.hash, limit, linked) {
		return chain{}
	}
	// A four that comes with an open three is the likeliest to win.
	likely := moves
	likely.keep(b.own(makesFourAndThree))
	for at := likely.first(); moves.any(); at = likely.first() {
		if at == noPoint {
			at = moves.first()
		} else {
			likely.toggle(at)
		}
		moves.toggle(at)
		s.meter.Spend() // The four is a node, and so is its block.
		if !s.meter.Spend() {
			return chain{}
		}
		b.play(at)
		reply := b.other(makesFive).first()
		b.play(reply)
		rest := s.fours(limit-1, linked, at)
		b.undo()
		b.undo()
		if rest.plies > 0 {
			s.zone.add(reply)
			return s.found(at, rest.plies+2)
		}
	}
	if !s.meter.Out() && (!linked || last == noPoint) {
		*failure = noChain{uint32(b.hash >> 32), uint8(limit), linked}
	}
	return chain{}
}

// found returns a chain that starts here, and adds this position's part of the zone.
func (s *Searcher) found(at point, plies int) chain {
	s.zone.add(at)
	s.board.gather(&s.zone, s.board.turn.Other(), makesFour)
	return chain{at, plies}
}

// shortestFours returns the quickest win by continuous fours that it finds
// within the given number of nodes.
func (s *Searcher) shortestFours(nodes int) (best chain) {
	s.meter.Within(nodes, func() {
		if best = s.fours(maxFours, true, noPoint); best.plies == 0 {
			best = s.fours(maxFours, false, noPoint)
		}
		for best.plies > 3 {
			shorter := s.fours((best.plies-3)/2-1, false, noPoint)
			if shorter.plies == 0 {
				return
			}
			best = shorter
		}
	})
	return best
}

// defences looks for a threat to win by fours, such as an open three, in a
// position where nobody has a four. It returns every move that may hold, and the
// most plies in which any other loses, or 0 if there is no such threat.
func (s *Searcher) defences() (moves pointSet, plies int) {
	b := &s.board
	if b.faces(makesDouble) > 0 {
		// A block has to stop every open four at once.
		moves = b.empty
		for at := range b.other(makesDouble).all() {
			var stops pointSet
			stops.add(at)
			b.completions(&stops, b.turn.Other(), at)
			moves.keep(&stops)
		}
		if !moves.any() {
			moves.add(b.other(makesDouble).first())
		}
		b.gather(&moves, b.turn, makesFour)
		return moves, 4
	}
	s.zone = pointSet{}
	b.pass()
	c := s.fours(s.chainLimit, true, noPoint)
	b.pass()
	if c.plies == 0 {
		return moves, 0
	}
	return s.zone, c.plies + 1
}
