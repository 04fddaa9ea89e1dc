// Package retrograde solves a game that is small enough to list in full, by
// working back from its endings. Play may go round in circles.
package retrograde

// A Result is how a game ends for the side to move.
type Result int8

// The results. Endless play is a draw.
const (
	Loss Result = iota - 1
	Draw
	Win
)

// A Value is a result, and how many plies away a win or a loss is when the
// winner hurries and the loser resists.
type Value struct {
	Result Result
	Plies  int16
}

// Before returns the value of a move that leads to a position worth v.
func (v Value) Before() Value {
	if v.Result == Draw {
		return Value{}
	}
	return Value{-v.Result, v.Plies + 1}
}

// Score orders values: quick wins, slow wins, draws, slow losses, quick losses.
func (v Value) Score() int { return int(v.Result) * (1<<15 - int(v.Plies)) }

// A Node is a position of the game.
type Node struct {
	// Next holds the index of the node that each move leads to.
	Next []int32
	// Ending is the result of a node that has no moves.
	Ending Result
}

// Solve returns the value of every node.
func Solve(nodes []Node) []Value {
	values := make([]Value, len(nodes))
	var open []int32
	for i, n := range nodes {
		if len(n.Next) == 0 {
			values[i].Result = n.Ending
		} else {
			open = append(open, int32(i))
		}
	}
	// Each round settles the nodes that are one ply further from an ending.
	for plies := int16(1); ; plies++ {
		still := open[:0]
		for _, i := range open {
			if v := bestMove(nodes[i], values); v.Plies == plies {
				values[i] = v
			} else {
				still = append(still, i)
			}
		}
		if len(still) == len(open) {
			return values
		}
		open = still
	}
}

func bestMove(n Node, values []Value) Value {
	best := Value{Result: Loss}
	for _, next := range n.Next {
		if v := values[next].Before(); v.Score() > best.Score() {
			best = v
		}
	}
	return best
}
