package train

import (
	"math"
	"math/rand/v2"

	"example.com/uttt/engine/internal/nnet"
)

// Where each layer starts in a vector of parameters. The output bias is padded
// to the length that the kernels need.
const (
	hiddenAt     = nnet.Inputs * nnet.Width
	hiddenBiasAt = hiddenAt + nnet.Hidden*nnet.Products
	outputAt     = hiddenBiasAt + nnet.Hidden
	doubtAt      = outputAt + nnet.Hidden
	outputBiasAt = outputAt + nnet.Outputs*nnet.Hidden
	parameters   = outputBiasAt + 32
)

// A vector has one number for each weight, in the order of [nnet.Weights].
type vector [parameters]float32

// each pairs every integer weight with its place in v.
func (v *vector) each(w *nnet.Weights, visit func(exact *float32, rounded *int16)) {
	next := 0
	layer := func(weights []int16) {
		for i := range weights {
			visit(&v[next], &weights[i])
			next++
		}
	}
	for i := range w.Input {
		layer(w.Input[i][:])
	}
	for i := range w.Hidden {
		layer(w.Hidden[i][:])
	}
	layer(w.HiddenBias[:])
	for i := range w.Output {
		layer(w.Output[i][:])
	}
	layer(w.OutputBias[:])
}

func (v *vector) load(w *nnet.Weights) {
	v.each(w, func(exact *float32, rounded *int16) { *exact = float32(*rounded) / nnet.One })
}

func (v *vector) rounded() *nnet.Weights {
	w := new(nnet.Weights)
	v.each(w, func(exact *float32, rounded *int16) { *rounded = int16(math.Round(float64(*exact) * nnet.One)) })
	for i, weight := range v[hiddenAt:hiddenBiasAt] {
		w.Hidden[i/nnet.Products][i%nnet.Products] = int16(roundHidden(weight) * nnet.One)
	}
	return w
}

// randomise starts every sum in the middle of its range, where it can learn.
func (v *vector) randomise(random *rand.Rand) {
	fill := func(weights []float32, mean, deviation float64) {
		for i := range weights {
			weights[i] = float32(mean + deviation*random.NormFloat64())
		}
	}
	fill(v[:hiddenAt], 0, 0.02)
	fill(v[nnet.Bias*nnet.Width:hiddenAt], 0.5, 0)
	fill(v[hiddenAt:hiddenBiasAt], 0, 0.15)
	fill(v[hiddenBiasAt:outputAt], 0.3, 0)
	fill(v[outputAt:outputBiasAt], 0, 0.2)
}

// A model is the net in floating point, with what it needs to learn.
type model struct {
	weights, gradient vector
	// byProduct is the hidden layer transposed.
	byProduct [nnet.Products * nnet.Hidden]float32

	// The values of the last forward pass.
	sums     [nnet.Width]float32
	products [nnet.Products]float32
	hidden   [nnet.Hidden]float32
}

var ones, everyProduct = func() (ones [maxInputs]float32, every [nnet.Products]int32) {
	for i := range ones {
		ones[i] = 1
	}
	for i := range every {
		every[i] = int32(i)
	}
	return ones, every
}()

// maxWeight bounds the weights after the first layer, so that the hidden layer's
// fit in a byte.
const maxWeight = 127.0 / nnet.HiddenOne

// refresh must follow any change to the weights. The forward pass rounds the
// hidden layer as the search will, so that the rest learns to make up for it.
func (m *model) refresh() {
	for i := hiddenAt; i < parameters; i++ {
		m.weights[i] = min(max(m.weights[i], -maxWeight), maxWeight)
	}
	for i, weight := range m.weights[hiddenAt:hiddenBiasAt] {
		m.byProduct[i%nnet.Products*nnet.Hidden+i/nnet.Products] = roundHidden(weight)
	}
}

func roundHidden(weight float32) float32 {
	return float32(math.RoundToEven(float64(weight*nnet.HiddenOne))) / nnet.HiddenOne
}

// forward returns the expected score of a position and the doubt about it.
func (m *model) forward(inputs []int32) (expected, doubt float32) {
	clear(m.sums[:])
	gather(m.sums[:], m.weights[:], inputs, ones[:])
	multiply(m.products[:], m.sums[:])
	copy(m.hidden[:], m.weights[hiddenBiasAt:])
	gather(m.hidden[:], m.byProduct[:], everyProduct[:], m.products[:])
	logit, doubt := m.weights[outputBiasAt], m.weights[outputBiasAt+1]
	for unit, value := range m.hidden {
		logit += float32(clipHidden(value) * m.weights[outputAt+unit])
		doubt += float32(clipHidden(value) * m.weights[doubtAt+unit])
	}
	return float32(1 / (1 + math.Exp(-float64(logit)))), doubt
}

// clipHidden compares floats by their bits, which needs no branches.
func clipHidden(x float32) float32 {
	ceiling := int32(math.Float32bits(nnet.HiddenCeiling))
	return math.Float32frombits(uint32(min(max(int32(math.Float32bits(x)), 0), ceiling)))
}

// backward adds the gradient of the last forward pass, given that of its outputs.
func (m *model) backward(inputs []int32, slope, doubtSlope float32) {
	var units [nnet.Hidden]int32
	var slopes [nnet.Hidden]float32
	active := 0
	m.gradient[outputBiasAt] += slope
	m.gradient[outputBiasAt+1] += doubtSlope
	for unit, value := range m.hidden {
		m.gradient[outputAt+unit] += float32(slope * clipHidden(value))
		m.gradient[doubtAt+unit] += float32(doubtSlope * clipHidden(value))
		units[active] = int32(unit)
		if math.Float32bits(value) < math.Float32bits(nnet.HiddenCeiling) {
			active++
		}
	}
	for i, unit := range units[:active] {
		slopes[i] = float32(slope*m.weights[outputAt+int(unit)]) + float32(doubtSlope*m.weights[doubtAt+int(unit)])
		m.gradient[hiddenBiasAt+int(unit)] += slopes[i]
	}
	var ofProducts [nnet.Products]float32
	gather(ofProducts[:], m.weights[hiddenAt:], units[:active], slopes[:])
	scatter(m.products[:], m.gradient[hiddenAt:], units[:active], slopes[:])
	unmultiply(ofProducts[:], m.sums[:])
	scatter(m.sums[:], m.gradient[:], inputs, ones[:])
}
