package game

import "example.com/uttt/engine"

// An OfferKind is something that needs both players' consent.
type OfferKind string

// The kinds of offer.
const (
	OfferUndo OfferKind = "undo"
	OfferDraw OfferKind = "draw"
	// OfferDeclined is what either becomes when it is declined, until the next change.
	OfferDeclined OfferKind = "declined"
	// OfferUndone is what an undo becomes when it is accepted, until the next change.
	OfferUndone OfferKind = "undone"
	// OfferRematch stands in a finished game while the one that follows it is not accepted.
	OfferRematch OfferKind = "rematch"
)

// An Offer waits for the other side's answer, or has just had it. The zero Offer is none.
type Offer struct {
	Kind OfferKind
	By   engine.Side
}

// Open reports whether the offer is of an undo or a draw, and waits for an answer.
func (o Offer) Open() bool { return o.Kind == OfferUndo || o.Kind == OfferDraw }

var (
	errNobodyJoined = engine.NewMessage("nobody-joined", "nobody has joined the game yet")
	errOfferClosed  = engine.NewMessage("offer-closed", "that offer is no longer open")
)

// ProposeDraw offers a draw to a friend by link, or agrees if they have offered one.
func (g *Game) ProposeDraw(side engine.Side) error {
	switch {
	case g.Over():
		return engine.ErrGameOver
	case !g.Policy().Consent:
		return engine.NewMessage("no-draw-offers", "a draw can be offered only to a friend by link")
	case g.Waiting():
		return errNobodyJoined
	}
	g.propose(Offer{OfferDraw, side})
	return nil
}

func (g *Game) propose(offer Offer) {
	if g.Offer == (Offer{offer.Kind, offer.By.Other()}) {
		g.agree()
		return
	}
	g.Offer = offer
}

// Answer accepts or declines the other side's offer. It takes the kind so that
// nobody accepts an offer other than the one they saw.
func (g *Game) Answer(side engine.Side, kind OfferKind, accept bool) error {
	if !g.Offer.Open() || g.Offer != (Offer{kind, side.Other()}) {
		return errOfferClosed
	}
	if accept {
		g.agree()
	} else {
		g.Offer.Kind = OfferDeclined
	}
	return nil
}

// Withdraw takes back a side's own offer.
func (g *Game) Withdraw(side engine.Side) error {
	if !g.Offer.Open() || g.Offer.By != side {
		return errOfferClosed
	}
	g.Offer = Offer{}
	return nil
}

func (g *Game) agree() {
	if g.Offer.Kind == OfferUndo {
		asker := g.Offer.By
		g.takeBack(asker)
		g.Offer = Offer{OfferUndone, asker}
		return
	}
	g.end(engine.Draw, Agreement)
}
