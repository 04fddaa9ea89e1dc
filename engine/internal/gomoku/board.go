package gomoku

import (
	"math/bits"

	"example.com/uttt/engine"
)

// A cell holds the shapes of a point: X's in the low half, and O's in the high.
// It is out of date while the point is taken.
type cell uint32

func (c cell) of(side engine.Side) shapes { return shapes(c >> (16 * (side & 1))) }

// A frame is all of a position that is quicker to copy than to take back.
type frame struct {
	cells [points]cell
	// The empty points, by side and by what a move there would force, and how many there are.
	threats [2][threats]pointSet
	counts  [2][threats]uint8
	// totals holds what the empty points are worth to each side.
	totals [2]worth
	// beside holds the points next to a stone.
	empty, beside pointSet
	// last holds each side's last move, if it is known.
	last [2]point
	turn engine.Side
	hash uint64
}

// A board is a position and the way back to the one that was loaded.
type board struct {
	*frame
	*geometry
	model  *Model
	lines  lines
	frames [Size*Size + 1]frame
	height int
}

func (b *board) load(p engine.Position, model *Model) {
	b.geometry, b.model, b.height, b.frame = loadGeometry(), model, 0, &b.frames[0]
	b.lines, *b.frame = b.emptyLines, frame{empty: b.everywhere}
	for at := range b.everywhere.all() {
		for direction, place := range b.places[at] {
			b.cells[at] |= b.shapesIn(b.stretch(place)>>(2*reach)) << (4 * direction)
		}
		b.count(at, 1)
	}
	for s := range engine.Square(Size * Size) {
		if mark := p.At(s); mark != engine.Empty {
			b.turn = engine.Side(mark - engine.X)
			b.put(pointOf(s))
		}
	}
	b.turn, b.last = p.Turn(), [2]point{}
}

// stretch returns a line from margin squares before a place.
func (b *board) stretch(p place) uint64 { return b.lines[p.line%128] >> (p.shift % 64) }

// shapesIn returns the shapes on the fifth square of a stretch, as those of a
// cell's first direction.
func (g *geometry) shapesIn(stretch uint64) cell {
	return cell(g.shapes[windowAt(stretch)]) * 0x1001 & 0xf000f
}

// emptyNear has a bit for each empty square within reach of the middle of a
// stretch. Shifting the stretch by the bit's position brings that square fifth.
func emptyNear(stretch uint64) uint64 { return ^(stretch | stretch>>1) >> (2 * reach) & 0x15555 }

// along returns the point that such a position stands for.
func (p point) along(direction int, position uint) point {
	return p + (point(position/2)-reach)*steps[direction]
}

// threat returns what a side would force by playing on an empty point.
func (b *board) threat(side engine.Side, at point) threat {
	return threat(b.model.worths[b.cells[at].of(side)])
}

// count adds an empty point to the totals, or with a sign of -1 takes it out.
func (b *board) count(at point, sign worth) {
	for side := range engine.Side(2) {
		w := b.model.worths[b.cells[at].of(side)]
		b.totals[side] += sign * w
		b.threats[side][threat(w)].toggle(at)
		b.counts[side][threat(w)] += uint8(sign)
	}
}

func (b *board) play(at point) {
	b.height++
	next := &b.frames[b.height]
	*next = *b.frame
	b.frame = next
	b.put(at)
}

// undo takes back the last move played.
func (b *board) undo() {
	side := b.turn.Other() & 1
	for _, p := range b.places[b.last[side]] {
		b.lines[p.line%128] ^= 1 << (2*margin + p.shift + uint8(side))
	}
	b.height--
	b.frame = &b.frames[b.height]
}

// pass gives the turn away, or takes it back.
func (b *board) pass() { b.turn, b.hash = b.turn.Other(), ^b.hash }

// put places a stone of the side to move.
func (b *board) put(at point) {
	b.count(at, -1)
	b.empty.toggle(at)
	b.beside.include(&b.around[at])
	for direction, p := range &b.places[at] {
		b.lines[p.line%128] ^= 1 << ((2*margin + p.shift + uint8(b.turn)) % 64)
		b.reshape(at, direction, b.stretch(p))
	}
	b.hash ^= stoneHash(at, b.turn)
	b.last[b.turn&1], b.turn = at, b.turn.Other()
}

// reshape brings up to date the empty points along one line through a new stone.
func (b *board) reshape(stone point, direction int, stretch uint64) {
	f, g, worths, shift := b.frame, b.geometry, &b.model.worths, 4*direction&15
	for empty := emptyNear(stretch); empty != 0; empty &= empty - 1 {
		position := uint(bits.TrailingZeros64(empty)) % 64
		at := stone.along(direction&3, position)
		old := f.cells[at]
		now := old&^(0xf000f<<shift) | g.shapesIn(stretch>>position)<<shift
		if now == old {
			continue
		}
		f.cells[at] = now
		f.change(engine.First, at, worths[shapes(old)], worths[shapes(now)])
		f.change(engine.Second, at, worths[old>>16], worths[now>>16])
	}
}

// change notes what an empty point is now worth to a side.
func (f *frame) change(side engine.Side, at point, old, now worth) {
	f.totals[side] += now - old
	if from, to := threat(old), threat(now); from != to {
		sets, counts := &f.threats[side], &f.counts[side]
		sets[from][at/64] ^= 1 << (at % 64)
		sets[to][at/64] ^= 1 << (at % 64)
		counts[from]--
		counts[to]++
	}
}

// stoneHash stands in for a table of random numbers.
func stoneHash(at point, side engine.Side) uint64 {
	h := (uint64(at)<<1 | uint64(side)) * 0x9e3779b97f4a7c15
	h = (h ^ h>>31) * 0xd6e8feb86659fd93
	return h ^ h>>29
}

// own and other return the points on which the side to move, or its opponent,
// would make a threat; can and faces say how many there are.
func (f *frame) own(t threat) *pointSet   { return &f.threats[f.turn&1][t] }
func (f *frame) other(t threat) *pointSet { return &f.threats[f.turn&1^1][t] }
func (f *frame) can(t threat) uint8       { return f.counts[f.turn&1][t] }
func (f *frame) faces(t threat) uint8     { return f.counts[f.turn&1^1][t] }

// gather adds to a set the points on which a side would make a threat or a greater one.
func (f *frame) gather(set *pointSet, side engine.Side, least threat) {
	for t := least; t < threats; t++ {
		set.include(&f.threats[side&1][t])
	}
}

// completions adds to a set the points on which a side would make five once it
// had played on another.
func (b *board) completions(set *pointSet, side engine.Side, at point) {
	for direction, p := range b.places[at] {
		if b.cells[at].of(side).along(direction) < four {
			continue
		}
		stretch := b.stretch(p) | 1<<(2*margin+side)
		for empty := emptyNear(stretch); empty != 0; empty &= empty - 1 {
			if position := uint(bits.TrailingZeros64(empty)); b.shapesIn(stretch>>position).of(side) == shapes(five) {
				set.add(at.along(direction, position))
			}
		}
	}
}
