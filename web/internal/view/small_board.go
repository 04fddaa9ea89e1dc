package view

import (
	"cmp"

	"example.com/uttt/engine"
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
		Terms: p.name, State: w.Say("watch.move", "number", played.Number(played.Len())),
	}
	for side, seat := range g.Seats {
		b.Players[side] = templates.SmallPlayer{
			Icon: p.icons[side], Name: cmp.Or(seat.Name, w.Say("watch.guest")),
			ToMove: !g.Over() && g.Position().Turn() == engine.Side(side), Won: g.Outcome() == engine.Side(side).Wins(),
		}
	}
	if winner, won := g.Outcome().Winner(); won {
		b.State = w.Say("watch.won", "side", p.sides[winner])
	} else if g.Outcome() == engine.Draw {
		b.State = w.Say("watch.drawn")
	}
	return b
}
