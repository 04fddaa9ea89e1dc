package train

import (
	"slices"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/internal/nnet"
	"example.com/uttt/engine/internal/shape"
	"example.com/uttt/engine/lab/internal/selfplay"
)

// A sample is a position, seen by the side to move, with the score to learn.
type sample struct {
	boards [9]shape.ID
	// required is a board, or free.
	required uint8
	// open counts the squares that can still be played.
	open   uint8
	target float32
}

const free = 9

// share returns the chance that an epoch shows the sample. The net errs several times
// as far in an endgame as in the middle game, mostly on tactics that it cannot learn,
// and would otherwise spend itself there. Openings repeat.
func (s *sample) share() float32 {
	const lastMoves, endgame, middleGame, opening = 12, 26, 44, 68
	switch {
	case s.open < lastMoves:
		return 0.08
	case s.open > opening:
		return 0.3
	}
	return 0.25 + 0.75*float32(min(max(s.open, endgame), middleGame)-endgame)/(middleGame-endgame)
}

// appendSamples appends the positions of a game that the search would ask the
// net about. The target of each is its own score, blended with a share lambda of
// the target of the next position, and so on to the result or a random move.
func appendSamples(samples []sample, g selfplay.Game, lambda float64) []sample {
	var targets [bitboard.MaxMoves]float64
	future := g.Result()
	for i, turn := range slices.Backward(g.Turns) {
		targets[i] = turn.Score.Expected()
		if !turn.Random && !turn.Score.Decisive() {
			targets[i] += lambda * (future - targets[i])
		}
		future = 1 - targets[i]
	}
	shapes := shape.All()
	for i, b := range g.Positions() {
		if b.WinningMove() != bitboard.NoMove {
			continue
		}
		s := sample{required: free, open: uint8(b.OpenSquares()), target: float32(targets[i])}
		if b.Required != 0 {
			s.required = uint8(b.Required.First())
		}
		for board, marks := range b.Marks {
			s.boards[board] = shapes.Of(marks[b.Side], marks[b.Side^1])
		}
		samples = append(samples, s)
	}
	return samples
}

// An encoder turns samples into inputs of the net.
type encoder struct {
	features [shape.Count]featureList
	images   [shape.Count][bitboard.Symmetries]shape.ID
	places   [bitboard.Symmetries][9]uint8
}

type featureList struct {
	count uint8
	list  [10]uint8
}

func newEncoder() *encoder {
	e, shapes := new(encoder), shape.All()
	for id := range e.features {
		f := &e.features[id]
		f.count = uint8(len(nnet.AppendFeatures(f.list[:0], shape.ID(id))))
	}
	for s := range bitboard.Symmetries {
		for place := range 9 {
			e.places[s][place] = uint8(s.Place(place))
		}
		for own := range bitboard.Full + 1 {
			for other := range bitboard.Full + 1 {
				if own&other == 0 {
					e.images[shapes.Of(own, other)][s] = shapes.Of(s.Mask(own), s.Mask(other))
				}
			}
		}
	}
	return e
}

// maxInputs bounds the inputs of a sample: ten for each board and for the
// required one, and the bias.
const maxInputs = 101

// inputs returns the inputs that the image of a sample turns on.
func (e *encoder) inputs(buffer *[maxInputs]int32, s *sample, symmetry bitboard.Symmetry) []int32 {
	buffer[0] = int32(nnet.Bias)
	n := 1
	add := func(role nnet.Role, board uint8) {
		first := int32(nnet.FirstInput(role, int(e.places[symmetry][board])))
		f, out := &e.features[e.images[s.boards[board]][symmetry]], (*[10]int32)(buffer[n:])
		// Copying the whole list is quicker than a loop of unforeseeable length.
		for i := range out {
			out[i] = first + int32(f.list[i])
		}
		n += int(f.count)
	}
	for board := range uint8(9) {
		add(nnet.Present, board)
	}
	if s.required == free {
		return append(buffer[:n], int32(nnet.FreeMove))
	}
	add(nnet.Required, s.required)
	return buffer[:n]
}
