package nnet

import (
	"math/rand/v2"
	"testing"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/shape"
)

// The larger ranges overflow, which the twins must also do alike.
func TestVectorKernelsMatchTheirPlainTwins(t *testing.T) {
	if !Vectorised() {
		t.Skip("only the plain kernels run here")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 3000 {
		size := []int{300, 2000, 32767}[trial%3]
		draw := func(size int) int { return random.IntN(2*size+1) - size }
		var rows [4]Row
		for i := range rows {
			for lane := range rows[i] {
				rows[i][lane] = int16(draw(size))
			}
		}
		var h head
		for unit := range Hidden {
			for i := range Products {
				h.weights[i/4][unit][i%4] = int8(draw(min(size/20, 127)))
			}
			h.biases[unit] = int32(draw(size)) << hiddenShift
			for i := range Outputs {
				h.output[i][unit], h.outputBias[i] = int32(draw(size)), int32(draw(size))*One
			}
		}

		var got, want Row
		Replace(&got, &rows[0], &rows[1], &rows[2])
		if replacePlain(&want, &rows[0], &rows[1], &rows[2]); got != want {
			t.Fatalf("trial %d: Replace gives %v, want %v", trial, got, want)
		}
		value, doubt := forward(&h, &rows[0], &rows[1], &rows[2], &rows[3])
		if wantValue, wantDoubt := forwardPlain(&h, &rows[0], &rows[1], &rows[2], &rows[3]); value != wantValue || doubt != wantDoubt {
			t.Fatalf("trial %d: forward gives %d and %d, want %d and %d", trial, value, doubt, wantValue, wantDoubt)
		}
	}
}

func BenchmarkForward(b *testing.B) {
	n := Shipped(bitboard.Standard)
	var boards [9]shape.ID
	for i := range boards {
		boards[i] = shape.All().Of(1<<i, 1<<((i+1)%9))
	}
	sum, row, required := n.Sum(&boards), n.Row(Present, 0, boards[0]), n.Row(Required, 0, boards[0])
	b.Run("chosen", func(b *testing.B) {
		for b.Loop() {
			forward(&n.head, &sum, row, row, required)
		}
	})
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			forwardPlain(&n.head, &sum, row, row, required)
		}
	})
}
