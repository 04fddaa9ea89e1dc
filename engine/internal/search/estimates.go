package search

import (
	"unsafe"

	"example.com/uttt/engine/internal/hugepage"
	"example.com/uttt/engine/internal/prefetch"
)

// An estimate is what the selective search found for a position.
type estimate struct {
	// check is the low half of the position's key.
	check        uint32
	score, depth int16
	// count is the number of children.
	count uint8
	// The position is worth at least score, at most score, or both.
	atLeast, atMost bool
}

// answers reports whether e makes a search needless.
func (e *estimate) answers(depth int, alpha, beta Score) bool {
	score := Score(e.score)
	return (int(e.depth)+staleDepth >= depth || score.Decisive()) && (e.atLeast && score >= beta || e.atMost && score <= alpha)
}

// A store keeps estimates in the order made, each followed by its children, so that the
// net sees a move once and the order of moves improves with every visit. Positions that
// are searched together lie together, and the links are few enough bytes to stay near.
type store struct {
	// A link is a place in cells, under some more bits of the key.
	links table[uint32]
	cells []child
}

const (
	// storeSize makes the cells take 12 MB.
	storeSize     = 3 << 20
	placeBits     = 22
	estimateCells = int(unsafe.Sizeof(estimate{}) / unsafe.Sizeof(child{}))
	// nowhere is the place of no estimate.
	nowhere = 0
)

// reset empties the store, for a search of so many nodes.
func (s *store) reset(nodes int) {
	if s.cells == nil {
		s.cells = hugepage.Make[child](storeSize)
	}
	s.links.reset(2 * nodes)
	s.cells = s.cells[:nowhere+1]
}

// suits reports whether a search of so many nodes can go on without a reset.
func (s *store) suits(nodes int) bool {
	return len(s.links.slots) >= 1<<tableBits(2*nodes) && len(s.cells) < storeSize/2
}

func tagOf(key uint64) uint32 { return uint32(key>>32) << placeBits }

// find returns the place of a position's estimate, or nowhere.
func (s *store) find(key uint64) int {
	place := *s.links.slot(key) ^ tagOf(key)
	if place == nowhere || place >= 1<<placeBits || s.at(int(place)).check != uint32(key) {
		return nowhere
	}
	return int(place)
}

func (s *store) prefetch(key uint64) { prefetch.Line(unsafe.Pointer(s.links.slot(key))) }

// link lets find lead to a place, instead of any other with the same slot.
func (s *store) link(key uint64, place int) { *s.links.slot(key) = tagOf(key) | uint32(place) }

func (s *store) at(place int) *estimate { return (*estimate)(unsafe.Pointer(&s.cells[place])) }

func (s *store) children(place int) []child {
	return s.cells[place+estimateCells:][:s.at(place).count]
}

// add returns the place of a new estimate, or nowhere. As the store fills up, the room
// that is left goes to ever deeper searches.
func (s *store) add(key uint64, depth int, children []child) int {
	place := len(s.cells)
	if room := storeSize - place - estimateCells - len(children); room <= storeSize>>(depth/(2*onePly)+2) {
		return nowhere
	}
	s.cells = append(s.cells[:place+estimateCells], children...)
	*s.at(place) = estimate{check: uint32(key), count: uint8(len(children))}
	return place
}
