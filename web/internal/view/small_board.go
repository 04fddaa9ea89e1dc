package view

import (
	"cmp"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/store"
)

// smallBoards draws games for a list, the same for everyone.
func smallBoards(w *words.Language, games []store.Game) []templates.SmallBoard {
	boards := make([]templates.SmallBoard, len(games))
	for i := range games {
		boards[i] = smallBoard(w, &games[i])
	}
	return boards
}

func smallBoard(w *words.Language, g *store.Game) templates.SmallBoard {
	p, played := present(g.History.Variant(), w), g.Played()
	b := templates.SmallBoard{
		ID: g.ID, Path: Path(g.ID), Board: p.diagram(played, "", BoardOptions{Plain: true}),
		Terms: gameTerms(p, g.Terms), State: w.Say("watch.move", "number", played.Number(played.Len())),
	}
	for side, seat := range g.Seats {
		b.Players[side] = templates.SmallPlayer{
			Icon: p.icons[side], Name: cmp.Or(seat.Name, w.Say("watch.guest")), Rating: seatRating(w, g.Ratings[side]),
			ToMove: !g.Over() && g.Position().Turn() == engine.Side(side), Won: g.Outcome() == engine.Side(side).Wins(),
		}
	}
	for i, small := range b.Board.Smalls {
		if g.Over() && small.State == "required" {
			b.Board.Smalls[i].State = ""
		}
	}
	if winner, won := g.Outcome().Winner(); won {
		b.State = w.Say("watch.won", "side", p.sides[winner])
	} else if g.Outcome() == engine.Draw {
		b.State = w.Say("watch.drawn")
	} else if g.Aborted() {
		b.State = w.Say("watch.aborted")
	}
	return b
}

// gameTerms is the clock, with the variant unless that is the usual one.
func gameTerms(p *presenter, terms game.Terms) string {
	if !terms.Clock.Timed() {
		return p.name
	}
	text := clockName(p.Language, terms.Clock)
	if terms.Rated {
		text = p.Say("watch.rated", "clock", text)
	}
	if p.variant.ID == variant.Default().ID {
		return text
	}
	return p.Say("watch.terms", "game", p.name, "terms", text)
}

// ratingText is a rating as it is written, with a question mark while it is provisional.
func ratingText(w *words.Language, value int, provisional bool) string {
	if provisional {
		return w.Say("watch.provisional", "rating", value)
	}
	return strconv.Itoa(value)
}

func seatRating(w *words.Language, r store.SeatRating) string {
	if r.Value == 0 {
		return ""
	}
	return ratingText(w, r.Value, r.Provisional)
}
