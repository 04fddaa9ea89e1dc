package train

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKernelsMatchTheirPlainTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(n int) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = float32(random.NormFloat64())
		}
		return values
	}
	// same runs two kernels on copies of their buffers and compares them all.
	same := func(name string, chosen, plain func(b [][]float32), buffers ...[]float32) {
		var copies [][]float32
		for _, b := range buffers {
			copies = append(copies, slices.Clone(b))
		}
		chosen(buffers)
		if plain(copies); !slices.EqualFunc(buffers, copies, slices.Equal) {
			t.Fatalf("%s differs at a width of %d", name, len(buffers[0]))
		}
	}
	for trial := range 100 {
		width, rows := 32*(1+trial%4), make([]int32, trial%7)
		for i := range rows {
			rows[i] = random.Int32N(5)
		}
		same("gather",
			func(b [][]float32) { gather(b[0], b[1], rows, b[2]) },
			func(b [][]float32) { gatherPlain(b[0], b[1], rows, b[2]) }, draw(width), draw(5*width), draw(len(rows)))
		same("scatter",
			func(b [][]float32) { scatter(b[0], b[1], rows, b[2]) },
			func(b [][]float32) { scatterPlain(b[0], b[1], rows, b[2]) }, draw(width), draw(5*width), draw(len(rows)))
		same("multiply",
			func(b [][]float32) { multiply(b[0], b[1]) },
			func(b [][]float32) { multiplyPlain(b[0], b[1]) }, draw(width), draw(2*width))
		same("unmultiply",
			func(b [][]float32) { unmultiply(b[0], b[1]) },
			func(b [][]float32) { unmultiplyPlain(b[0], b[1]) }, draw(width), draw(2*width))
		factors, squares := &adamFactors{0.9, 0.1, 0.99, 0.01, 1e-3, 0.02, 0.999}, draw(width)
		for i := range squares {
			squares[i] *= squares[i]
		}
		same("adam",
			func(b [][]float32) { adam(b[0], b[1], b[2], b[3], factors) },
			func(b [][]float32) { adamPlain(b[0], b[1], b[2], b[3], factors) }, draw(width), draw(width), draw(width), squares)
	}
}
