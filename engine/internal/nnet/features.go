package nnet

import (
	"example.com/uttt/engine/internal/shape"
)

// A Role is the part that a small board plays in the input of the net.
type Role uint8

// Every board counts as Present. The board that must be played in counts a
// second time, as Required.
const (
	Present Role = iota
	Required
	roles
)

const (
	squareKinds   = 3
	prospects     = 7
	squareInputs  = 9 * squareKinds * squareKinds
	closedInputs  = int(shape.Drawn) + 1
	inputsOfBoard = squareInputs + prospects*prospects + closedInputs

	// FreeMove is the input that stands in for the required board on a free move.
	FreeMove = int(roles) * 9 * inputsOfBoard
	// Bias is the input that is always on.
	Bias = FreeMove + 1
	// Inputs is the number of inputs.
	Inputs = Bias + 1
)

// FirstInput returns the number from which the features of a board count.
func FirstInput(role Role, board int) int { return (int(role)*9 + board) * inputsOfBoard }

// AppendFeatures appends the inputs that a shape turns on, counted from
// [FirstInput]. A closed board has one. An open board has one for the prospects
// of both players together, and one for each empty square that says what taking
// it would do for each of them.
func AppendFeatures(features []uint8, id shape.ID) []uint8 {
	if id <= shape.Drawn {
		return append(features, uint8(inputsOfBoard-closedInputs+int(id)))
	}
	s := &shape.All().Shapes[id]
	for empty := s.Empty; empty != 0; empty &= empty - 1 {
		square := empty.First()
		kinds := squareKind(s, shape.Viewer, square)*squareKinds + squareKind(s, shape.Rival, square)
		features = append(features, uint8(square*squareKinds*squareKinds+kinds))
	}
	return append(features, uint8(squareInputs+prospect(s, shape.Viewer)*prospects+prospect(s, shape.Rival)))
}

func squareKind(s *shape.Shape, player, square int) int {
	switch {
	case s.Wins[player].Has(square):
		return 2
	case s.Threatens[player].Has(square):
		return 1
	}
	return 0
}

// prospect grades how near a player is to winning a board.
func prospect(s *shape.Shape, player int) int {
	switch {
	case s.Wins[player] != 0:
		return 4 + min(s.Wins[player].Count(), 2)
	case s.Forks[player] != 0:
		return 4
	case s.Threatens[player] != 0:
		return 1 + min(s.Threatens[player].Count()/2, 2)
	case s.Viable[player]:
		return 1
	}
	return 0
}
