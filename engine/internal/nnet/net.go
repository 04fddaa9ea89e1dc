// Package nnet evaluates Ultimate positions with a small integer net.
//
// The first layer is a sum of one row for each small board and one for the
// required board, so a move changes it by two rows. Its halves are clipped and
// multiplied pairwise, and a hidden layer turns the products into the log-odds
// of the expected score of the side to move.
package nnet

import (
	_ "embed"
	"sync"

	"example.com/uttt/engine/internal/shape"
)

// The sizes of the layers. The assembly is written for these.
const (
	Width    = 128
	Products = Width / 2
	Hidden   = 32
)

const (
	// One is the integer that stands for 1 in weights, sums and hidden units.
	One = 1024
	// HiddenCeiling is where the hidden units are clipped.
	HiddenCeiling = 4
	// MaxWeight bounds the weights after the first layer, so that their sums
	// fit in 32 bits.
	MaxWeight = 7
	// Logit is the evaluation that stands for odds of e to 1.
	Logit = 256

	// A product counts in halves of One, and a bias of the head in the unit of
	// the sum that it starts.
	productOne  = One / 2
	hiddenShift = 9
	outputShift = 12
)

// A Row is a contribution to the first layer, or a sum of them.
type Row [Width]int16

// head holds the layers after the first, laid out for the kernels.
type head struct {
	// weights pairs neighbouring products, for a multiply-and-add of both.
	weights    [Products / 2][Hidden][2]int16
	biases     [Hidden]int32
	output     [Hidden]int32
	outputBias int32
}

// A Net is a set of weights expanded for search. It is read-only.
type Net struct {
	// rows comes first, so that each starts on a cache line.
	rows [9][shape.Count][roles]Row
	bias Row
	head head
}

//go:embed ultimate.net
var shipped []byte

// Shipped returns the net in the binary, which the first call expands.
var Shipped = sync.OnceValue(func() *Net {
	w, err := Decode(shipped)
	if err != nil {
		panic("the embedded net is damaged: " + err.Error())
	}
	return New(w)
})

// New adds up the features of every shape on every board.
func New(w *Weights) *Net {
	n := &Net{bias: w.Input[Bias]}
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
			n.head.weights[i/2][unit][i%2] = weight
		}
		n.head.biases[unit] = int32(w.HiddenBias[unit]) * productOne
		n.head.output[unit] = int32(w.Output[unit])
	}
	n.head.outputBias = int32(w.OutputBias) * One
	return n
}

// Row returns what a board of some shape adds to the first layer. As the
// required board, a closed one stands for a free move.
func (n *Net) Row(role Role, board int, id shape.ID) *Row { return &n.rows[board][id][role&1] }

// Sum returns the first layer of a position, but for the required board.
func (n *Net) Sum(boards *[9]shape.ID) Row {
	sum, zero := n.bias, Row{}
	for board, id := range boards {
		Replace(&sum, &sum, &zero, n.Row(Present, board, id))
	}
	return sum
}

// Evaluate returns what the position with the first layer
// sum - removed + added + required is worth to its viewer, who is to move.
func (n *Net) Evaluate(sum, removed, added, required *Row) int {
	return int(forward(&n.head, sum, removed, added, required))
}
