package view

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
)

func (t *Table) status() templates.Status {
	p := t.presenter()
	s := t.standing(p)
	s.Spoken = t.news(p)
	switch {
	case t.Refusal != nil:
		s.Notice, s.NoticeIcon = p.Explain(t.Refusal), "notice"
	case t.lookingBack():
	case t.Hint != nil:
		s.Notice, s.NoticeIcon, s.Spoken = then(p.hintText(t.Played(), t.Hint.Best()), p.hintReason(t.Played(), t.Hint.Lines[0])), "hint", ""
	case t.MenusChanged && t.anyDeferred():
		s.Notice, s.NoticeIcon, s.Spoken = p.Say("play.status.next-game"), "notice", ""
	}
	return s
}

// news tells a screen reader what has just changed on the board.
func (t *Table) news(p *presenter) string {
	h := t.shown()
	var lastMove string
	if h.Len() > 0 {
		lastMove = p.lastMove(h, t.subject(h.Last().Turn().Other()))
	}
	_, seated := t.SideOf(t.Player)
	switch undone := t.Cursor < t.History.Len(); {
	case t.lookingBack():
	case t.Ending != engine.Ongoing, t.Aborted(), seated && (t.Offer.Kind == game.OfferUndo || t.Offer.Kind == game.OfferDeclined),
		t.Offer.Kind == game.OfferUndone && t.you(t.Offer.By):
		return "" // the last move is old news
	case t.Offer.Kind == game.OfferUndone:
		return p.Say("play.status.taken-back")
	case undone && t.Cursor == 0:
		return p.Say("play.status.back-to-start")
	case undone:
		return then(p.Say("play.status.back"), lastMove)
	}
	return lastMove
}

// standing says whose turn it is and where, or what else the game waits for.
func (t *Table) standing(p *presenter) (s templates.Status) {
	at := t.Position()
	turn := at.Turn()
	side, seated := t.SideOf(t.Player)
	switch {
	case t.lookingBack():
		s = t.earlier(p)
		if t.Policy().Remote && !t.Over() && t.you(turn) { // the friend may have moved meanwhile
			s.Detail = then(s.Detail, p.Say("play.status.turn-waits"))
		}
		return s
	case t.Over():
		return t.ending(p)
	case t.Claimable:
		return t.orPlayOn(p, p.status("notice", "play.status.gone", "name", t.name(side.Other())))
	case t.Offer.Open() && t.you(t.Offer.By.Other()):
		return t.orPlayOn(p, p.status("notice", "play.status.offered-"+string(t.Offer.Kind), "name", t.name(t.Offer.By)))
	case t.ComputerToMove():
		s = p.status(p.icons[turn], "play.status.thinking")
	case t.Waiting() && !seated:
		if !t.Seats[turn].Open() {
			turn = turn.Other()
		}
		s = p.status(p.icons[turn], "play.status.seat-free", "side", p.sides[turn])
	case t.Waiting() && !t.you(turn):
		s = p.status(p.icons[turn], "play.status.waiting")
	default:
		s = p.turn(at, t.subject(turn))
		switch {
		case t.Waiting():
			s.Detail = then(s.Detail, p.Say("play.status.not-joined"))
		case !seated:
			s.Detail = then(s.Detail, p.Say("play.status.watching"))
		case t.Invited[side]:
			s.Detail = then(s.Detail, p.Say("play.status.offered-rematch", "name", t.name(side.Other())))
		case t.Invited[side.Other()]:
			s.Detail = then(s.Detail, p.Say("play.status.own-offer.rematch"))
		case side == turn:
			s.Detail = then(then(s.Detail, p.howToPlay(at, t.Picked)), t.openingNote())
		}
	}
	if t.Paused() {
		s.Detail = then(s.Detail, p.Say("clock.stopped"))
	}
	if t.Offer.Kind != "" && t.you(t.Offer.By) {
		s.Detail = then(s.Detail, p.Say("play.status.own-offer."+string(t.Offer.Kind)))
	}
	return s
}

// orPlayOn adds to the status of something to decide where the visitor could move instead.
func (t *Table) orPlayOn(p *presenter, s templates.Status) templates.Status {
	if at := t.Position(); t.you(at.Turn()) {
		kind, board := p.where(at)
		s.Detail = then(s.Detail, p.Say("play.status.play-on."+kind, "board", board))
	}
	return s
}

// earlier says which position the visitor is looking back at.
func (t *Table) earlier(p *presenter) templates.Status {
	h := t.shown()
	if h.Len() == 0 {
		return p.status("undo", "play.status.earliest")
	}
	return p.status("undo", "play.status.earlier", "number", h.Number(h.Len()-1), "move", h.Notation(h.Len()-1))
}

func (t *Table) ending(p *presenter) (s templates.Status) {
	winner, won := t.Outcome().Winner()
	switch {
	case t.Aborted():
		s = p.status("notice", "play.status.aborted")
	case !won:
		s = p.status("draw", "play.status.drawn")
	case t.you(winner):
		s = p.status(p.icons[winner], "play.status.you-won")
	default:
		s = p.status(p.icons[winner], "play.status.won", "name", t.name(winner))
	}
	s.Detail = then(s.Detail, t.howItEnded(p))
	switch side, seated := t.SideOf(t.Player); {
	case !seated || !t.Policy().Remote:
	case t.Offer == game.Offer{Kind: game.OfferRematch, By: side}:
		s.Detail = then(s.Detail, p.Say("play.status.own-offer.rematch"))
	case t.Rematch != "":
		s.Detail = then(s.Detail, p.Say("play.status.rematch"))
	case t.Offer.Kind == game.OfferDeclined:
		s.Detail = then(s.Detail, p.Say("play.status.rematch-declined"))
	}
	return s
}

func (t *Table) howItEnded(p *presenter) string {
	winner, won := t.Outcome().Winner()
	// ofLoser tells what the loser did.
	ofLoser := func(yours, theirs string) string {
		if t.you(winner.Other()) {
			return p.Say(yours)
		}
		return p.Say(theirs, "name", t.name(winner.Other()))
	}
	switch ended := t.Termination(); {
	case ended == game.Resignation:
		return ofLoser("play.status.you-resigned", "play.status.resigned")
	case ended == game.Agreement:
		return p.Say("play.status.agreed")
	case ended == game.OutOfTime:
		return ofLoser("play.status.you-flagged", "play.status.flagged")
	case ended == game.Absence && !won:
		return p.Say("play.status.left-drawn")
	case ended == game.Absence && t.Opening():
		return ofLoser("play.status.you-missed", "play.status.missed")
	case ended == game.Absence:
		return ofLoser("play.status.you-left", "play.status.left")
	case ended == game.Ruling:
		return p.Say("play.status.ruled")
	case ended == game.Aborted:
		return ""
	}
	return p.howItEnded(t.Played())
}
