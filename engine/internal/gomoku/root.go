package gomoku

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/meter"
)

const (
	// chainNodes is the most that the root spends on its own continuous fours.
	chainNodes = 15_000
	// treeFours is how many fours a full search reads from the other positions.
	treeFours = 10
	// chanceScale is the score at which the odds of winning are e to 1, fitted
	// to the results of self-play.
	chanceScale = 160
	// linePlies is the length of a line that is not proven.
	linePlies = 8
)

// A rootMove's score is exact for the moves that are wanted, and may be an upper
// bound for the rest. A win or a loss is always proven.
type rootMove struct {
	at          point
	score, bias int
}

func (m rootMove) proven() bool { return max(m.score, -m.score) > nearWin }

func (m rootMove) merit() int {
	if m.proven() {
		return m.score
	}
	return max(-nearWin, min(m.score+m.bias, nearWin))
}

func anyOpen(moves []rootMove) bool {
	return slices.ContainsFunc(moves, func(m rootMove) bool { return !m.proven() })
}

func byMerit(a, b rootMove) int { return cmp.Compare(b.merit(), a.merit()) }

// Analyse returns the best lines, as many as wanted, of an unfinished game.
func (s *Searcher) Analyse(m *meter.Meter, p engine.Position, wanted int) []engine.Line {
	moves := s.begin(m, p, treeFours)
	wanted = min(wanted, len(moves))
	s.deepen(moves, wanted, func(depth int) bool { return depth > maxDepth })
	moves = moves[:wanted]
	slices.SortStableFunc(moves, byMerit)
	lines := make([]engine.Line, wanted)
	for i, move := range moves {
		value := s.value(move)
		lines[i] = engine.Line{Moves: s.line(move.at, value), Value: value}
	}
	return lines
}

// begin forgets the last search and returns the legal moves, the most urgent
// first and, among equals, the most central.
func (s *Searcher) begin(m *meter.Meter, p engine.Position, chainLimit int) []rootMove {
	clear(s.results[:])
	clear(s.failures[:])
	s.meter, s.chainLimit = m, chainLimit
	b := &s.board
	b.load(p)
	moves := make([]rootMove, 0, b.empty)
	for square := range engine.Square(Size * Size) {
		if at := pointOf(square); b.cells[at].empty {
			moves = append(moves, rootMove{at: at})
		}
	}
	slices.SortStableFunc(moves, func(x, y rootMove) int {
		return cmp.Or(cmp.Compare(b.urge(y.at), b.urge(x.at)), cmp.Compare(x.at.offCentre(), y.at.offCentre()))
	})
	return moves
}

// offCentre returns the square of the distance from the centre of the board.
func (p point) offCentre() int {
	row, column := int(p.square())/Size-Size/2, int(p.square())%Size-Size/2
	return row*row + column*column
}

// deepen searches ever deeper until the wanted moves are proven or the next
// depth is needless, and leaves the best moves at the front.
func (s *Searcher) deepen(moves []rootMove, wanted int, needless func(depth int) bool) {
	var c chain
	if s.chainLimit > 0 {
		c = s.shortestFours(chainNodes)
	}
	// This first pass always finishes: without nodes it still sees fives and blocks.
	for i := range moves {
		switch m := &moves[i]; {
		case s.board.own(makesFive).has(m.at):
			m.score = win - 1
		case m.at == c.first:
			m.score = win - c.plies
		default:
			m.score = s.try(m.at, 0, 0, -win, win)
		}
	}
	slices.SortStableFunc(moves, byMerit)
	for depth := onePly; !s.meter.Out() && anyOpen(moves[:wanted]) && !needless(depth); depth += onePly {
		s.pass(moves, wanted, depth)
	}
}

// pass searches the moves to one depth. If the meter runs out before all that
// are wanted have a new score, it keeps the old ones, to compare like with
// like, and only adds what it has proven.
func (s *Searcher) pass(moves []rootMove, wanted, depth int) {
	old := slices.Clone(moves)
	for i := range moves {
		m, alpha := moves[i], -win
		if i >= wanted {
			alpha = moves[wanted-1].merit()
		}
		if !m.proven() {
			reduction := min(max(i-wanted, 0)/width, 3) * onePly
			if max(alpha, -alpha) < nearWin {
				alpha -= m.bias
			}
			m.score = s.scout(m.at, i < wanted, depth, min(reduction, depth), 0, alpha, win)
			if m.score <= alpha {
				m.score = min(m.score, nearWin)
			}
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
			moves[place] = m
		}
	}
	slices.SortStableFunc(moves, func(a, b rootMove) int { return cmp.Compare(b.proof(), a.proof()) })
}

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

func (s *Searcher) value(m rootMove) engine.Value {
	switch {
	case m.score > nearWin:
		return engine.Value{Chance: 1, Proven: true, Plies: win - m.score}
	case m.score < -nearWin:
		return engine.Value{Proven: true, Plies: win + m.score}
	case s.board.empty <= 2:
		return engine.Value{Chance: 0.5, Proven: true}
	}
	return engine.Value{Chance: 0.01 + 0.98/(1+math.Exp(-float64(m.score)/chanceScale))}
}

// line follows a move with the play that the search expects, as far as it
// remembers it.
func (s *Searcher) line(at point, v engine.Value) []engine.Move {
	b := &s.board
	s.meter = meter.New(context.Background(), chainNodes/10)
	var line []engine.Move
	for length := cmp.Or(v.Plies, linePlies); at != noPoint; {
		line = append(line, engine.Place(at.square(), b.turn.Mark()))
		if len(line) == length || b.own(makesFive).has(at) {
			break
		}
		b.play(at)
		defer b.undo(at)
		at = s.expected(v.Plies > 0)
	}
	return line
}

// expected returns the move that the search would play, or noPoint. In a proven
// line it gives only moves that belong to the proof.
func (s *Searcher) expected(proven bool) point {
	b := &s.board
	known := s.results.slot(b.hash)
	switch {
	case b.own(makesFive).size > 0:
		return b.own(makesFive).first()
	case b.other(makesFive).size > 0:
		return b.other(makesFive).first()
	case known.hash == b.hash && (!proven || known.won() || known.lost()):
		return known.move
	case !proven:
		return noPoint
	}
	return s.shortestFours(chainNodes).first
}
