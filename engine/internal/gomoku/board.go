package gomoku

import "example.com/uttt/engine"

// Size is the number of squares along a side.
const Size = 15

// A point indexes the board inside a border wide enough for any window.
type point uint16

const (
	stride = Size + reach + 1
	points = 512

	noPoint point = 0
)

var steps = [4]point{1, stride, stride + 1, stride - 1}

func pointOf(s engine.Square) point { return point((s/Size+reach)*stride + s%Size + reach) }

func (p point) square() engine.Square { return engine.Square((p/stride-reach)*Size + p%stride - reach) }

// neighbour returns the point that bit i of p's window in a direction stands for.
func (p point) neighbour(direction, i int) point {
	return (p + point(i-reach+i/reach)*steps[direction]) % points
}

type cell struct {
	windows [4]window
	shapes  [2]shapes // by side; out of date while the cell is taken
	empty   bool      // false on the border
}

// A board is a position that is changed in place.
type board struct {
	*tables
	cells [points]cell
	turn  engine.Side
	hash  uint64
	empty int
	// The totals over the empty cells, by side.
	worth   [2]int
	threats [2][threats]pointSet
}

func (b *board) load(p engine.Position) {
	*b = board{tables: loadTables(), empty: Size * Size}
	for s := range engine.Square(Size * Size) {
		b.cells[pointOf(s)].empty = true
	}
	for s := range engine.Square(Size * Size) {
		at := pointOf(s)
		for direction := range steps {
			for i := range 2 * reach {
				if !b.cells[at.neighbour(direction, i)].empty {
					b.cells[at].windows[direction] |= 0x101 << i
				}
			}
		}
		b.count(at, 1)
	}
	for s := range engine.Square(Size * Size) {
		if mark := p.At(s); mark != engine.Empty {
			b.turn = engine.Side(mark - engine.X)
			b.play(pointOf(s))
		}
	}
	b.turn = p.Turn()
}

func (b *board) rating(side engine.Side, at point) rating {
	return b.ratings[b.cells[at%points].shapes[side&1]%shapes(len(b.ratings))]
}

// count adds an empty cell to the totals, or with a sign of -1 takes it out.
func (b *board) count(at point, sign int) {
	for side := range engine.Side(2) {
		r := b.rating(side, at)
		b.worth[side] += sign * int(r.worth)
		b.threats[side][r.threat].toggle(at)
	}
}

func (b *board) play(at point) {
	b.count(at, -1)
	b.cells[at].empty = false
	b.empty--
	b.toggleStone(at)
	b.turn = b.turn.Other()
}

// undo takes back the last move played.
func (b *board) undo(at point) {
	b.turn = b.turn.Other()
	b.toggleStone(at)
	b.empty++
	b.cells[at].empty = true
	b.count(at, 1)
}

// toggleStone tells the cells in line with a point that a stone of the side to
// move has come or gone.
func (b *board) toggleStone(at point) {
	b.hash ^= stoneHash(at, b.turn)
	for direction, step := range steps {
		// The stone is the last bit in the window of the first neighbour.
		bit := window(0x80) << (8 * (b.turn & 1))
		for n := at - reach*step; n != at+(reach+1)*step; n += step {
			if n == at {
				continue
			}
			c := &b.cells[n%points]
			c.windows[direction] ^= bit
			bit >>= 1
			if !c.empty {
				continue
			}
			made := &b.shapes[c.windows[direction]]
			for side := range engine.Side(2) {
				if now := c.shapes[side].with(direction, made[side]); now != c.shapes[side] {
					b.reshape(side, n, now)
				}
			}
		}
	}
}

func (b *board) reshape(side engine.Side, at point, to shapes) {
	old := b.rating(side, at)
	b.cells[at].shapes[side] = to
	now := b.rating(side, at)
	b.worth[side] += int(now.worth - old.worth)
	if now.threat != old.threat {
		b.threats[side][old.threat].toggle(at)
		b.threats[side][now.threat].toggle(at)
	}
}

// stoneHash stands in for a table of random numbers.
func stoneHash(at point, side engine.Side) uint64 {
	h := (uint64(at)<<1 | uint64(side)) * 0x9e3779b97f4a7c15
	h = (h ^ h>>31) * 0xd6e8feb86659fd93
	return h ^ h>>29
}

// evaluate scores a quiet position for the side to move, whose shapes count for
// more because it can use them first.
func (b *board) evaluate() int {
	score := b.worth[b.turn]*5/4 - b.worth[b.turn.Other()] + tempo
	return max(-nearWin+1, min(score, nearWin-1))
}

const tempo = 40

// urge says how much the side to move wants a point, to build or to block.
func (b *board) urge(at point) int {
	return 3*int(b.rating(b.turn, at).worth) + 2*int(b.rating(b.turn.Other(), at).worth)
}
