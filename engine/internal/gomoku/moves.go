package gomoku

import "math"

// A moveList keeps the most urgent of the moves it is offered, in order.
type moveList struct {
	points [width]point
	urges  [width]int
	n      int
}

func (l *moveList) offer(b *board, at, hint point) {
	urge := b.urge(at)
	if at == hint {
		urge = math.MaxInt
	}
	if l.n == width && urge <= l.urges[width-1] {
		return
	}
	l.n = min(l.n+1, width)
	i := l.n - 1
	for ; i > 0 && l.urges[i-1] < urge; i-- {
		l.points[i], l.urges[i] = l.points[i-1], l.urges[i-1]
	}
	l.points[i], l.urges[i] = at, urge
}

// addLikeliest offers every move of a side that has nothing better than a four.
func (l *moveList) addLikeliest(b *board, hint point) {
	for _, t := range [...]threat{makesFour, quiet} {
		for at := range b.own(t).all() {
			l.offer(b, at, hint)
		}
	}
}

// addDefences offers the answers to an open three, with or without the fours
// that only put it off, and reports whether the list holds all of them.
func (l *moveList) addDefences(b *board, hint point, withFours bool) bool {
	defences := b.defences()
	for at := range defences.all() {
		if withFours || b.rating(b.turn.Other(), at).threat > quiet {
			l.offer(b, at, hint)
		}
	}
	return l.n == defences.size
}
