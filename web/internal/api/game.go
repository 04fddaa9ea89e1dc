package api

import (
	"cmp"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/store"
)

// Terms are what a game is played under, or is asked for.
type Terms struct {
	Variant string `json:"variant" example:"ultimate"`
	Speed   string `json:"speed" doc:"bullet, blitz, rapid, daily or untimed."`
	Rated   bool   `json:"rated"`
}

func termsOf(variant string, clock game.Clock, rated bool) Terms {
	return Terms{variant, cmp.Or(string(clock.Speed()), "untimed"), rated}
}

type gameState struct {
	ID string `json:"id" doc:"Its page is /g/ID. Whoever has the ID can watch."`
	Terms
	Source      string    `json:"source" doc:"menu, link, lobby, challenge or room."`
	Version     int       `json:"version" doc:"Rises when the position or the result changes. An action sends it back."`
	Revision    int       `json:"revision" doc:"Rises with every change, so the higher of two states is the later."`
	Position    string    `json:"position" doc:"Where the moves start, or empty for the usual start."`
	Moves       []string  `json:"moves"`
	Board       string    `json:"board" doc:"The position after them."`
	Turn        string    `json:"turn" doc:"x for the side that moves first, or o."`
	Legal       []string  `json:"legal" doc:"The moves of the side to move. There are none once the game is over."`
	You         string    `json:"you,omitempty" doc:"The caller's side, if they have a seat."`
	YourTurn    bool      `json:"your_turn"`
	Players     players   `json:"players"`
	Clock       *clock    `json:"clock,omitempty"`
	Offer       *offer    `json:"offer,omitempty" doc:"What waits for an answer."`
	Over        bool      `json:"over"`
	Result      string    `json:"result" doc:"1-0, 0-1 or 1/2-1/2. It is empty while the game goes on, and if it was aborted."`
	Termination string    `json:"termination" doc:"board, resignation, agreement, time, absence, ruling, move-limit or aborted; until then empty."`
	Rematch     string    `json:"rematch,omitempty" doc:"The ID of the game that follows."`
	Created     time.Time `json:"created_at"`
}

type players struct {
	X player `json:"x"`
	O player `json:"o"`
}

type player struct {
	Name         string `json:"name" doc:"Empty for the computer and an open seat. A guest may have none, and has none in public lists."`
	Account      bool   `json:"account" doc:"The name is a username."`
	Bot          bool   `json:"bot"`
	Level        int    `json:"level,omitempty" doc:"The computer's, from 1 to 10."`
	Open         bool   `json:"open,omitempty" doc:"Nobody has taken the seat."`
	Rating       int    `json:"rating,omitempty" doc:"As the game began."`
	Provisional  bool   `json:"provisional,omitempty"`
	RatingChange int    `json:"rating_change,omitempty"`
}

func playerOf(seat game.Seat, rating store.SeatRating) player {
	return player{seat.Name, seat.Account, seat.Account && name.IsBot(seat.Name), seat.Level.Rung(), seat.Open(), rating.Value, rating.Provisional, rating.Change}
}

type clock struct {
	Control   string `json:"control" example:"3+2"`
	X         int64  `json:"x_ms" doc:"The time left, as this was sent."`
	O         int64  `json:"o_ms"`
	Increment int64  `json:"increment_ms"`
	Running   bool   `json:"running" doc:"The clocks start once both sides have moved."`
	Paused    bool   `json:"paused,omitempty" doc:"A room's host has stopped the clocks. Moves can still be made."`
	FirstMove *int64 `json:"first_move_ms,omitempty" doc:"Until then, how much longer the game will wait for the side to move."`
}

func clockOf(g *store.Game, now time.Time) *clock {
	c := &clock{
		Control: g.Terms.Clock.String(), X: g.TimeLeft(engine.First, now).Milliseconds(), O: g.TimeLeft(engine.Second, now).Milliseconds(),
		Increment: g.Terms.Clock.Increment.Milliseconds(), Running: g.Running(), Paused: g.Paused(),
	}
	if deadline := g.Deadline(); !c.Running && !deadline.IsZero() {
		c.FirstMove = new(max(deadline.Sub(now).Milliseconds(), 0))
	}
	return c
}

type offer struct {
	Kind string `json:"kind" doc:"draw, undo or rematch."`
	By   string `json:"by" doc:"x or o."`
}

var results = [...]string{engine.FirstWins: "1-0", engine.SecondWins: "0-1", engine.Draw: "1/2-1/2"}

// stateOf returns a game as a caller sees it now.
func (d *Door) stateOf(c *call, g store.Game) gameState {
	h, at := g.Played(), g.Position()
	s := gameState{
		ID: g.ID, Terms: termsOf(h.Variant().ID, g.Terms.Clock, g.Terms.Rated), Source: string(g.Terms.Source), Version: g.Version, Revision: g.Revision,
		Position: h.Setup(), Moves: movesOf(h), Board: at.String(), Turn: sides[at.Turn()], Legal: []string{},
		Players: players{playerOf(g.Seats[0], g.Ratings[0]), playerOf(g.Seats[1], g.Ratings[1])},
		Over:    g.Over(), Result: results[g.Outcome()], Termination: string(g.Termination()), Rematch: g.Rematch, Created: g.Created.UTC(),
	}
	if !s.Over {
		s.Legal = each(at.Moves(), at.FormatMove)
	}
	if side, seated := g.SideOf(c.Player); seated && c.Player != "" {
		s.You, s.YourTurn = sides[side], g.CanMove(side) == nil
	}
	if g.Terms.Clock.Timed() {
		s.Clock = clockOf(&g, d.Play.Now())
	}
	if g.Offer.Open() || g.Offer.Kind == game.OfferRematch {
		s.Offer = &offer{string(g.Offer.Kind), sides[g.Offer.By]}
	}
	return s
}
