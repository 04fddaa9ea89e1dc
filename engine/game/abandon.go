package game

import "example.com/uttt/engine"

// The ways in which a game ends without being played out.

// Aborted reports whether the game was called off. It is then over, with no result for
// anyone: its [Game.Outcome] stays [engine.Ongoing].
func (g *Game) Aborted() bool { return g.EndedBy == Aborted }

// Unaccepted reports whether the game waits for an invited player's consent.
func (g *Game) Unaccepted() bool { return (g.Invited[0] || g.Invited[1]) && !g.Over() }

// Abort calls off a game in which a side has yet to move. By a player who was
// invited, that declines it.
func (g *Game) Abort(side engine.Side) error {
	if err := g.CanAbort(); err != nil {
		return err
	}
	g.end(engine.Ongoing, Aborted)
	if g.Invited[side] {
		g.Offer = Offer{OfferDeclined, side.Other()}
	}
	return nil
}

// CanAbort returns the reason, if any, that [Game.Abort] would refuse.
func (g *Game) CanAbort() error {
	switch policy := g.Policy(); {
	case g.Over():
		return engine.ErrGameOver
	case !policy.Remote && !g.Terms.Clock.Timed() || policy.Binding:
		return engine.NewMessage("no-abort", "this game cannot be aborted")
	case !g.Opening():
		return engine.NewMessage("abort-too-late", "a game cannot be aborted once both sides have moved")
	}
	return nil
}

// Claim ends a game whose other player has left, as a win or else a draw. That they
// have left is for the caller to know.
func (g *Game) Claim(side engine.Side, win bool) error {
	if err := g.CanClaim(); err != nil {
		return err
	}
	if win {
		g.end(side.Wins(), Absence)
	} else {
		g.end(engine.Draw, Absence)
	}
	return nil
}

// CanClaim returns the reason, if any, that [Game.Claim] would refuse.
func (g *Game) CanClaim() error {
	switch {
	case g.Over():
		return engine.ErrGameOver
	case !g.Policy().Claims:
		return engine.NewMessage("no-claims", "only a game at two devices, with minutes on the clock, can be claimed")
	case g.Opening():
		return engine.NewMessage("claim-in-opening", "a game cannot be claimed until both sides have moved")
	}
	return nil
}

// Rule ends a game by a host's word, for a reason such as [Ruling] or [Absence].
// The result [engine.Ongoing] aborts it.
func (g *Game) Rule(result engine.Outcome, reason Termination) error {
	if g.Over() {
		return engine.ErrGameOver
	}
	if result == engine.Ongoing {
		reason = Aborted
	}
	g.end(result, reason)
	return nil
}
