package search

import (
	"cmp"
	"slices"

	"example.com/uttt/engine/internal/bitboard"
)

// A root is a legal move of the position that is searched.
type root struct {
	child
	// score is the best guess, and lies between the proven bounds low and high.
	// For a move that is not among the best lines it is only an upper bound.
	score, low, high Score
	favour           Score
	// effort counts the nodes of its selective searches.
	effort int
	// line starts with the move.
	line []bitboard.Move
}

// proven reports whether the move is known to win, to draw or to lose.
func (r *root) proven() bool { return r.low.Sign() == r.high.Sign() }

// setScore takes a guess, as far as the bounds allow. A win or loss scores as the
// slowest that it can be.
func (r *root) setScore(guess Score) {
	switch {
	case r.low > 0:
		r.score = r.low
	case r.high < 0:
		r.score = r.high
	default:
		r.score = min(max(guess, r.low, -maxEstimate), r.high, maxEstimate)
	}
}

// rank sorts by score, and equal scores by what is proven.
func rank(roots []root) {
	slices.SortStableFunc(roots, func(a, b root) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.low.Sign(), a.low.Sign()))
	})
}

// decided reports whether the first so many moves are proven, and no other can
// have a better result than they.
func (s *Searcher) decided(lines int) bool {
	for i := range s.roots {
		r := &s.roots[i]
		if i < lines && !r.proven() || i >= lines && r.high.Sign() > s.roots[lines-1].low.Sign() {
			return false
		}
	}
	return true
}

// deepen runs the selective search a ply deeper each time.
func (s *Searcher) deepen(lines, openSquares int) {
	// Reductions make a search fall short of its depth, so it goes on well past
	// the end of the game.
	for s.plies < 3*openSquares && !s.decided(lines) && !s.seenEnough() && s.iterate(s.plies+1, lines) {
		s.plies++
	}
}

// seenEnough reports whether a thrifty search should start no further iteration. The
// more of its nodes it has taken to dismiss the other moves, the likelier it is that one
// of them is better, and the more 64ths of its limit it may spend.
func (s *Searcher) seenEnough() bool {
	if s.thriftyNodes == 0 {
		return false
	}
	others := int64(s.nodes - s.roots[0].effort)
	return s.nodes > s.thriftyNodes/64*(1+int(44*others/int64(s.nodes)))
}

// iterate searches every move to a depth, and reports whether it finished. The
// first so many get a score, and the rest only a chance to take their place.
func (s *Searcher) iterate(plies, lines int) bool {
	depth := (plies - 1) * onePly
	for i := range s.roots {
		r := &s.roots[i]
		if !r.proven() && i >= lines && !s.challenge(r, depth, i, s.roots[lines-1].score) {
			if s.stopped {
				return false
			}
			continue
		}
		if s.aspire(r, depth); !s.stopped || i >= lines {
			s.followEstimates(r)
		}
		promote(s.roots[:i+1], lines)
		if s.stopped {
			rank(s.roots[:lines])
			return false
		}
	}
	return true
}

// promote moves the last root up to its rank, if that is among the first lines.
func promote(roots []root, lines int) {
	r := roots[len(roots)-1]
	for i := range min(lines, len(roots)-1) {
		if r.score > roots[i].score || r.score == roots[i].score && r.low.Sign() > roots[i].low.Sign() {
			copy(roots[i+1:], roots[i:])
			roots[i] = r
			return
		}
	}
}

// challenge reports whether the move of some rank scores more than bar.
func (s *Searcher) challenge(r *root, depth, rank int, bar Score) bool {
	if r.high <= bar {
		return false
	}
	reduced := max(depth-lateness(depth+onePly, rank)*rootLateWeight/32, onePly)
	score := s.try(r, reduced, bar, bar+1)
	if score > bar && reduced < depth && !r.proven() {
		score = s.try(r, depth, bar, bar+1)
	}
	if s.stopped {
		return false
	}
	r.setScore(score)
	return r.score > bar
}

// aspire finds the score of a move in a window that widens around the last one.
func (s *Searcher) aspire(r *root, depth int) {
	width := Score(aspiration)
	alpha, beta := r.score-width, r.score+width
	for !r.proven() {
		score := s.try(r, depth, alpha, beta)
		if s.stopped {
			return
		}
		r.setScore(score)
		switch width *= 2; {
		case score >= beta:
			beta = min(score+width, infinity)
		case score <= alpha:
			alpha = max(score-width, -infinity)
		default:
			return
		}
	}
}

// try searches a move with its favour added, and notes any proof that turns up.
func (s *Searcher) try(r *root, depth int, alpha, beta Score) Score {
	alpha, beta = alpha.plus(-r.favour), beta.plus(-r.favour)
	before := s.nodes
	score := s.descend(s.origin, r.child, depth, alpha, beta)
	r.effort += s.nodes - before
	switch {
	case s.stopped || !score.Decisive():
	case score > 0 && score > alpha:
		r.low = max(r.low, score)
		r.setScore(score)
	case score < 0 && score < beta:
		r.high = min(r.high, score)
		r.setScore(score)
	}
	return score.plus(r.favour)
}
