// Package game is a game in progress or finished: who sits where, the moves
// with undo and redo, offers, the result and the text record. It does no I/O.
//
// A method that returns an error has changed nothing. The error is an
// [engine.Message] for the player who asked.
package game

import "example.com/uttt/engine"

// A Seat is held by a person, by the computer, or by nobody yet.
type Seat struct {
	// Player identifies a person. Two people at one device share an ID.
	Player string
	// Name is the person's display name, if they gave one.
	Name string
	// Level is set when the computer holds the seat.
	Level engine.Level
	// Account is set if Name is the username of an account.
	Account bool
}

// Open reports whether the seat is free to take.
func (s Seat) Open() bool { return s.Player == "" && s.Level == 0 }

// An Opponent is the kind of company a game is played in.
type Opponent string

// The opponents.
const (
	Computer Opponent = "computer"
	// Friend is two people at one device.
	Friend Opponent = "friend"
	// Link is two people at a device each.
	Link Opponent = "link"
)

// A Game is a history of moves and the players who make them.
type Game struct {
	Seats [2]Seat
	// History holds every move. Those from Cursor on were undone and can be redone.
	History History
	Cursor  int
	// Ending is a result that was reached off the board, as by resignation.
	Ending engine.Outcome
	Offer  Offer
	// Version rises with every change to the position or the result, undo
	// included, and with nothing else.
	Version int
	// Answered is set when the last such change was a move by the computer.
	Answered bool
	Terms    Terms
	// EndedBy is how Ending came about: see [Game.Termination].
	EndedBy Termination
	// UndoneEnding is the result of a resignation that was undone, which can be
	// redone after the last move.
	UndoneEnding engine.Outcome
	Timing       Timing
	// Invited marks the seat of a player who has yet to accept the game: a rematch.
	Invited [2]bool
}

// New returns a game that goes on from the end of h.
func New(h History, seats [2]Seat) Game {
	return Game{Seats: seats, History: h, Cursor: h.Len()}
}

// Played returns the moves that stand on the board.
func (g *Game) Played() History { return g.History.Until(g.Cursor) }

// Position returns the board as it stands.
func (g *Game) Position() engine.Position { return g.History.Position(g.Cursor) }

// Outcome returns the result, whether reached on the board or off it.
func (g *Game) Outcome() engine.Outcome {
	switch onBoard := g.Position().Outcome(); {
	case g.Ending != engine.Ongoing:
		return g.Ending
	case onBoard == engine.Ongoing && g.Cursor == MaxMoves:
		return engine.Draw
	default:
		return onBoard
	}
}

// Over reports whether the game has a result, or was aborted.
func (g *Game) Over() bool { return g.Outcome() != engine.Ongoing || g.Aborted() }

// Level returns the computer's level, or 0 in a game between people.
func (g *Game) Level() engine.Level { return max(g.Seats[0].Level, g.Seats[1].Level) }

// Opponent returns the kind of game that the seats make.
func (g *Game) Opponent() Opponent {
	switch {
	case g.Level() != 0:
		return Computer
	case g.Seats[0].Player == g.Seats[1].Player:
		return Friend
	}
	return Link
}

// SideOf returns the side that a player holds: the side to move if they hold both.
func (g *Game) SideOf(player string) (side engine.Side, seated bool) {
	side = g.Position().Turn()
	if g.Seats[side].Player != player {
		side = side.Other()
	}
	return side, player != "" && g.Seats[side].Player == player
}

// Unite makes it a game at one device, with no clock, once its players have turned out to be one.
func (g *Game) Unite(seat Seat) {
	g.Seats, g.Terms = [2]Seat{seat, seat}, Terms{Source: FromMenu}
	g.Timing, g.Offer, g.Invited = Timing{}, Offer{}, [2]bool{}
}

// Waiting reports whether a seat is still open.
func (g *Game) Waiting() bool { return g.Seats[0].Open() || g.Seats[1].Open() }

// ComputerToMove reports whether the game is waiting for the computer.
func (g *Game) ComputerToMove() bool { return !g.Over() && g.byComputer(g.Cursor) }

func (g *Game) byComputer(ply int) bool {
	return g.Seats[g.History.Position(ply).Turn()].Level != 0
}

// Untouched reports whether nothing that stands would be lost by setting the game
// up afresh: no person's move, set-up position or accepted invitation.
func (g *Game) Untouched() bool {
	opened := g.Cursor == 0 || g.Cursor == 1 && g.byComputer(0)
	return opened && !g.Over() && g.History.Setup() == "" && (!g.Policy().Remote || g.Waiting())
}

// CanMove returns the reason, if any, that a side may not move now.
func (g *Game) CanMove(side engine.Side) error {
	switch {
	case g.Over():
		return engine.ErrGameOver
	case g.Position().Turn() != side:
		return engine.NewMessage("not-your-turn", "it is not your turn")
	}
	return nil
}

// Play makes a move for a side, and forgets what was undone unless it is the same
// move again. It declines a pending offer, except the mover's own offer of a draw.
func (g *Game) Play(side engine.Side, m engine.Move) error {
	if err := g.CanMove(side); err != nil {
		return err
	}
	if g.Cursor == g.History.Len() || g.History.Move(g.Cursor) != m {
		h, err := g.Played().Play(m)
		if err != nil {
			return err
		}
		g.History, g.UndoneEnding = h, engine.Ongoing
	}
	offer := g.Offer
	g.Cursor++
	g.changed()
	g.Answered = g.Seats[side].Level != 0
	if offer == (Offer{OfferDraw, side}) && !g.Over() {
		g.Offer = offer
	}
	return nil
}

// Resign gives the game to the other side. It aborts a rated one that they have not accepted.
func (g *Game) Resign(side engine.Side) error {
	switch {
	case g.Over():
		return engine.ErrGameOver
	case g.Waiting():
		return errNobodyJoined
	case g.Terms.Rated && g.Unaccepted():
		return g.Abort(side)
	}
	g.end(side.Other().Wins(), Resignation)
	return nil
}

func (g *Game) changed() {
	g.Version++
	g.Answered = false
	g.Offer = Offer{}
}
