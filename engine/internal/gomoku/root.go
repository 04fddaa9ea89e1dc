package gomoku

import (
	"cmp"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/meter"
)

const (
	// chainNodes is the most that the root spends on its own continuous fours.
	chainNodes = 20_000
	// Before each pass, threes get one node for every threesShare spent so far.
	threesShare = 24
)

// A rootMove's score is exact for the moves that are wanted, and may be an upper
// bound for the rest. A win or a loss is always proven.
// A move that has not been searched scores -nearWin.
type rootMove struct {
	at                point
	score, bias, urge int
}

func (m rootMove) proven() bool { return max(m.score, -m.score) > nearWin }

func (m rootMove) merit() int {
	if max(m.score, -m.score) > maxEstimate {
		return m.score
	}
	return m.score + m.bias
}

func anyOpen(moves []rootMove) bool {
	return slices.ContainsFunc(moves, func(m rootMove) bool { return !m.proven() })
}

func byMerit(a, b rootMove) int { return cmp.Compare(b.merit(), a.merit()) }

// begin forgets the last search.
func (s *Searcher) begin(m *meter.Meter, p engine.Position, chainLimit int) {
	clear(s.results[:])
	clear(s.failures[:])
	clear(s.history[:])
	if s.Model == nil {
		s.Model = shipped()
	}
	s.meter, s.chainLimit = m, chainLimit
	s.board.load(p, s.Model)
}

// rootMoves returns the legal moves, the most urgent first and, among equals,
// the most central. Those that fours decide have their scores.
func (s *Searcher) rootMoves() []rootMove {
	b := &s.board
	var c chain
	if s.chainLimit == treeFours {
		c = s.shortestFours(chainNodes)
	}
	var defences pointSet
	var plies int
	switch {
	case b.faces(makesFive) > 0:
		defences, plies = *b.other(makesFive), 2
	case b.can(makesFive) == 0:
		defences, plies = s.defences()
	}
	moves := make([]rootMove, 0, Size*Size)
	for at := range b.empty.all() {
		m := rootMove{at: at, score: -nearWin, urge: b.urge(at, plies > 0)}
		switch {
		case b.own(makesFive).has(at):
			m.score = win - 1
		case at == c.first:
			m.score = win - c.plies
		case plies > 0 && !defences.has(at):
			m.score = plies - win
		}
		moves = append(moves, m)
	}
	slices.SortStableFunc(moves, func(x, y rootMove) int {
		return cmp.Or(byMerit(x, y), cmp.Compare(y.urge, x.urge), cmp.Compare(x.at.offCentre(), y.at.offCentre()))
	})
	return moves
}

// deepen searches ever deeper until the wanted moves are proven or the next
// depth is needless, and leaves the best moves at the front.
func (s *Searcher) deepen(moves []rootMove, wanted int, needless func(depth int) bool) {
	// This first look always finishes, since it needs no nodes.
	for i, left := 0, wanted; i < len(moves) && left > 0; i++ {
		m := &moves[i]
		if !m.proven() {
			m.score = s.try(m.at, 0, 0, -win, win)
		}
		if m.score >= -nearWin {
			left--
		}
	}
	slices.SortStableFunc(moves, byMerit)
	for depth := onePly; !s.meter.Out() && anyOpen(moves[:wanted]) && !needless(depth); depth += onePly {
		if s.chainLimit == treeFours && moves[0].score <= nearWin {
			if c := s.threes(depth/onePly+1, s.meter.Used()/threesShare); c.plies > 0 {
				moves[slices.IndexFunc(moves, func(m rootMove) bool { return m.at == c.first })].score = win - c.plies
				slices.SortStableFunc(moves, byProof)
			}
		}
		s.pass(moves, wanted, depth)
	}
}

// aspire finds the score of a move in a window that widens around the last one.
func (s *Searcher) aspire(m rootMove, depth int) int {
	alpha, beta := m.score-aspiration, m.score+aspiration
	for width := 2 * aspiration; ; width *= 3 {
		if alpha < -maxEstimate {
			alpha = -win
		}
		if beta > maxEstimate {
			beta = win
		}
		alpha, beta = min(alpha, maxEstimate), max(beta, -maxEstimate)
		switch m.score = s.try(m.at, depth, 0, alpha, beta); {
		case m.proven() || s.meter.Out():
			return m.score
		case m.score <= alpha:
			alpha = m.score - width
		case m.score >= beta:
			beta = m.score + width
		default:
			return m.score
		}
	}
}

// pass searches the moves to one depth. If the meter runs out before all that
// are wanted have a new score, it keeps the old ones, to compare like with
// like, and only adds what it has proven.
func (s *Searcher) pass(moves []rootMove, wanted, depth int) {
	old, top := slices.Clone(moves[:wanted]), moves[0].urge
	for i := range moves {
		m, bar := moves[i], moves[wanted-1].merit()
		top = max(top, m.urge)
		switch reduction := rootLateness(max(i-wanted, 0), top-m.urge); {
		case m.proven():
		case i < wanted:
			m.score = s.aspire(m, depth)
		case bar > nearWin || bar > -nearWin && reduction > depth+onePly+slack:
			continue
		default:
			if max(bar, -bar) < nearWin {
				bar -= m.bias
			}
			// Against a loss, any move that is not proven to lose is better.
			m.score = s.scout(m.at, false, depth, reduction, 0, max(bar, -nearWin-1), win)
		}
		if s.meter.Out() {
			if i < wanted {
				keepProofs(old, moves[:i])
				copy(moves, old)
			}
			break
		}
		// Only a move that is now among the wanted ones changes the order.
		moves[i] = m
		if i < wanted || m.merit() > moves[wanted-1].merit() {
			place, _ := slices.BinarySearchFunc(moves[:min(i, wanted)], m.merit(), func(x rootMove, merit int) int {
				return cmp.Compare(2*merit-1, 2*x.merit())
			})
			copy(moves[place+1:i+1], moves[place:i])
			m.urge = top
			moves[place] = m
		}
	}
	slices.SortStableFunc(moves, byProof)
}

func byProof(a, b rootMove) int { return cmp.Compare(b.proof(), a.proof()) }

// proof returns the score of a win or a loss, and otherwise 0.
func (m rootMove) proof() int {
	if m.proven() {
		return m.score
	}
	return 0
}

func keepProofs(old, searched []rootMove) {
	for _, m := range searched {
		if m.proven() {
			old[slices.IndexFunc(old, func(o rootMove) bool { return o.at == m.at })] = m
		}
	}
}
