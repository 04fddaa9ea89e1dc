package gomoku

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/meter"
)

// linePlies is the length of a line that is not proven.
const linePlies = 8

// Analyse returns the best lines, as many as wanted, of an unfinished game.
func (s *Searcher) Analyse(m *meter.Meter, p engine.Position, wanted int) []engine.Line {
	s.begin(m, p, treeFours)
	moves := s.rootMoves()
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

func (s *Searcher) value(m rootMove) engine.Value {
	switch {
	case m.score > nearWin:
		return engine.Value{Chance: 1, Proven: true, Plies: win - m.score}
	case m.score < -nearWin:
		return engine.Value{Proven: true, Plies: win + m.score}
	case s.board.empty.size() <= 2:
		return engine.Value{Chance: 0.5, Proven: true}
	}
	return engine.Value{Chance: 0.01 + 0.98/(1+math.Exp(-float64(m.score)/logit))}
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
		defer b.undo()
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
	case b.can(makesFive) > 0:
		return b.own(makesFive).first()
	case b.faces(makesFive) > 0:
		return b.other(makesFive).first()
	case known.hash == b.hash && (!proven || known.won() || known.lost()):
		return known.move
	case !proven:
		return noPoint
	}
	return s.shortestFours(chainNodes).first
}
