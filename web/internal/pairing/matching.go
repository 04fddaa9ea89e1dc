package pairing

import (
	"math"
	"slices"
)

// match returns each vertex's mate in a perfect matching of least weight. The weights
// are symmetric and not negative, between an even number of vertices.
//
// It is Edmonds' blossom algorithm, growing one alternating tree at a time. Every vertex
// and blossom has a price. No edge weighs less than the prices of all that it leaves, and
// only edges that weigh just that are matched, which proves the matching the lightest.
func match(weights [][]int64) []int {
	n := len(weights)
	m := matcher{weights: weights, mate: slices.Repeat([]int{unmatched}, n), paid: make([]int64, n)}
	for v := range n {
		m.top = append(m.top, &blossom{vertices: []int{v}, base: v})
		// The highest first price that is sure to fit: where many edges tie, most then have no slack.
		m.paid[v] = slices.Min(slices.Concat(weights[v][:v], weights[v][v+1:]))
	}
	for root := range n {
		if m.mate[root] == unmatched {
			m.matchRoot(root)
		}
	}
	return m.mate
}

const unmatched = -1

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// A place is where a blossom stands in the tree. It is also the direction in which its price moves.
type place int64

const (
	inner   place = -1 // at an odd depth
	offTree place = 0
	outer   place = 1 // at an even depth
)

// A blossom is one vertex, or an odd cycle of blossoms that is matched within but for its base.
type blossom struct {
	vertices []int
	base     int
	// petals begin with the one that holds the base. links[i] leads from petals[i] to
	// the next, and is matched if i is odd.
	petals []*blossom
	links  []edge
	price  int64

	place place
	// up leads to the parent in the tree, and to unmatched from the root.
	up edge
}

func (b *blossom) petalWith(v int) int {
	return slices.IndexFunc(b.petals, func(p *blossom) bool { return slices.Contains(p.vertices, v) })
}

type matcher struct {
	weights [][]int64
	mate    []int
	// top is the outermost blossom around each vertex, and paid the prices of all around it.
	top  []*blossom
	paid []int64
}

// slack doubles the weights, which keeps every price whole.
func (m *matcher) slack(u, v int) int64 { return 2*m.weights[u][v] - m.paid[u] - m.paid[v] }

// matchRoot grows a tree from an unmatched vertex until it reaches another.
func (m *matcher) matchRoot(root int) {
	for _, b := range m.top {
		b.place = offTree
	}
	m.top[root].place, m.top[root].up = outer, edge{root, unmatched}
	for {
		rise, tight, spent := m.nextEvent()
		for v, b := range m.top {
			m.paid[v] += rise * int64(b.place)
			if v == b.base {
				b.price += rise * int64(b.place)
			}
		}
		switch reached := m.top[tight.to]; {
		case spent != nil:
			m.open(spent)
		case reached.place == outer:
			m.shrink(tight)
		case m.mate[reached.base] == unmatched:
			m.augment(tight)
			return
		default:
			partner := m.mate[reached.base]
			reached.place, reached.up = inner, tight.reversed()
			m.top[partner].place, m.top[partner].up = outer, edge{partner, reached.base}
		}
	}
}

// nextEvent finds how far the tree's prices can move before an edge from an outer
// blossom has no slack, or an inner blossom's price is spent.
func (m *matcher) nextEvent() (rise int64, tight edge, spent *blossom) {
	rise = math.MaxInt64
	for u, from := range m.top {
		if from.place == inner && from.petals != nil && from.price < rise {
			rise, spent = from.price, from
		}
		if from.place != outer {
			continue
		}
		for v, to := range m.top {
			if to == from || to.place == inner {
				continue
			}
			room := m.slack(u, v)
			if to.place == outer {
				room /= 2 // both ends rise
			}
			// Of equals, an unmatched vertex is best, as it ends the search.
			if room < rise || room == rise && to.place == offTree && m.mate[v] == unmatched {
				rise, tight, spent = room, edge{u, v}, nil
			}
		}
	}
	return rise, tight, spent
}

// ancestry lists the blossoms from the root down to the one around v.
func (m *matcher) ancestry(v int) (path []*blossom) {
	for ; v != unmatched; v = m.top[v].up.to {
		path = append(path, m.top[v])
	}
	slices.Reverse(path)
	return path
}

// shrink makes one blossom of the cycle that an edge between two outer ones closes.
func (m *matcher) shrink(e edge) {
	left, right := m.ancestry(e.from), m.ancestry(e.to)
	for len(left) > 1 && len(right) > 1 && left[1] == right[1] {
		left, right = left[1:], right[1:]
	}
	b := &blossom{base: left[0].base, petals: left, place: outer, up: left[0].up}
	for _, petal := range left[1:] {
		b.links = append(b.links, petal.up.reversed())
	}
	b.links = append(b.links, e)
	for _, petal := range slices.Backward(right[1:]) {
		b.petals, b.links = append(b.petals, petal), append(b.links, petal.up)
	}
	for _, petal := range b.petals {
		b.vertices = append(b.vertices, petal.vertices...)
	}
	m.surface(b)
}

func (m *matcher) surface(b *blossom) {
	for _, v := range b.vertices {
		m.top[v] = b
	}
}

// open replaces an inner blossom by its petals. Those on the even way round, from where
// the tree enters to the base, stay in the tree.
func (m *matcher) open(b *blossom) {
	for _, petal := range b.petals {
		petal.place = offTree
		m.surface(petal)
	}
	i := b.petalWith(b.up.from)
	forwards := i%2 == 1
	for at, up := inner, b.up; ; at = -at {
		b.petals[i].place, b.petals[i].up = at, up
		switch {
		case i == 0:
			return
		case forwards:
			up, i = b.links[i].reversed(), (i+1)%len(b.petals)
		default:
			up, i = b.links[i-1], i-1
		}
	}
}

// augment matches an edge out of the tree, and flips the path from there to the root.
func (m *matcher) augment(e edge) {
	for {
		m.join(m.top[e.from], m.top[e.to], e)
		parent := m.top[e.from].up.to
		if parent == unmatched {
			return
		}
		e = m.top[parent].up.reversed()
	}
}

// join matches an edge between two blossoms.
func (m *matcher) join(from, to *blossom, e edge) {
	m.rebase(from, e.from)
	m.rebase(to, e.to)
	m.mate[e.from], m.mate[e.to] = e.to, e.from
}

// rebase matches a blossom within so that v is left over.
func (m *matcher) rebase(b *blossom, v int) {
	if b.base == v {
		return
	}
	i := b.petalWith(v)
	b.base, b.petals, b.links = v, slices.Concat(b.petals[i:], b.petals[:i]), slices.Concat(b.links[i:], b.links[:i])
	m.rebase(b.petals[0], v)
	for i := 1; i < len(b.petals); i += 2 {
		m.join(b.petals[i], b.petals[i+1], b.links[i])
	}
}
