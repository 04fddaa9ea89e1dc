package view

import (
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/store"
)

// accountName is "" for a guest. Their names stay off public lists, since no moderator could change one.
func accountName(g *store.Game, side engine.Side) string {
	if !g.Seats[side].Account {
		return ""
	}
	return g.Seats[side].Name
}

func publicBoards(w *words.Language, games []store.Game) []templates.SmallBoard {
	games = slices.Clone(games)
	for i := range games {
		g := &games[i]
		g.Seats[0].Name, g.Seats[1].Name = accountName(g, engine.First), accountName(g, engine.Second)
	}
	return smallBoards(w, games)
}

// WatchPage returns the page of live boards.
func WatchPage(w *words.Language, p standing.Programme) templates.WatchView {
	return templates.WatchView{
		Frame:   templates.Frame{Title: w.Say("watch.title"), Section: "/people", Description: w.Say("watch.description")},
		Playing: publicBoards(w, p.Playing.Begun()), More: p.More, Recent: publicBoards(w, p.Recent),
	}
}
