package gomoku

// logit is the score that stands for odds of e to 1.
const logit = 256

// evaluate scores a position without a four or an open three for the side to move.
func (b *board) evaluate() int {
	w := &b.model.weights
	sum := b.totals[b.turn&1].moving() - b.totals[b.turn&1^1].waiting() + int(w[tempoTerm])
	for t := makesThree; t < makesDouble; t++ {
		sum += int(w[countTerm(0, t, b.can(t))]) + int(w[countTerm(1, t, b.faces(t))])
	}
	return min(max(sum/(Unit/logit), -maxEstimate), maxEstimate)
}

// countTerm returns the weight of so many points with a threat, for the side to
// move (0) or the other (1).
func countTerm(whose int, t threat, count uint8) int {
	return countTerms + (whose*int(threats)+int(t))*(mostCounted+1) + int(min(count, mostCounted))
}

// urge says how likely a move is to be the best, in log-odds times [Unit].
func (b *board) urge(at point, threatened bool) int {
	w, own, other := &b.model.weights, &b.model.pulls[b.cells[at].of(b.turn)], &b.model.pulls[b.cells[at].of(b.turn.Other())]
	cross, reply, follow, rim := b.moveTerms(at, own.threat, other.threat, threatened)
	return int(own.making) + int(other.blocking) + int(w[cross]) + int(w[reply]) + int(w[follow]) + int(w[rim])
}

// moveTerms returns the weights of a move, but for those of its shapes.
func (b *board) moveTerms(at point, makes, blocks threat, threatened bool) (cross, reply, follow, rim int) {
	cross = crossTerms + int(makes)*int(threats) + int(blocks)
	if threatened {
		cross += int(threats) * int(threats)
	}
	return cross,
		replyTerms + int(blocks)*int(bearings) + int(b.bearings[b.last[b.turn&1^1]][at]),
		followTerms + int(makes)*int(bearings) + int(b.bearings[b.last[b.turn&1]][at]),
		rimTerms + int(b.rim[at])
}
