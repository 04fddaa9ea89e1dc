package view

import (
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
)

func (t *Table) status() templates.Status {
	s := t.standing()
	switch _, seated := t.SideOf(t.Player); {
	case t.Ending != engine.Ongoing, seated && (t.Offer.Kind == game.OfferUndo || t.Offer.Kind == game.OfferDeclined):
		// The last move is old news.
	case t.Offer.Kind == game.OfferUndone:
		if !t.you(t.Offer.By) {
			s.Spoken = "A move was taken back."
		}
	case t.Cursor > 0:
		s.Spoken = lastMove(t.Played(), t.name(t.Position().Turn().Other()))
		if t.Cursor < t.History.Len() {
			s.Spoken = "Back to where " + s.Spoken
		}
	case t.History.Len() > 0:
		s.Spoken = "Back to the start."
	}
	switch {
	case t.Refusal != nil:
		s.Notice, s.NoticeIcon = Sentence(t.Refusal), "notice"
	case t.Hint != nil:
		s.Notice, s.NoticeIcon, s.Spoken = hintText(t.Played(), t.Hint.Best())+hintReason(t.Played(), t.Hint.Lines[0]), "hint", ""
	case t.MenusChanged && slices.ContainsFunc(t.menus(), func(m templates.Menu) bool { return m.Deferred }):
		s.Notice, s.NoticeIcon, s.Spoken = "That applies to your next game. Choose New game to start it.", "notice", ""
	}
	return s
}

// standing says whose turn it is and where, or what else the game waits for.
func (t *Table) standing() templates.Status {
	v, p := t.History.Variant(), t.Position()
	turn := p.Turn()
	side, seated := t.SideOf(t.Player)
	s := templates.Status{Icon: sideIcon(v, turn)}
	switch {
	case t.Over():
		return t.ending()
	case t.Offer.Open() && t.you(t.Offer.By.Other()):
		s.Icon, s.Headline = "notice", t.name(t.Offer.By)+" offers a draw."
		if t.Offer.Kind == game.OfferUndo {
			s.Headline = t.name(t.Offer.By) + " asks to undo their move."
		}
		if t.you(turn) {
			s.Detail = " Or play on" + whereToPlay(p)
		}
		return s
	case t.ComputerToMove():
		s.Headline = "Computer is thinking…"
	case t.Waiting() && !seated:
		if !t.Seats[turn].Open() {
			turn = turn.Other()
		}
		s.Icon, s.Headline, s.Detail = sideIcon(v, turn), "A seat is free.", " Join to play as "+v.Sides[turn]+"."
	case t.Waiting() && !t.you(turn):
		s.Headline = "Waiting for your friend to join."
	case t.Waiting():
		s.Headline, s.Detail = "Your turn", whereToPlay(p)+" Your friend has not joined yet."
	case t.you(turn):
		s.Headline, s.Detail = "Your turn", whereToPlay(p)+howToPlay(v, p, t.Picked)
	default:
		s.Headline, s.Detail = t.name(turn)+" to move", whereToPlay(p)
		if !seated {
			s.Detail += " You are watching."
		} else if side == turn {
			s.Detail += howToPlay(v, p, t.Picked)
		}
	}
	if t.you(t.Offer.By) {
		s.Detail += ownOffer[t.Offer.Kind]
	}
	return s
}

var ownOffer = map[game.OfferKind]string{
	game.OfferUndo:     " You asked to undo.",
	game.OfferDraw:     " You offered a draw.",
	game.OfferDeclined: " Your request was declined.",
	game.OfferUndone:   " Your move was taken back.",
}

func (t *Table) ending() templates.Status {
	s := templates.Status{Icon: "draw", Headline: t.result() + "."}
	winner, won := t.Outcome().Winner()
	if won {
		s.Icon = sideIcon(t.History.Variant(), winner)
	}
	switch {
	case t.Ending == engine.Ongoing:
		s.Detail = " " + howItEnded(t.Played())
	case won:
		s.Detail = " " + t.name(winner.Other()) + " resigned."
	default:
		s.Detail = " Both players agreed."
	}
	if _, seated := t.SideOf(t.Player); seated && t.Rematch != "" && t.Opponent() == game.Link {
		s.Detail += " A rematch is waiting."
	}
	return s
}

// result is "You won", "Computer won", "Draw" and the like.
func (t *Table) result() string {
	if winner, won := t.Outcome().Winner(); won {
		return t.name(winner) + " won"
	}
	return "Draw"
}
