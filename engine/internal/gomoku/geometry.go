package gomoku

import (
	"sync"

	"example.com/uttt/engine"
)

// Size is the number of squares along a side.
const Size = 15

// A point is a square, with its row, counted from 1, in the high four bits and
// its column in the low.
type point uint8

const (
	points = 256

	noPoint point = 0
)

// steps lead along the four directions of a line.
var steps = [4]point{1, 16, 17, 15}

func pointAt(row, column int) point { return point((row+1)<<4 | column) }

func pointOf(s engine.Square) point { return pointAt(int(s/Size), int(s%Size)) }

func (p point) row() int    { return int(p>>4) - 1 }
func (p point) column() int { return int(p & 15) }

func (p point) square() engine.Square { return engine.Square(p.row()*Size + p.column()) }

// offCentre returns the square of the distance from the centre of the board.
func (p point) offCentre() int {
	row, column := p.row()-Size/2, p.column()-Size/2
	return row*row + column*column
}

// lines holds each row, column and diagonal as a window does, with margin
// squares off the board before its first. A direction has up to 32 lines.
type lines [4 * 32]uint64

const margin = 2 * reach

// A place is where a point lies in one of its lines.
type place struct{ line, shift uint8 }

// A bearing says how one point lies from another.
type bearing uint8

const (
	farOff bearing = 0
	// These two are each followed by the bearings further along such a line.
	besideIt bearing = 1
	diagonal         = besideIt + reach

	knightsMove = diagonal + reach
	nearby      = knightsMove + 1
	bearings    = nearby + 1
)

// geometry holds the tables that follow from the rules alone.
type geometry struct {
	shapes shapeTable
	places [points][4]place
	// around holds the points next to each point, and inLine those that can share a five with it.
	around, inLine [points]pointSet
	bearings       [points][points]bearing
	// rim is the distance from the edge.
	rim        [points]uint8
	everywhere pointSet
	emptyLines lines
}

var loadGeometry = sync.OnceValue(func() *geometry {
	g := new(geometry)
	g.shapes.fill()
	for i := range g.emptyLines {
		g.emptyLines[i] = ^uint64(0)
	}
	for s := range engine.Square(Size * Size) {
		at := pointOf(s)
		row, column := at.row(), at.column()
		g.everywhere.add(at)
		g.rim[at] = uint8(min(row, column, Size-1-row, Size-1-column))
		for direction, l := range [4][2]int{{row, column}, {column, row}, {row - column + Size, row}, {row + column, row}} {
			p := place{uint8(32*direction + l[0]), uint8(2 * l[1])}
			g.places[at][direction] = p
			g.emptyLines[p.line] &^= 3 << (2*margin + p.shift)
		}
	}
	for from := range g.everywhere.all() {
		for to := range g.everywhere.all() {
			b := bearingOf(to.row()-from.row(), to.column()-from.column())
			g.bearings[from][to] = b
			if b == besideIt || b == diagonal {
				g.around[from].add(to)
			}
			if besideIt <= b && b < knightsMove {
				g.inLine[from].add(to)
			}
		}
	}
	return g
})

func bearingOf(rows, columns int) bearing {
	rows, columns = max(rows, -rows), max(columns, -columns)
	switch long, short := max(rows, columns), min(rows, columns); {
	case long == 0 || long > reach:
		return farOff
	case short == 0:
		return besideIt + bearing(long-1)
	case short == long:
		return diagonal + bearing(long-1)
	case long == 2:
		return knightsMove
	}
	return nearby
}
