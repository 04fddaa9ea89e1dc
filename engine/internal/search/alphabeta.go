package search

import "example.com/uttt/engine/internal/shape"

// alphaBeta returns the score of the position at a ply, or a bound on it outside
// the window. The position must not be settled. Moves are pruned and reduced on
// the net's word, but a decisive score is always a proof.
func (s *Searcher) alphaBeta(ply, depth int, alpha, beta Score) Score {
	if !s.visit() {
		return 0
	}
	floor, ceiling := s.bounds(ply)
	if ceiling <= alpha {
		return ceiling
	}
	if floor >= beta {
		return floor
	}

	key, principal := s.keyAt(ply), beta-alpha > 1
	place := s.estimates.find(key)
	if place != nowhere && !principal {
		if known := s.estimates.at(place); known.answers(depth, alpha, beta) {
			return Score(known.score)
		}
	}

	// One move that is good enough at a glance ends the search here.
	leaf, expected := depth < 2*onePly, s.frames[ply].expected
	enough, margin := beta, 0
	switch {
	case leaf:
		enough = beta.plus((beta - expected) * leafBlend / 16)
	case principal:
		enough = infinity
	default:
		margin = cutMargin(depth)
	}
	var best Score
	var children []child
	if place == nowhere {
		children = s.expand(ply, enough, margin)
		best = children[len(children)-1].less(margin)
	} else {
		children = s.estimates.children(place)
		best = children[0].less(margin)
	}
	if best >= enough {
		if leaf {
			best = max(best.blend(expected), beta)
		}
		return min(best, ceiling)
	}
	if leaf || place == nowhere {
		pick(children)
	}
	searchDepth := depth
	if place == nowhere {
		searchDepth = firstVisitDepth(depth)
		if place = s.estimates.add(key, depth, children); place != nowhere && !leaf {
			children = s.estimates.children(place)
		}
	}

	if leaf {
		best = Score(children[0].score).blend(expected)
	} else if best = s.searchChildren(ply, searchDepth, alpha, beta, children); s.stopped {
		return 0
	}
	best = min(max(best, floor), ceiling)
	if place != nowhere {
		e := s.estimates.at(place)
		e.score, e.depth, e.atLeast, e.atMost = int16(best), int16(depth), best > alpha, best < beta
		s.estimates.link(key, place)
	}
	return best
}

// searchChildren searches the first child and then the others by their scores.
// It moves each score towards what it finds, and the best child to the front.
func (s *Searcher) searchChildren(ply, depth int, alpha, beta Score, children []child) Score {
	if len(children) == 1 {
		depth += forcedExtension
	}
	best, bestIndex, searched := -infinity, 0, 0
	top, margin, principal := Score(children[0].score), futilityMargin(depth), beta-alpha > 1
	for i := 0; i < len(children) && best < beta; i++ {
		if bar := max(alpha, best); i == 1 && !bar.Decisive() {
			hopeful, bound := prune(children[1:], margin, bar)
			if children, best = children[:1+hopeful], max(best, bound); hopeful == 0 {
				break
			}
		}
		if i > 0 {
			pick(children[i:])
		}
		c := &children[i]
		score, bar := Score(c.score), max(alpha, best)
		switch hope := c.less(-margin); {
		case c.settled():
		case i == 0 && principal:
			score = s.descend(ply, *c, depth-onePly, bar, beta)
			searched++
		case hope <= bar && !bar.Decisive():
			best = max(best, hope)
			continue
		default:
			reduction := c.reduction(bar) - firstExtension
			if s.frames[ply].overview.set(closedShift).Has(c.move.Square()) {
				reduction += freeMoveReduction
			}
			if i > 0 {
				reduction += firstExtension + c.lateReduction(top, depth, searched, principal)
			}
			reduced := max(depth-onePly-max(reduction, -onePly/2), onePly)
			score = s.descend(ply, *c, reduced, bar, bar+1)
			if score > bar && i > 0 && reduced/onePly < depth/onePly-1 {
				score = s.descend(ply, *c, depth-onePly, bar, bar+1)
			}
			if score > bar && score < beta {
				score = s.descend(ply, *c, depth-onePly, bar, beta)
			}
			searched++
		}
		if s.stopped {
			return 0
		}
		// A bound on the wrong side of the child's score says nothing about it.
		if surprise := c.surprise(score); surprise < 0 && score < beta || surprise > 0 && score > bar {
			s.corrections[ply&1].learn(c.move, s.traitsAfter(ply, c.move), surprise, depth)
			c.learn(surprise)
		}
		if best = max(best, score); score > bar {
			bestIndex = i
		}
	}
	children[0], children[bestIndex] = children[bestIndex], children[0]
	return best
}

// prune moves the children that might beat bar to the front, so that only they need
// sorting. It returns their number, and the most to hope for from the rest.
func prune(children []child, margin int, bar Score) (hopeful int, bound Score) {
	bound = -infinity
	for i, c := range children {
		children[i], children[hopeful] = children[hopeful], c
		// Written so that it needs no branch, which could not be foreseen.
		hope, kept := c.less(-margin), 0
		if hope > bar {
			hope, kept = -infinity, 1
		}
		hopeful, bound = hopeful+kept, max(bound, hope)
	}
	return hopeful, bound
}

// descend returns the score of a move that is not settled.
func (s *Searcher) descend(ply int, c child, depth int, alpha, beta Score) Score {
	s.play(ply, c.move)
	// The sum is nearly always needed, and making it hides the wait for the link.
	s.estimates.prefetch(s.keyAt(ply + 1))
	s.sum(ply+1, shape.Rival)
	s.frames[ply+1].expected = -Score(c.score)
	score := -s.alphaBeta(ply+1, depth, -beta, -alpha)
	s.undo(ply)
	return score
}
