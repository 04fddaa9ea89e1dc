package grid

import "example.com/uttt/engine"

// WinningLine returns, in reading order, the squares of the line that ended the
// game, or nil if none did. In misère it is the loser's line. It holds the
// whole run, even if that is longer than the rules ask for, and only one line,
// even if the last move completed two.
func (p Position) WinningLine() []engine.Square {
	if _, won := p.outcome.Winner(); !won {
		return nil
	}
	return p.anyLine()
}

func (p Position) anyLine() []engine.Square {
	for _, marks := range p.marks {
		if line := p.lineOf(marks); line != nil {
			return line
		}
	}
	return nil
}

// lineOf returns a line that passes through one of the given marks, or nil.
func (p Position) lineOf(marks squareSet) []engine.Square {
	for s := range marks.all() {
		if line := p.lineThrough(s); line != nil {
			return line
		}
	}
	return nil
}

// lineThrough returns a line that holds the mark on s, or nil.
func (p Position) lineThrough(s engine.Square) []engine.Square {
	size, marks := p.Size(), p.marks[p.At(s)-engine.X]
	row, column := int(s)/size, int(s)%size
	// reach counts the like marks that follow s in a direction.
	reach := func(down, right int) int {
		for n := 0; ; n++ {
			r, c := row+(n+1)*down, column+(n+1)*right
			if min(r, c) < 0 || max(r, c) >= size || !marks.has(engine.Square(r*size+c)) {
				return n
			}
		}
	}
	for _, d := range [...]struct{ down, right int }{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		before, beyond := reach(-d.down, -d.right), reach(d.down, d.right)
		if before+1+beyond < p.rules().run {
			continue
		}
		var line []engine.Square
		for i := -before; i <= beyond; i++ {
			line = append(line, s+engine.Square(i*(d.down*size+d.right)))
		}
		return line
	}
	return nil
}
