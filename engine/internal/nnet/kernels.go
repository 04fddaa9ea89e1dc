package nnet

// These are the plain twins of the assembly. They give identical results for
// any input, overflow included.

func replacePlain(dst, sum, removed, added *Row) {
	for i := range dst {
		dst[i] = sum[i] - removed[i] + added[i]
	}
}

func forwardPlain(h *head, sum, removed, added, required *Row) (value, doubt int32) {
	var first Row
	for i := range first {
		first[i] = min(max(sum[i]-removed[i]+added[i]+required[i], 0), One)
	}
	// As in the assembly, each hidden unit adds up in two halves of 16 bits.
	var halves [2][Hidden]int16
	for i := range uint(Products) {
		product := int16((uint32(first[i])*uint32(first[i+Products])*productOne + One*One/2) / (One * One))
		if product == 0 {
			continue
		}
		half, weights, lane := &halves[i/2%2], &h.weights[i/4], i%4
		for unit := 0; unit < Hidden; unit += 4 {
			half[unit] += product * int16(weights[unit][lane])
			half[unit+1] += product * int16(weights[unit+1][lane])
			half[unit+2] += product * int16(weights[unit+2][lane])
			half[unit+3] += product * int16(weights[unit+3][lane])
		}
	}
	value, doubt = h.outputBias[0], h.outputBias[1]
	for unit, bias := range h.biases {
		hidden := (bias + int32(halves[0][unit]) + int32(halves[1][unit])) >> hiddenShift
		hidden = min(max(hidden, 0), HiddenCeiling*One)
		value += hidden * h.output[0][unit]
		doubt += hidden * h.output[1][unit]
	}
	return value >> outputShift, doubt >> outputShift
}
