package search

import (
	"math"

	"example.com/uttt/engine/internal/bitboard"
)

// onePly is the unit of depth, which lets reductions be fractions of a ply.
const onePly = 16

var P = [24]int{60, 40, 100, 50, 60, 8, 16, 12, 8, 30, 10, 20: 26, 21: 3, 22: 12}

var lateness = func() (t [32][bitboard.MaxMoves]int16) {
	for d := 1; d < len(t); d++ {
		for i := 1; i < len(t[d]); i++ {
			t[d][i] = int16(16 * math.Log(float64(d)) * math.Log(float64(i+1)))
		}
	}
	return t
}()

// alphaBeta returns the score of the position at a ply, or a bound on it outside
// the window. The position must not be settled. Moves are pruned and reduced on
// the net's word, but a decisive score is always a proof.
func (s *Searcher) alphaBeta(ply, depth int, alpha, beta Score) Score {
	if !s.visit() {
		return 0
	}
	P := s.P
	floor, ceiling := s.bounds(ply)
	if ceiling <= alpha {
		return ceiling
	}
	if floor >= beta {
		return floor
	}
	if depth < 2*onePly {
		best := floor
		for _, c := range s.expand(ply, beta) {
			best = max(best, Score(c.score))
		}
		return min(best, ceiling)
	}

	key := s.key(ply)
	slot, first := s.estimates.slot(key), bitboard.NoMove
	principal := beta-alpha > 1
	if slot.key == key {
		score := Score(slot.score).later(-ply)
		if !principal && (int(slot.depth) >= depth || score.Decisive()) &&
			(slot.bound&lowerBound != 0 && score >= beta || slot.bound&upperBound != 0 && score <= alpha) {
			return score
		}
		first = slot.move
	}

	best, bestMove, searched := -infinity, first, 0
	if first != bitboard.NoMove {
		best = s.descend(ply, first, depth-onePly, alpha, beta)
		searched++
	}
	if best < beta {
		plies := depth / onePly
		enough := infinity
		if !principal && plies <= P[5] && first == bitboard.NoMove {
			enough = beta + Score(P[2]+P[3]*(plies-1))
		}
		children := s.expand(ply, enough)
		if last := Score(children[len(children)-1].score); last >= enough {
			return min(beta+last-enough, ceiling)
		}
		if len(children) == 1 {
			depth += P[8]
		}
		margin := Score(P[0] + P[1]*(plies-1))
		var top Score
		for i := range children {
			c := pick(children[i:])
			score, bar := Score(c.score), max(alpha, best)
			if i == 0 {
				top = score
			}
			if c.move == first {
				continue
			}
			switch {
			case c.settled:
			case searched == 0 && principal:
				score = s.descend(ply, c.move, depth-onePly, bar, beta)
			case score+margin <= bar && !bar.Decisive() && !best.Decisive():
				best = max(best, score+margin)
				goto done
			default:
				reduction := 0
				if searched > 0 {
					reduction = int(lateness[min(plies, 31)][searched])*P[5+1]/32 + int(top-score)*onePly/(P[4]*2)
					if principal {
						reduction = max(reduction-P[7], 0)
					}
				}
				reduced := max(depth-onePly-reduction, onePly)
				score = s.descend(ply, c.move, reduced, bar, bar+1)
				if score > bar && reduced/onePly < depth/onePly-1 {
					score = s.descend(ply, c.move, depth-onePly, bar, bar+1)
				}
				if score > bar && score < beta {
					score = s.descend(ply, c.move, depth-onePly, bar, beta)
				}
			}
			searched++
			if score > best {
				if best = score; score > alpha {
					bestMove = c.move
					if c.settled {
						bestMove = bitboard.NoMove
					}
				}
				if best >= beta {
					break
				}
			}
		}
	}
done:
	if s.stopped {
		return 0
	}
	best = min(max(best, floor), ceiling)
	var known bound
	if best > alpha {
		known |= lowerBound
	}
	if best < beta {
		known |= upperBound
	}
	*slot = estimate{key, int16(best.later(ply)), int16(depth), bestMove, known}
	return best
}

// descend returns the score of a move that is not settled.
func (s *Searcher) descend(ply int, m bitboard.Move, depth int, alpha, beta Score) Score {
	s.play(ply, m)
	score := -s.alphaBeta(ply+1, depth, -beta, -alpha)
	s.undo(ply)
	return score
}
