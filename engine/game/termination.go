package game

import "example.com/uttt/engine"

// A Termination is the way in which a game ended.
type Termination string

// The terminations.
const (
	Unfinished Termination = ""
	// OnBoard is by the rules of the variant, such as a line or a full board.
	OnBoard Termination = "board"
	// MoveLimit is the draw at [MaxMoves].
	MoveLimit   Termination = "move-limit"
	Resignation Termination = "resignation"
	Agreement   Termination = "agreement"
	// OutOfTime is a loss on the clock.
	OutOfTime Termination = "time"
	// Absence is a win or a draw against a player who left, or never came.
	Absence Termination = "absence"
	// Ruling is by the word of a tournament's host.
	Ruling Termination = "ruling"
	// Aborted is with no result: see [Game.Aborted].
	Aborted Termination = "aborted"
)

// Termination returns how the game ended. An Ending with no EndedBy is an
// agreement if it is a draw, and otherwise a resignation.
func (g *Game) Termination() Termination {
	switch {
	case !g.Over():
		return Unfinished
	case g.Aborted():
		return Aborted
	case g.Ending == engine.Ongoing && g.Position().Outcome() == engine.Ongoing:
		return MoveLimit
	case g.Ending == engine.Ongoing:
		return OnBoard
	case g.EndedBy != Unfinished:
		return g.EndedBy
	case g.Ending == engine.Draw:
		return Agreement
	}
	return Resignation
}

// end sets the result off the board.
func (g *Game) end(result engine.Outcome, by Termination) {
	g.Ending, g.EndedBy, g.UndoneEnding = result, by, engine.Ongoing
	g.changed()
}
