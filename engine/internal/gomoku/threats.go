package gomoku

// own and other return the points on which the side to move, or its opponent,
// would make a threat.
func (b *board) own(t threat) *pointSet   { return &b.threats[b.turn&1][t] }
func (b *board) other(t threat) *pointSet { return &b.threats[b.turn&1^1][t] }

// defences returns every move that may hold when the opponent is about to make
// an open four or two fours. Any other move loses in four plies: it must take
// that point, take one that would then complete five, or be a four itself.
func (b *board) defences() pointSet {
	moves, attacker := *b.own(makesFour), b.turn.Other()
	at := b.other(makesDouble).first()
	moves.add(at)
	for direction := range steps {
		if b.cells[at].shapes[attacker].along(direction) < four {
			continue
		}
		for i := range 2 * reach {
			n := at.neighbour(direction, i)
			if c := &b.cells[n]; c.empty && c.shapes[attacker].along(direction) >= four {
				moves.add(n)
			}
		}
	}
	return moves
}

// inLine reports whether two points can be part of the same five.
func inLine(a, b point) bool {
	distance := max(a, b) - min(a, b)
	for _, step := range steps {
		if distance%step == 0 && distance <= reach*step {
			return true
		}
	}
	return false
}

// A chain is a win by continuous fours: its first move and its length. The zero
// value is no win.
type chain struct {
	first point
	plies int
}

// fours looks for a win in which the side to move makes a four with every move,
// at most limit of them before the one that cannot be blocked. With linked set
// it follows a four only by one in line with it, last, or by a forced block,
// which finds most such wins at a fraction of the cost.
func (s *Searcher) fours(limit int, linked bool, last point) chain {
	b := &s.board
	block := b.other(makesFive)
	switch {
	case b.own(makesFive).size > 0:
		return chain{b.own(makesFive).first(), 1}
	case block.size > 1:
		return chain{}
	case block.size == 0 && b.own(makesDouble).size > 0:
		return chain{b.own(makesDouble).first(), 3}
	case block.size == 1 && b.own(makesDouble).has(block.first()):
		return chain{block.first(), 3}
	case limit == 0 || b.own(makesFour).size == 0:
		return chain{}
	}
	failure := s.failures.slot(b.hash)
	if failure.covers(b.hash, limit, linked) {
		return chain{}
	}
	forced := block.first()
	for at := range b.own(makesFour).all() {
		if forced != noPoint && at != forced || forced == noPoint && linked && last != noPoint && !inLine(at, last) {
			continue
		}
		if !s.meter.Spend() {
			return chain{}
		}
		b.play(at)
		reply := b.other(makesFive).first()
		b.play(reply)
		rest := s.fours(limit-1, linked, at)
		b.undo(reply)
		b.undo(at)
		if rest.plies > 0 {
			return chain{at, rest.plies + 2}
		}
	}
	if !s.meter.Out() && (!linked || last == noPoint) {
		*failure = noChain{uint32(b.hash >> 32), uint8(limit), linked}
	}
	return chain{}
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
