//go:build !purego

package train

import "golang.org/x/sys/cpu"

// useAVX2 is read by the assembly, which jumps to its plain twin without it.
var useAVX2 = cpu.X86.HasAVX2 //nolint:unused // The linter does not read assembly.

//go:noescape
func gather(dst, matrix []float32, rows []int32, factors []float32)

//go:noescape
func scatter(src, matrix []float32, rows []int32, factors []float32)

//go:noescape
func multiply(products, sums []float32)

//go:noescape
func unmultiply(gradient, sums []float32)

//go:noescape
func adam(weights, gradient, mean, square []float32, f *adamFactors)
