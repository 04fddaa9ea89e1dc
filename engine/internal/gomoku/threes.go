package gomoku

import "math/bits"

// threesWidth is how many threats are tried in each position of a forced sequence.
const threesWidth = 4

// threes looks for a win in which every move of the side to move threatens to
// win by fours, as an open three does. It allows ever more such threats, up to
// most, and stops after so many nodes.
func (s *Searcher) threes(most, nodes int) (c chain) {
	s.meter.Within(nodes, func() {
		for limit := 1; limit <= most && c.plies == 0 && !s.meter.Out(); limit++ {
			c = s.attack(limit)
		}
	})
	return c
}

// attack looks for such a win with at most limit threats before the last fours.
func (s *Searcher) attack(limit int) chain {
	b := &s.board
	if c := s.fours(s.chainLimit, true, noPoint); c.plies > 0 || b.faces(makesFive) > 1 {
		return c
	}
	if b.faces(makesFive) == 1 {
		return s.threaten(b.other(makesFive).first(), limit)
	}
	if limit == 0 {
		return chain{}
	}
	// The key keeps these failures apart from those of fours alone.
	key := bits.Reverse64(b.hash)
	known, failure := s.results.slot(b.hash), s.failures.slot(key)
	if known.hash == b.hash && known.won() {
		return chain{known.move, win - int(known.score)}
	}
	if failure.covers(key, limit, true) {
		return chain{}
	}
	var threatening pointSet
	b.gather(&threatening, b.turn, makesThree)
	if b.faces(makesDouble) > 0 {
		defences, _ := s.defences()
		threatening.keep(&defences)
	}
	moves := s.list(&threatening, false, noPoint)
	// The likelier threats are followed further.
	for rank := range min(len(moves), threesWidth, 2*limit) {
		at, _ := moves.pick(rank)
		if c := s.threaten(at, limit-1-rank/2); c.plies > 0 {
			*known = result{hash: b.hash, score: int16(win - c.plies), move: at, atLeast: true}
			return c
		}
	}
	if !s.meter.Out() {
		*failure = noChain{uint32(key >> 32), uint8(limit), true}
	}
	return chain{}
}

// threaten returns the win that a move forces, if it does.
func (s *Searcher) threaten(at point, limit int) chain {
	if !s.meter.Spend() {
		return chain{}
	}
	s.board.play(at)
	plies := s.resist(limit)
	s.board.undo()
	if plies == 0 {
		return chain{}
	}
	return chain{at, plies + 1}
}

// resist returns the most plies in which the side to move loses to an attack,
// or 0 if it has no threat to answer or some answer holds.
func (s *Searcher) resist(limit int) (plies int) {
	b := &s.board
	var answers pointSet
	switch {
	case b.can(makesFive) > 0:
		return 0
	case b.faces(makesFive) > 1:
		return 2
	case b.faces(makesFive) == 1:
		answers = *b.other(makesFive)
	case b.can(makesDouble) > 0:
		return 0
	default:
		if answers, plies = s.defences(); plies == 0 {
			return 0
		}
	}
	moves, longest := s.list(&answers, true, noPoint), answers.first()
	for rank := range moves {
		if !s.meter.Spend() {
			return 0
		}
		at, _ := moves.pick(rank)
		b.play(at)
		c := s.attack(limit)
		b.undo()
		if c.plies == 0 {
			return 0
		}
		if c.plies+1 > plies {
			plies, longest = c.plies+1, at
		}
	}
	*s.results.slot(b.hash) = result{hash: b.hash, score: int16(plies - win), move: longest, atMost: true}
	return plies
}
