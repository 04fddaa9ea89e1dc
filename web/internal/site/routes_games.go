package site

import (
	"net/http"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
)

func (s *Site) routeGames(on routers) {
	on.pages.Get("/", s.handle(s.home))
	on.pages.Get("/games", s.handle(s.listGames))
	on.pages.Get("/games/export", s.handle(s.downloadGames))
	on.forms.With(s.limitGames).Post("/games", s.handle(s.createGame))

	on.pages.Get("/g/{id}", s.handle(s.showGame))
	on.pages.Get("/g/{id}/qr.png", s.handle(s.qrCode))
	on.pages.Get("/g/{id}/here", s.handle(s.stillHere))
	on.streams.Get("/g/{id}/events", s.handle(s.events))
	on.pages.Get("/g/{id}/socket", s.handle(s.openSocket))

	for name, handler := range map[string]http.Handler{
		"move":     s.action(s.move),
		"undo":     s.action(s.undo),
		"redo":     s.action(s.act(play.Redo)),
		"resign":   s.action(s.act((*game.Game).Resign)),
		"draw":     s.action(s.act((*game.Game).ProposeDraw)),
		"accept":   s.action(s.answerOffer(true)),
		"decline":  s.action(s.answerOffer(false)),
		"withdraw": s.action(s.withdraw),
		"abort":    s.action(s.abort),
		"claim":    s.action(s.claim),
		"join":     s.action(s.join),
		"name":     s.action(s.rename),
		"rematch":  s.limitGames(s.action(s.rematch)),
		"hint":     s.handle(s.hint),
		"setup":    s.handle(s.setUp),
		"delete":   s.handle(s.deleteGame),
	} {
		on.forms.Method(http.MethodPost, "/g/{id}/"+name, handler)
		on.pages.Get("/g/{id}/"+name, toGame)
	}
}
