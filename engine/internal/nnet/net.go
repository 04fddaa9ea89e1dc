// Package nnet evaluates Ultimate positions with a small integer net.
//
// The first layer is a sum of one row for each small board and one for the
// required board, so a move changes it by two rows. Its halves are clipped and
// multiplied pairwise, and a hidden layer turns the products into two outputs:
// the log-odds of the expected score of the side to move, and the error to expect
// in them.
package nnet

import (
	_ "embed"
	"sync"
	"unsafe"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/hugepage"
	"example.com/uttt/engine/internal/prefetch"
	"example.com/uttt/engine/internal/shape"
)

// The sizes of the layers. The assembly is written for these.
const (
	Width    = 128
	Products = Width / 2
	Hidden   = 32
	Outputs  = 2
)

const (
	// One is the integer that stands for 1 in weights, sums and hidden units.
	One = 1024
	// HiddenCeiling is where the hidden units are clipped.
	HiddenCeiling = 4
	// HiddenOne stands for 1 in the weights of the hidden layer once they are
	// expanded, which fit in a byte.
	HiddenOne = 32
	// Logit is the evaluation that stands for odds of e to 1.
	Logit = 256

	productOne = 128
	// The shifts bring the sum for a hidden unit to One, and the output to Logit.
	hiddenShift = 2
	outputShift = 12
)

// A Row is a contribution to the first layer, or a sum of them.
type Row [Width]int16

// head holds the layers after the first, laid out for the kernels.
type head struct {
	// weights groups the products in fours.
	weights    [Products / 4][Hidden][4]int8
	biases     [Hidden]int32
	output     [Outputs][Hidden]int32
	outputBias [Outputs]int32
}

// A Net is a set of weights expanded for search. It is read-only.
type Net struct {
	// rows comes first, so that each starts on a cache line.
	rows [9][shape.Count][roles]Row
	bias Row
	head head
}

var (
	//go:embed ultimate.net
	shipped []byte
	//go:embed ultimate-count.net
	shippedCount []byte

	nets = [...]func() *Net{bitboard.Standard: embedded(shipped), bitboard.MostBoards: embedded(shippedCount)}
)

// Shipped returns the net in the binary for a rule, which the first call expands.
func Shipped(rule bitboard.Rule) *Net { return nets[rule]() }

func embedded(file []byte) func() *Net {
	return sync.OnceValue(func() *Net {
		w, err := Decode(file)
		if err != nil {
			panic("an embedded net is damaged: " + err.Error())
		}
		return New(w)
	})
}

// New adds up the features of every shape on every board.
func New(w *Weights) *Net {
	n := &hugepage.Make[Net](1)[0]
	n.bias = w.Input[Bias]
	var zero Row
	var features []uint8
	for id := range shape.ID(shape.Count) {
		features = AppendFeatures(features[:0], id)
		for board := range n.rows {
			for role := range roles {
				row, inputs := &n.rows[board][id][role], w.Input[FirstInput(role, board):]
				*row = inputs[features[0]]
				for _, f := range features[1:] {
					Replace(row, row, &zero, &inputs[f])
				}
			}
		}
	}
	for board := range n.rows {
		for id := range shape.Drawn + 1 {
			n.rows[board][id][Required] = w.Input[FreeMove]
		}
	}
	for unit := range Hidden {
		for i, weight := range w.Hidden[unit] {
			n.head.weights[i/4][unit][i%4] = int8(min(max(int(weight)*HiddenOne/One, -127), 127))
		}
		n.head.biases[unit] = int32(w.HiddenBias[unit]) << hiddenShift
	}
	for i, weights := range w.Output {
		for unit, weight := range weights {
			n.head.output[i][unit] = int32(weight)
		}
		n.head.outputBias[i] = int32(w.OutputBias[i]) * One
	}
	return n
}

// Row returns what a board of some shape adds to the first layer. As the
// required board, a closed one stands for a free move.
func (n *Net) Row(role Role, board int, id shape.ID) *Row { return &n.rows[board][id][role&1] }

// Prefetch starts to bring the rows of some shapes on a board into the cache.
func (n *Net) Prefetch(board int, ids *[9]shape.ID) {
	prefetch.Blocks(unsafe.Pointer(&n.rows[board]), (*[9]uint16)(unsafe.Pointer(ids)))
}

// Sum returns the first layer of a position, but for the required board.
func (n *Net) Sum(boards *[9]shape.ID) Row {
	sum, zero := n.bias, Row{}
	for board, id := range boards {
		Replace(&sum, &sum, &zero, n.Row(Present, board, id))
	}
	return sum
}

// Evaluate returns what the position with the first layer
// sum - removed + added + required is worth to its viewer, who is to move,
// and by how much the net expects that to be wrong.
func (n *Net) Evaluate(sum, removed, added, required *Row) (value, doubt int32) {
	return forward(&n.head, sum, removed, added, required)
}
