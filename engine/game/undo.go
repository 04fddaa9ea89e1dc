package game

import "example.com/uttt/engine"

// Undo takes back a side's last move with any answer to it; between two people
// at one device, it takes back one move. After a resignation it takes back only
// that. Against a friend by link it asks instead, or agrees if they have asked.
func (g *Game) Undo(side engine.Side) error {
	if err := g.CanUndo(side); err != nil {
		return err
	}
	switch {
	case g.Policy().Consent && !g.Waiting():
		g.propose(Offer{OfferUndo, side})
	case g.Ending != engine.Ongoing:
		resigned := g.Ending
		g.end(engine.Ongoing, Unfinished)
		g.History, g.UndoneEnding = g.Played(), resigned
	default:
		g.takeBack(side)
	}
	return nil
}

// CanUndo returns the reason, if any, that [Game.Undo] would refuse.
func (g *Game) CanUndo(side engine.Side) error {
	switch {
	case g.final() && g.Over():
		return engine.ErrGameOver
	case g.Policy().Strict:
		return engine.NewMessage("no-undo", "there is no undo in a rated game or a tournament")
	case g.Ending == engine.Ongoing && g.lastMoveBy(side) < 0 && g.Offer != Offer{OfferUndo, side.Other()}:
		return engine.NewMessage("nothing-to-undo", "there is no move to undo")
	}
	return nil
}

// final reports whether a result stands and nothing is redone: nobody may make the other
// player's move, nor a move that takes no time.
func (g *Game) final() bool { return g.Policy().Consent || g.Terms.Clock.Timed() }

// lastMoveBy returns the ply of the last move by the side's player, or -1.
func (g *Game) lastMoveBy(side engine.Side) int {
	ply := g.Cursor - 1
	if ply >= 0 && !g.Policy().BothSeats && g.History.Position(ply).Turn() != side {
		ply--
	}
	return ply
}

func (g *Game) takeBack(side engine.Side) {
	g.Cursor = g.lastMoveBy(side)
	if g.final() {
		g.History = g.Played()
	}
	g.changed()
}

// Redo plays again what [Game.Undo] took back.
func (g *Game) Redo() error {
	if err := g.CanRedo(); err != nil {
		return err
	}
	if g.Cursor == g.History.Len() {
		g.end(g.UndoneEnding, Resignation)
		return nil
	}
	g.Cursor++
	if g.Cursor < g.History.Len() && g.byComputer(g.Cursor) {
		g.Cursor++
	}
	g.changed()
	return nil
}

// CanRedo returns the reason, if any, that [Game.Redo] would refuse.
func (g *Game) CanRedo() error {
	if g.Cursor == g.History.Len() && g.UndoneEnding == engine.Ongoing || g.Over() {
		return engine.NewMessage("nothing-to-redo", "there is no move to redo")
	}
	return nil
}
