package nnet

// These are the plain twins of the assembly. They give identical results for
// any input, overflow included.

func replacePlain(dst, sum, removed, added *Row) {
	for i := range dst {
		dst[i] = sum[i] - removed[i] + added[i]
	}
}

func forwardPlain(h *head, sum, removed, added, required *Row) int32 {
	clipped := func(i int) int32 { return min(max(int32(sum[i]-removed[i]+added[i]+required[i]), 0), One) }
	var products [Products]int32
	for i := range products {
		products[i] = (clipped(i)*clipped(i+Products) + One) >> 11
	}
	hidden := h.biases
	for pair := range h.weights {
		a, b := products[2*pair], products[2*pair+1]
		if a|b == 0 {
			continue
		}
		weights := &h.weights[pair]
		for unit := range hidden {
			hidden[unit] += a*int32(weights[unit][0]) + b*int32(weights[unit][1])
		}
	}
	output := h.outputBias
	for unit, value := range hidden {
		output += min(max(value>>hiddenShift, 0), HiddenCeiling*One) * h.output[unit]
	}
	return output >> outputShift
}
