// Package meter counts the nodes of a search and says when it has to stop.
package meter

import (
	"context"
	"time"
)

// pollEvery is how many nodes pass between two looks at the context.
const pollEvery = 256

// A Meter allows a number of nodes, or fewer if its context ends.
type Meter struct {
	ctx         context.Context
	used, limit int
	out         bool
}

// New returns a meter that allows the given number of nodes.
func New(ctx context.Context, nodes int) *Meter { return &Meter{ctx: ctx, limit: nodes} }

// Spend takes one node, if there is one to take.
func (m *Meter) Spend() bool {
	if m.out || m.used >= m.limit || m.used%pollEvery == 0 && m.ended() {
		m.out = true
		return false
	}
	m.used++
	return true
}

// ended reads the clock itself: with every core busy, a context hears of its
// deadline tens of milliseconds late.
func (m *Meter) ended() bool {
	deadline, timed := m.ctx.Deadline()
	return m.ctx.Err() != nil || timed && time.Until(deadline) <= 0
}

// Out reports whether a node has been refused, and so a search cut short.
func (m *Meter) Out() bool { return m.out }

// Used returns the number of nodes taken.
func (m *Meter) Used() int { return m.used }

// Within runs part of a search on at most the given number of m's nodes.
func (m *Meter) Within(nodes int, part func()) {
	limit := m.limit
	m.limit = m.used + min(nodes, limit-m.used)
	part()
	m.limit, m.out = limit, false
}
