package lobby

import (
	"cmp"
	"context"
	"slices"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// An ErrandKind is a reason to go somewhere. The most pressing come first.
type ErrandKind int

// The kinds of errand.
const (
	// Ready is a game that has begun and will not wait long for the player's first move.
	Ready ErrandKind = iota
	// TurnNow is the player's turn in a live game, and Playing the opponent's.
	TurnNow
	Playing
	Challenged
	Rematch
	DrawOffer
	UndoOffer
	Turn
	// Begun is a slow game that has yet to see the opponent's first move.
	Begun
	// Seeking and Challenging are the player's own open seeks.
	Seeking
	Challenging
)

// Due reports whether somebody waits for the player to act.
func (k ErrandKind) Due() bool { return k != Playing && k < Begun }

// An Errand is a game or a seek that a player has reason to go to.
type Errand struct {
	Kind ErrandKind
	// One of Game and Seek is nil.
	Game *store.Game
	Seek *store.Seek
	// With is the other player, or zero while that may be anyone.
	With game.Seat
}

// Errands returns what waits for a player, and what they wait for, the most pressing first.
func (s *Service) Errands(ctx context.Context, player string) ([]Errand, error) {
	games, err := s.store.RemoteGames(ctx, player, play.MostRemoteGames)
	if err != nil {
		return nil, err
	}
	seeks, err := s.store.SeeksOf(ctx, player)
	if err != nil {
		return nil, err
	}
	var errands []Errand
	for _, g := range slices.Backward(games) { // whoever has waited longest comes first
		errand, ok := errandAt(&g, player)
		if ok && errand.Kind == Rematch {
			blocked, err := s.store.Blocked(ctx, player, errand.With.Player)
			if err != nil {
				return nil, err
			}
			ok = !blocked
		}
		if ok {
			errands = append(errands, errand)
		}
	}
	for _, seek := range seeks {
		switch {
		case seek.Owner.Player != player:
			errands = append(errands, Errand{Kind: Challenged, Seek: &seek, With: seek.Owner})
		case seek.Challenge():
			errands = append(errands, Errand{Kind: Challenging, Seek: &seek, With: seek.Invited})
		default:
			errands = append(errands, Errand{Kind: Seeking, Seek: &seek})
		}
	}
	slices.SortStableFunc(errands, func(a, b Errand) int { return cmp.Compare(a.Kind, b.Kind) })
	return errands, nil
}

func errandAt(g *store.Game, player string) (e Errand, ok bool) {
	side, _ := g.SideOf(player)
	policy, myTurn := g.Policy(), g.Position().Turn() == side
	now := play.UnderWay(g) || policy.Binding
	// The moves that a game was set up with raise no version.
	unmoved := policy.Paired && (g.Version == 0 || g.Opening() && myTurn)
	e = Errand{Game: g, With: g.Seats[side.Other()]}
	switch {
	case g.Left[side] || g.Invited[side.Other()]:
		return e, false
	case g.Invited[side]:
		e.Kind = Rematch
	case now && unmoved:
		e.Kind = Ready
	case g.Offer == game.Offer{Kind: game.OfferDraw, By: side.Other()}:
		e.Kind = DrawOffer
	case g.Offer == game.Offer{Kind: game.OfferUndo, By: side.Other()}:
		e.Kind = UndoOffer
	case now && myTurn:
		e.Kind = TurnNow
	case now:
		e.Kind = Playing
	case myTurn:
		e.Kind = Turn
	case unmoved:
		e.Kind = Begun
	default:
		return e, false
	}
	return e, true
}
