package search

import (
	"context"
	"time"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/internal/shape"
)

// A frame is the position at one ply, but for the shapes.
type frame struct {
	// sums holds the first layer of the net for the mover and for the rival, each
	// valid once summed says so.
	sums     [2]nnet.Row
	children [bitboard.MaxMoves]child
	overview overview
	// key hashes the shapes.
	key      uint64
	playable bitboard.Mask
	summed   [2]bool
	// open counts the squares that can still be played.
	open int
	// expected is the score that the move here had before its search.
	expected Score
	// board is where the last move went. Its shapes are in the order of sums.
	board         int
	before, after [2]shape.ID
}

// A tree walks the game from a root position and keeps count of the work.
// Plies count from the start of the game, and so do the scores of wins, so that
// what one search finds is true for the next. Shapes come in X's view and in O's.
type tree struct {
	frames [bitboard.MaxMoves + 2]frame
	boards [2][9]shape.ID
	net    *nnet.Net
	shapes *shape.Table
	flags  [shape.Count]boardFlags
	rule   bitboard.Rule
	// origin is the ply of the root.
	origin int
	// These are for X and for O. A killer is the square of a board that last ended an expansion early.
	corrections [2]corrections
	killers     [2][9]int

	ctx      context.Context
	deadline time.Time
	// The search stops when nodes reaches limit, and next looks at that, the
	// clock and ctx when it reaches checkAt.
	nodes, limit, checkAt int
	stopped               bool
}

// checkEvery is the number of nodes between looks at the clock and the context.
const checkEvery = 2048

// keyFactors are random odd numbers: one for each board, and one for whose turn
// it is and where.
var keyFactors = [10]uint64{
	0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9, 0x94d049bb133111eb, 0xd6e8feb86659fd93, 0xa0761d6478bd642f,
	0xe7037ed1a0b428db, 0x8ebc6af09c88c6e3, 0x589965cc75374cc3, 0x1d8e4e27c47d124f, 0xc2b2ae3d27d4eb4f,
}

func (t *tree) init(net *nnet.Net) {
	t.net, t.shapes = net, shape.All()
	for id := range t.flags {
		t.flags[id] = flagsOf(shape.ID(id), &t.shapes.Shapes[id])
	}
}

// plant makes b the root.
func (t *tree) plant(b *bitboard.Board) {
	t.rule, t.origin = b.Rule, b.Ply()
	root := &t.frames[t.origin]
	root.overview, root.key, root.playable, root.summed = 0, 0, b.Playable(), [2]bool{true, true}
	root.open = b.OpenSquares()
	for board, marks := range b.Marks {
		t.boards[0][board], t.boards[1][board] = t.shapes.Of(marks[0], marks[1]), t.shapes.Of(marks[1], marks[0])
		root.overview |= t.flags[t.boards[b.Side][board]].overview() << board
		root.key += uint64(t.boards[0][board]) * keyFactors[board]
	}
	root.sums = [2]nnet.Row{t.net.Sum(&t.boards[b.Side]), t.net.Sum(&t.boards[b.Side^1])}
}

// allow lets the search go on until the count of nodes reaches limit, or until
// the deadline if there is one.
func (t *tree) allow(limit int, deadline time.Time) {
	t.limit, t.deadline, t.checkAt, t.stopped = limit, deadline, 0, false
}

// visit counts a node and reports whether the search may go on.
func (t *tree) visit() bool {
	t.nodes++
	return t.nodes < t.checkAt || t.check()
}

func (t *tree) check() bool {
	t.stopped = t.stopped || t.nodes >= t.limit || t.ctx.Err() != nil ||
		!t.deadline.IsZero() && time.Until(t.deadline) <= 0
	if !t.stopped {
		t.checkAt = min(t.nodes+checkEvery, t.limit)
	}
	return !t.stopped
}

// key identifies the position at a ply.
func (t *tree) key(ply int) uint64 {
	f := &t.frames[ply]
	return withTurn(f.key, ply, f.playable)
}

// withTurn adds to the key of some shapes whose turn it is, and where.
func withTurn(key uint64, ply int, playable bitboard.Mask) uint64 {
	return key + (uint64(playable)<<1|uint64(ply&1))*keyFactors[9]
}

// keyAt also tells apart the plies at which one position can occur.
func (t *tree) keyAt(ply int) uint64 { return t.key(ply) + uint64(ply)<<10*keyFactors[9] }

// with returns o with the shape of one board changed.
func (t *tree) with(o overview, board int, id shape.ID) overview {
	return o&^(firstBoard<<(board&15)) | t.flags[id].overview()<<(board&15)
}

// play makes a move at a ply.
func (t *tree) play(ply int, m bitboard.Move) {
	f, next := &t.frames[ply], &t.frames[ply+1]
	board, square, mover := m.Board(), m.Square(), ply&1
	own, other := t.boards[mover][board], t.boards[mover^1][board]
	next.board, next.summed = board, [2]bool{}
	next.before = [2]shape.ID{other, own}
	own, other = t.shapes.Shapes[own].Next[shape.Viewer][square], t.shapes.Shapes[other].Next[shape.Rival][square]
	next.after = [2]shape.ID{other, own}
	if next.open = f.open - 1; own == shape.Won {
		next.open = f.open - t.shapes.Shapes[next.before[1]].Empty.Count()
	}
	was := t.boards[0][board]
	t.boards[mover][board], t.boards[mover^1][board] = own, other
	next.key = f.key + (uint64(t.boards[0][board])-uint64(was))*keyFactors[board]
	next.overview = t.with(f.overview.flipped(), board, other)
	next.playable = next.overview.playable(square)
}

// undo takes back the move made at a ply.
func (t *tree) undo(ply int) {
	next, mover := &t.frames[ply+1], ply&1
	t.boards[mover^1][next.board], t.boards[mover][next.board] = next.before[0], next.before[1]
}

// sum returns the first layer of the net at a ply, in the mover's view or the rival's.
func (t *tree) sum(ply, view int) *nnet.Row {
	f := &t.frames[ply]
	if view &= 1; !f.summed[view] {
		nnet.Replace(&f.sums[view], t.sum(ply-1, view^1),
			t.net.Row(nnet.Present, f.board, f.before[view]), t.net.Row(nnet.Present, f.board, f.after[view]))
		f.summed[view] = true
	}
	return &f.sums[view]
}

// bounds returns the worst and the best score possible at a ply that is not settled.
func (t *tree) bounds(ply int) (floor, ceiling Score) {
	return t.boundsOf(ply, t.frames[ply].overview, t.frames[ply].open)
}

// boundsOf is bounds for a position with at most so many open squares.
func (t *tree) boundsOf(ply int, o overview, open int) (floor, ceiling Score) {
	switch {
	case t.rule == bitboard.MostBoards:
		return countBounds(ply, o, open)
	case !o.canWin():
		return -WinIn(ply + 2), 0
	case !o.canLose():
		return 0, WinIn(ply + 3)
	}
	return -WinIn(ply + 2), WinIn(ply + 3)
}
