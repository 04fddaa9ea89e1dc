package pairing

import (
	"cmp"
	"slices"

	"example.com/uttt/engine"
)

// A TieBreak orders entrants who have the same points.
type TieBreak string

// The tie-breaks. A bye adds nothing to any, so points that were played for come first.
const (
	// Buchholz adds up the points of every opponent.
	Buchholz TieBreak = "buchholz"
	// SonnebornBerger adds up the points of those beaten, and half the points of those drawn with.
	SonnebornBerger TieBreak = "sonneborn-berger"
	// Wins counts the games won.
	Wins TieBreak = "wins"
)

// TieBreaks returns a format's, in the order in which they apply.
func (f Format) TieBreaks() [2]TieBreak {
	if f == Swiss {
		return [2]TieBreak{Buchholz, SonnebornBerger}
	}
	return [2]TieBreak{SonnebornBerger, Wins}
}

// A Standing is one entrant's line of the table. Its numbers are whole quarters, so they are exact.
type Standing struct {
	Entrant Entrant
	// Rank is shared by those whom nothing separates.
	Rank   int
	Points float64
	// TieBreaks follow [Format.TieBreaks].
	TieBreaks              [2]float64
	Won, Drawn, Lost, Byes int
}

// Standings ranks the field and everyone else who has a bout, the best first.
func Standings(f Format, field []Entrant, bouts []Bout) []Standing {
	all, lines := careersOf(f, bouts), map[Entrant]*Standing{}
	for _, e := range field {
		lines[e] = &Standing{Entrant: e}
	}
	for e, c := range all {
		lines[e] = &Standing{Entrant: e, Points: c.points}
	}
	for _, b := range bouts {
		for side, e := range b.Board {
			lines[e].count(f, b, engine.Side(side), all)
		}
	}
	delete(lines, Nobody)

	table := make([]Standing, 0, len(lines))
	for _, line := range lines {
		table = append(table, *line)
	}
	slices.SortFunc(table, func(a, b Standing) int { return cmp.Or(a.compare(b), cmp.Compare(a.Entrant, b.Entrant)) })
	for i := range table {
		if table[i].Rank = i + 1; i > 0 && table[i].compare(table[i-1]) == 0 {
			table[i].Rank = table[i-1].Rank
		}
	}
	return table
}

// compare is negative if s is ahead.
func (s *Standing) compare(other Standing) int {
	return cmp.Or(cmp.Compare(other.Points, s.Points), slices.Compare(other.TieBreaks[:], s.TieBreaks[:]))
}

func (s *Standing) count(f Format, b Bout, side engine.Side, all careers) {
	scored, opponent := f.PointsFor(b, side), all[b.Board[side.Other()]].points
	switch {
	case b.Bye():
		s.Byes++
		return
	case b.Result == engine.Ongoing:
		return
	case b.Result == engine.Draw:
		s.Drawn++
	case b.Result == side.Wins():
		s.Won++
	default:
		s.Lost++
	}
	for i, by := range f.TieBreaks() {
		switch by {
		case Buchholz:
			s.TieBreaks[i] += opponent
		case SonnebornBerger:
			s.TieBreaks[i] += opponent * scored
		case Wins:
			s.TieBreaks[i] = float64(s.Won)
		}
	}
}
