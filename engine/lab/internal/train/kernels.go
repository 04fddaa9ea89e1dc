package train

import "math"

// These are the plain twins of the assembly. The conversions to float32 forbid
// fused multiply-adds, so that both give identical results. Lengths are
// multiples of 32.

// gatherPlain adds to dst the listed rows of a matrix, each times its factor.
func gatherPlain(dst, matrix []float32, rows []int32, factors []float32) {
	for i, row := range rows {
		for j, value := range matrix[int(row)*len(dst):][:len(dst)] {
			dst[j] += float32(value * factors[i])
		}
	}
}

// scatterPlain adds src to the listed rows of a matrix, times a factor for each.
func scatterPlain(src, matrix []float32, rows []int32, factors []float32) {
	for i, row := range rows {
		dst := matrix[int(row)*len(src):][:len(src)]
		for j, value := range src {
			dst[j] += float32(value * factors[i])
		}
	}
}

func clip(x float32) float32 { return min(max(x, 0), 1) }

// multiplyPlain sets products to the clipped first half of sums times the second.
func multiplyPlain(products, sums []float32) {
	for i := range products {
		products[i] = clip(sums[i]) * clip(sums[i+len(products)])
	}
}

// unmultiplyPlain replaces sums by their gradient, given that of their products.
func unmultiplyPlain(gradient, sums []float32) {
	for i, g := range gradient {
		a, b := &sums[i], &sums[i+len(gradient)]
		var forA, forB float32
		if clip(*a) == *a {
			forA = g * clip(*b)
		}
		if clip(*b) == *b {
			forB = g * clip(*a)
		}
		*a, *b = forA, forB
	}
}

// adamFactors are the constants of one step of AdamW.
type adamFactors struct {
	keepMean, addMean, keepSquare, addSquare, epsilon, rate, keepWeight float32
}

// adamPlain moves weights against their gradient, and clears it.
func adamPlain(weights, gradient, mean, square []float32, f *adamFactors) {
	for i, g := range gradient {
		mean[i] = float32(mean[i]*f.keepMean) + float32(g*f.addMean)
		square[i] = float32(square[i]*f.keepSquare) + float32(float32(g*g)*f.addSquare)
		step := mean[i] / (float32(math.Sqrt(float64(square[i]))) + f.epsilon)
		weights[i] = float32(weights[i]*f.keepWeight) - float32(step*f.rate)
		gradient[i] = 0
	}
}
