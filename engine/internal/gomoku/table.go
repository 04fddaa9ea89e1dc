package gomoku

// A table remembers one thing about each of many positions, by hash.
type table[T any] [1 << 16]T

func (t *table[T]) slot(hash uint64) *T { return &t[hash%uint64(len(t))] }

// A noChain records that a search for a forced win failed.
type noChain struct {
	check  uint32
	limit  uint8
	linked bool
}

func (n *noChain) covers(hash uint64, limit int, linked bool) bool {
	return n.check == uint32(hash>>32) && int(n.limit) >= limit && (linked || !n.linked)
}

// A result records what a search of some depth found.
type result struct {
	hash            uint64
	score           int16 // a win or a loss counts its plies from this position
	depth           int16
	move            point
	atLeast, atMost bool
}

func (r *result) won() bool  { return r.atLeast && r.score > nearWin }
func (r *result) lost() bool { return r.atMost && r.score < -nearWin }

// delay moves a win or a loss the given number of plies further away.
func delay(score, plies int) int {
	switch {
	case score > nearWin:
		return score - plies
	case score < -nearWin:
		return score + plies
	}
	return score
}
