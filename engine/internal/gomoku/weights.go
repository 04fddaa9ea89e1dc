package gomoku

import (
	_ "embed"
	"encoding/json"
	"slices"
	"sync"
)

// Weights are the terms of two sums, both in log-odds times [Unit]: what a
// position is worth to the side to move, and how likely a move is to be best.
type Weights [WeightCount]int16

// Unit is the weight that stands for odds of e to 1.
const Unit = 1024

// The shapes on a point are weighed by their threat, one by one, in pairs, and
// the best three together.
const (
	kinds = int(shapeCount)

	byThreat   = 0
	bySingle   = byThreat + int(threats)
	byPair     = bySingle + kinds
	byTriple   = byPair + kinds*(kinds+1)/2
	shapeTerms = byTriple + kinds*(kinds+1)*(kinds+2)/6
)

// These are where each group of weights starts.
const (
	// A position: its tempo, the shapes of the side that is moving and of the one
	// that is waiting, and how many points have each threat, for each of them.
	tempoTerm    = 0
	movingTerms  = tempoTerm + 1
	waitingTerms = movingTerms + shapeTerms
	countTerms   = waitingTerms + shapeTerms
	mostCounted  = 4

	// A move: the shapes that it makes and blocks; the two threats together, with
	// and without a threat to answer; where it lies from the opponent's last move
	// and from the mover's own; and how near it is to the edge.
	makingTerms   = countTerms + 2*int(threats)*(mostCounted+1)
	blockingTerms = makingTerms + shapeTerms
	crossTerms    = blockingTerms + shapeTerms
	replyTerms    = crossTerms + 2*int(threats)*int(threats)
	followTerms   = replyTerms + int(threats)*int(bearings)
	rimTerms      = followTerms + int(threats)*int(bearings)

	// WeightCount is the number of weights.
	WeightCount = rimTerms + Size/2 + 1
)

// sorted returns the shapes, the best first.
func (s shapes) sorted() [4]shape {
	all := [4]shape{s.along(0), s.along(1), s.along(2), s.along(3)}
	slices.Sort(all[:])
	slices.Reverse(all[:])
	return all
}

// appendTerms appends the weights of some shapes, from the group that starts at first.
func (s shapes) appendTerms(terms []int, first int) []int {
	all := s.sorted()
	if t := threatOf(all[0], all[1]); t != quiet {
		terms = append(terms, first+byThreat+int(t))
	}
	for i, best := range all {
		if best < two {
			break
		}
		terms = append(terms, first+bySingle+int(best))
		for _, other := range all[i+1:] {
			terms = append(terms, first+byPair+int(best)*int(best+1)/2+int(other))
		}
	}
	if a, b, c := int(all[0]), int(all[1]), int(all[2]); all[2] >= two {
		terms = append(terms, first+byTriple+a*(a+1)*(a+2)/6+b*(b+1)/2+c)
	}
	return terms
}

// A worth packs three numbers for the shapes that a side would make on a point,
// so that one addition serves for all: in 24 bits each, what they are worth if
// that side is to move and if it is not; and in the low 16 their threat.
type worth int64

func (w worth) moving() int  { return int((w + 1<<39) >> 40) }
func (w worth) waiting() int { return int(w << 24 >> 40) }

// A pull says how much a side wants the point on which it would make some
// shapes, and how much its opponent does.
type pull struct {
	making, blocking int16
	threat           threat
}

// A Model is a set of weights expanded for search. It is read-only.
type Model struct {
	weights Weights
	worths  [1 << 16]worth
	pulls   [1 << 16]pull
}

// NewModel adds up the weights of all shapes.
func NewModel(w *Weights) *Model {
	m := &Model{weights: *w}
	var terms []int
	for i := range m.worths {
		s := shapes(i)
		all := s.sorted()
		if all[0] >= shapeCount {
			continue
		}
		terms = s.appendTerms(terms[:0], 0)
		sum := func(first int) int16 {
			total := 0
			for _, term := range terms {
				total += int(w[first+term])
			}
			return int16(min(max(total, -1<<15), 1<<15-1))
		}
		t := threatOf(all[0], all[1])
		m.worths[s] = worth(sum(movingTerms))<<40 + worth(sum(waitingTerms))<<16 + worth(t)
		m.pulls[s] = pull{sum(makingTerms), sum(blockingTerms), t}
	}
	return m
}

//go:embed weights.json
var shippedWeights []byte

var shipped = sync.OnceValue(func() *Model {
	var w Weights
	if err := json.Unmarshal(shippedWeights, &w); err != nil {
		panic("the embedded weights are damaged: " + err.Error())
	}
	return NewModel(&w)
})
